package window

import (
	"io"
	"slices"
	"time"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/output"
	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/internal/route"
)

const (
	historyFrames = 1 << 14
	captureSpan   = 10 * time.Second
	// probeInterval is how many frames pass between those whose passes are timed,
	// where timing them slows the frame.
	probeInterval = 30
	keyInterval   = 25 * time.Millisecond // between the keys of a recorded path
)

// profiler is the window's record of its frames, which runs even while hidden.
type profiler struct {
	*profile.Recorder
	shown bool

	path      route.Route // nil unless one is being recorded
	pathStart time.Time
}

// measures reports whether the next frame's passes are to be timed.
func (p *profiler) measures() bool {
	return p.shown && (p.Meter.Timing() == gpu.Query || p.Count()%probeInterval == 0)
}

func (v *viewer) toggleProfiler() {
	if v.profiler.Meter == nil {
		var err error
		if v.profiler.Meter, err = v.NewMeter(); err != nil {
			v.say(err.Error())
			return
		}
	}
	v.profiler.shown, v.state.Profile = !v.profiler.shown, nil
	if v.profiler.shown {
		v.state.Profile = v.profiler.Recorder
	}
}

func (v *viewer) togglePath() {
	p := &v.profiler
	if v.state.Recording = p.path == nil; v.state.Recording {
		p.path, p.pathStart = route.Route{route.NewKey(0, v.Map.Units.PoseToFile(v.walker.Pose()))}, time.Now()
		v.say("recording a camera path; the same key ends it")
		return
	}
	v.extendPath(0)
	v.save(newFileName("path.json"), func(w io.Writer) error { return p.path.Write(w, v.Title()) })
	p.path = nil
}

// extendPath adds the pose to a path that is being recorded, unless its last key is younger than gap.
func (v *viewer) extendPath(gap time.Duration) {
	if p := &v.profiler; p.path != nil {
		if seconds := time.Since(p.pathStart).Seconds(); seconds-p.path.Seconds() >= gap.Seconds() {
			p.path = append(p.path, route.NewKey(seconds, v.Map.Units.PoseToFile(v.walker.Pose())))
		}
	}
}

// captureReport saves the last seconds of frames.
func (v *viewer) captureReport() {
	frames := v.profiler.Latest(captureSpan)
	var wall time.Duration
	for _, frame := range slices.DeleteFunc(slices.Clone(frames), func(f profile.Frame) bool { return f.Disturbed }) {
		wall += frame.Total
	}
	if wall == 0 {
		v.say("there are no frames to report yet")
		return
	}
	report := profile.NewReport(v.Stage, profile.NewSetup(v.Stage, true, profile.Path{Kind: "live"}), v.profiler.Meter, frames, wall)
	v.save(newFileName("report.json"), func(w io.Writer) error { return output.JSON(w, report) })
}
