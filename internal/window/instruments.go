package window

import (
	"math"
	"time"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/hud"
	"github.com/mapwalk/mapwalk/projection"
)

func (v *viewer) readInstruments() {
	s, level := &v.state, v.Map.Level
	s.Pose, s.Mode, s.FPS = level.Units.PoseToFile(v.Frame.Pose), v.walker.Mode().String(), v.rate.fps
	s.Triangles, s.GPUBytes, s.Baking = level.TriangleCount(), v.GPUBytes(), v.levels.baking != nil
	s.Level, s.Eye, s.CanUse = level, v.Frame.Pose, v.walker.CanUse()
	s.Overdraw = v.Frame.Mode == gpu.Overdraw
	s.Settled = !v.walker.Airborne()
	s.HalfView = float32(math.Atan(1 / float64(v.Frame.Lens.WithDefaults().Matrix(projection.DepthW).At(0, 0))))
	if s.Target = (hud.Target{}); s.Instruments && v.announced { // A level's first frame does not wait for it.
		s.Target = v.sighting.find(level, &v.Frame.View)
	}
}

// A rateMeter gives frames over time, for each half second of unbroken drawing.
type rateMeter struct {
	fps    float64
	since  time.Time
	frames int
}

func (m *rateMeter) count(now time.Time) {
	if m.since.IsZero() {
		m.since = now
		return
	}
	if m.frames++; now.Sub(m.since) >= time.Second/2 {
		*m = rateMeter{fps: float64(m.frames) / now.Sub(m.since).Seconds(), since: now}
	}
}
