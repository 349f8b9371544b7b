package window

import (
	"image"
	"io"
	"runtime"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/mapwalk/mapwalk/internal/stage"
	"github.com/mapwalk/mapwalk/internal/testkit"
)

// openDemo relies on X11, where any one thread may be GLFW's.
func openDemo(t testing.TB, size image.Point) *viewer {
	testkit.Display(t)
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	request := &stage.Request{Log: io.Discard}
	request.Frame.Lens.Canvas = size
	v := testkit.Must(open(request, Options{NoVsync: true, Out: io.Discard, Log: io.Discard}))(t)
	t.Cleanup(v.close)
	return v
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	v := openDemo(t, image.Pt(320, 180))
	v.toggleHelp()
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
	v := openDemo(t, image.Pt(320, 180))
	testkit.Check(t, v.frame())
	v.state.Size.Y = 0
	testkit.Check(t, v.frame())
	if v.Frame.Lens.Canvas != image.Pt(320, 180) {
		t.Errorf("a frame of %v was drawn", v.Frame.Lens.Canvas)
	}
}

func TestTheMouseIsIgnoredJustAfterItIsCaptured(t *testing.T) {
	in := input{settling: settlingPolls}
	for poll := range settlingPolls + 1 {
		in.motion[0] = 500
		if _, right, _ := in.take(0); (right > 0) != (poll == settlingPolls) {
			t.Errorf("poll %d turns by %v", poll, right)
		}
	}
}
