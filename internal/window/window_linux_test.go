package window

import (
	"image"
	"io"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/internal/stage"
	"github.com/mapwalk/mapwalk/internal/testkit"
)

func openMap(t testing.TB, path string, size image.Point) *viewer {
	return openWith(t, &stage.Request{Path: path}, size)
}

func openWith(t testing.TB, request *stage.Request, size image.Point) *viewer {
	testkit.Display(t)
	return openOnDisplay(t, request, size)
}

// openOnDisplay relies on X11, where any one thread may be GLFW's.
func openOnDisplay(t testing.TB, request *stage.Request, size image.Point) *viewer {
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	request.Log, request.Frame.Lens.Canvas = io.Discard, size
	v := testkit.Must(open(request, Options{NoVsync: true, Out: io.Discard, Log: io.Discard}))(t)
	t.Cleanup(v.close)
	return v
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	v := openMap(t, "", image.Pt(320, 180))
	v.toggleHelp()
	v.toggleProfiler()
	v.rate.fps = 60
	v.input.held[glfw.KeyW], v.input.held[glfw.KeyLeft] = true, true // round and round
	frames := func() {
		for range 50 {
			testkit.Check(t, v.frame())
		}
	}
	frames()
	before := v.Frame.Pose
	if allocations := testing.AllocsPerRun(4, frames); allocations > 0 || v.Frame.Pose.Eye == before.Eye {
		t.Errorf("50 frames allocate %v times, on a walk from %v to %v", allocations, before, v.Frame.Pose)
	}
}

func TestNothingIsDrawnWhileASideIsZero(t *testing.T) {
	v := openMap(t, "", image.Pt(320, 180))
	testkit.Check(t, v.frame())
	v.state.Size.Y = 0
	testkit.Check(t, v.frame())
	if v.Frame.Lens.Canvas != image.Pt(320, 180) {
		t.Errorf("a frame of %v was drawn", v.Frame.Lens.Canvas)
	}
}

func TestTheMouseIsIgnoredJustAfterItIsCaptured(t *testing.T) {
	in := input{settling: settlingPolls, sensitivity: mgl64.Vec2{1, 1}}
	for poll := range settlingPolls + 1 {
		in.motion[0] = 500
		if _, right, _ := in.take(0); (right > 0) != (poll == settlingPolls) {
			t.Errorf("poll %d turns by %v", poll, right)
		}
	}
}

func TestEveryFrameIsDrawnWhileTheProfilerShows(t *testing.T) {
	v := openMap(t, "", image.Pt(64, 36))
	v.NoVsync = false
	for _, shown := range []bool{true, false} {
		v.toggleProfiler()
		testkit.Check(t, v.frame())
		before := v.profiler.Count()
		v.drawUntil, v.state.Message = time.Time{}, ""
		testkit.Check(t, v.frame())
		if drawn := v.profiler.Count() > before; drawn != shown {
			t.Errorf("with the profiler shown: %v, an idle frame is drawn: %v", shown, drawn)
		}
	}
}

// BenchmarkProfilerCost draws with the profiler hidden and shown by turns. Hidden,
// it only keeps its record, which is timed by itself.
func BenchmarkProfilerCost(b *testing.B) {
	v := openMap(b, "", image.Pt(1280, 720))
	v.state.Message = ""
	block := func() time.Duration {
		v.toggleProfiler()
		start := time.Now()
		for range probeInterval {
			testkit.Check(b, v.frame())
		}
		return time.Since(start)
	}
	block()
	var hidden, shown time.Duration
	for b.Loop() {
		hidden += block()
		shown += block()
	}
	const records = 100000
	recorder, start := profile.NewRecorder(historyFrames), time.Now()
	for range records {
		recorder.Begin(false)
		recorder.Lap(profile.Input)
		recorder.Submitted(v.Frame.Pose, gpu.Stats{})
		recorder.Lap(profile.Swap)
		recorder.End(false)
	}
	frame := hidden.Seconds() / float64(b.N*probeInterval)
	b.ReportMetric(100*time.Since(start).Seconds()/records/frame, "hidden-%")
	b.ReportMetric(100*(shown.Seconds()/hidden.Seconds()-1), "shown-%")
}

func TestTheScreenShowsTheLastFrameAfterEachResize(t *testing.T) {
	screen := testkit.Display(t)
	v := openOnDisplay(t, &stage.Request{Path: testkit.WriteFile(t, "a.txt", testkit.Maze(9))}, image.Pt(160, 90))
	for _, size := range []image.Point{{200, 120}, {64, 300}, {333, 77}} {
		v.window.SetSize(size.X, size.Y)
		v.runUntil(t, "it has the size", func() bool { return v.Frame.Lens.Canvas == size })
		v.walker.Turn(1, 0.1)
		testkit.Check(t, v.frame())
		v.settle()
		drawn := testkit.Must(v.Renderer.Picture())(t)
		for _, p := range []image.Point{{1, 1}, {size.X / 3, size.Y / 4}, size.Sub(image.Pt(2, 2))} {
			testkit.WantPixel(t, drawn, p.X, p.Y, screen.At(t, p.X, p.Y))
		}
	}
}
