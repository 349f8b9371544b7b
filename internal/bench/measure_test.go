package bench

import (
	"image"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/internal/route"
	"github.com/mapwalk/mapwalk/internal/stage"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene"
)

// measured stands at the origin of a map or, with none, tours the demo. It calls onStep between frames.
func measured(t testing.TB, m *mapload.Map, size image.Point, frames int, onStep func(r *run, step int)) *profile.Report {
	request := &stage.Request{Log: io.Discard}
	request.Frame.Lens.Canvas = size
	s := testkit.Must(request.SetHeadless())(t)
	defer s.Close()
	r, steps := &run{Stage: s, frames: frames, route: route.Tour(s.Map.Level)}, 0
	if m != nil {
		testkit.Check(t, s.Show(m))
		r.route = route.Route{route.NewKey(0, scene.FilePose{})}
	}
	r.onStep = func() { steps++; onStep(r, steps) }
	testkit.Check(t, r.warmUp())
	defer r.meter.Release()
	recorded, wall, err := r.measure()
	testkit.Check(t, err)
	return profile.NewReport(s, profile.NewSetup(s, false, profile.Path{}), r.meter, recorded, wall)
}

// The heavy pass shades 200 times as much, which no load on the machine can hide.
func TestTheHeavyPassIsBlamed(t *testing.T) {
	for heavy, name := range []string{"opaque", "cutout"} {
		builder := scene.Builder{Materials: []scene.Material{{}, {Style: scene.Style{Cutout: true}}}}
		builder.AddPolygon(uint16(1-heavy), 0, testkit.NorthWall(-2, -2, 2, 2, -1))
		for range 200 { // At one depth, every layer passes the test.
			builder.AddPolygon(uint16(heavy), 0, testkit.NorthWall(-2, -2, 2, 2, -1))
		}
		level := &scene.Level{Mesh: builder.Build(), Starts: []camera.Pose{{}}}
		report := measured(t, &mapload.Map{Level: level}, image.Pt(256, 256), 10, func(*run, int) {})
		if 2*report.PassesMS[name] <= report.PassesMS["opaque"]+report.PassesMS["cutout"] || *report.Overdraw < 200 {
			t.Errorf("with %s heavy, the passes are %v and overdraw is %v", name, report.PassesMS, *report.Overdraw)
		}
	}
}

const delay = 40 * time.Millisecond

// stall delays one counted frame in fifty. Where passes are timed synchronously,
// each block of counted frames is followed by as many steps that are not.
func stall(r *run, step int) {
	if step%(50*(1+r.redrawStride())) == 10 {
		time.Sleep(delay)
	}
}

func TestAStallInOneFrameOfFiftyShowsInP99(t *testing.T) {
	if got := measured(t, nil, image.Pt(32, 18), 200, stall).FrameMS; got.P99 < profile.MS(delay) {
		t.Errorf("got %+v", got)
	}
}

// BenchmarkTruth sets the report beside what is known by other means.
func BenchmarkTruth(b *testing.B) {
	var plain, stalled *profile.Report
	for b.Loop() {
		plain = measured(b, nil, image.Pt(1280, 720), defaultFrames, func(*run, int) {})
		stalled = measured(b, nil, image.Pt(320, 180), defaultFrames, stall)
	}
	var passes float64
	for _, ms := range plain.PassesMS {
		passes += ms
	}
	b.ReportMetric(100*float64(plain.Frames)*plain.FrameMS.Mean/1000/plain.WallS, "frames/wall-%")
	b.ReportMetric(100*passes/plain.FrameMS.Mean, "passes/frame-%")
	b.ReportMetric(100*(stalled.FrameMS.P99-stalled.FrameMS.P50)/profile.MS(delay), "p99-p50/delay-%")
}

func TestSoftwareIsNeverTimedByQuery(t *testing.T) {
	report := measured(t, testkit.Load(t, "###\n#@#\n###"), image.Pt(1280, 720), 1, func(*run, int) {})
	if strings.HasPrefix(report.Renderer, "llvmpipe") && *report.Timing != "synchronous" || report.Renderer == "" {
		t.Errorf("%q is timed by %s", report.Renderer, *report.Timing)
	}
}
