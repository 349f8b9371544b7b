// Package heat finds where in a level frames are slow, and draws that on its plan.
package heat

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/internal/bench"
	"github.com/mapwalk/mapwalk/internal/output"
	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/internal/stage"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/walk"
)

const (
	directions = 8
	worstShown = 5
	mostPlaces = 150_000
	mostSpots  = 200
	patience   = 11 * time.Second // for each of the two passes
)

// A Metric is what a heat map colours.
type Metric uint8

// The metrics.
const (
	FrameMS Metric = iota
	Triangles
	DrawCalls
	Overdraw
)

func (m Metric) String() string { return [...]string{"time", "triangles", "draw-calls", "overdraw"}[m] }

// Options are the user's choices.
type Options struct {
	Metric   Metric
	Spacing  float64 // metres; zero chooses
	Budget   time.Duration
	Picture  string
	JSON     bool
	Command  string // that opens the map, to which a pose is added
	Out, Log io.Writer
	// Then, if not nil, is given the result, once the GL context is closed.
	Then func(*Chart) error
}

// A View is one direction from one spot.
type View struct {
	Pose      scene.FilePose `json:"pose"`
	FrameMS   float64        `json:"frame_ms"`
	Triangles int            `json:"triangles"`
	DrawCalls int            `json:"draw_calls"`
	Overdraw  float64        `json:"overdraw"`

	eye     camera.Pose
	spot    int
	timings int
}

func (m Metric) of(v *View) float64 {
	return [...]float64{v.FrameMS, float64(v.Triangles), float64(v.DrawCalls), v.Overdraw}[m]
}

// A survey is a level's measured views.
type survey struct {
	*stage.Stage
	Options
	doors  func(mgl64.Vec3) scene.Shifts
	places []mgl64.Vec3 // every eye that can be reached
	spots  []mgl64.Vec3 // those that are measured
	views  []*View      // the worst first
}

// Run measures a map, and writes its heat map and its worst views.
func Run(request *stage.Request, o Options) error {
	s := &survey{Options: o}
	err := s.run(request)
	if o.Then != nil && (err == nil || errors.Is(err, bench.ErrNotMet)) {
		return cmp.Or(o.Then(&Chart{s}), err)
	}
	return err
}

func (s *survey) run(request *stage.Request) error {
	o := &s.Options
	st, err := request.SetHeadless()
	if err != nil {
		return err
	}
	defer st.Close()
	if err := output.Check(o.Picture, st.Inputs()); err != nil {
		return err
	}
	s.Stage, s.doors = st, walk.Doors(st.Map.Level)
	if err := s.measure(); err != nil {
		return err
	}
	worst := s.worst()
	if err := output.Write(o.Picture, st.Inputs(), func(w io.Writer) error { return output.PNG(w, s.draw(worst)) }); err != nil {
		return err
	}
	if o.JSON {
		err = output.JSON(o.Out, map[string]any{"metric": o.Metric.String(), "spacing": s.Spacing, "spots": len(s.spots), "samples": len(s.views), "worst": worst, "views": s.views})
	} else {
		fmt.Fprintf(o.Out, "%d views from %d spots, %.1f m apart; the worst by %v:\n", len(s.views), len(s.spots), s.Spacing, o.Metric)
		for i, v := range worst {
			fmt.Fprintf(o.Out, "%d. %.2f ms, %d triangles, %d draw calls, overdraw %.2f\n   %s --pose=%v\n", i+1, v.FrameMS, v.Triangles, v.DrawCalls, v.Overdraw, o.Command, v.Pose)
		}
	}
	if slowest := slices.MaxFunc(s.views, func(a, b *View) int { return cmp.Compare(a.FrameMS, b.FrameMS) }); o.Budget > 0 && slowest.FrameMS > profile.MS(o.Budget) {
		return fmt.Errorf("%w: the view from %v takes %.2f ms, over the budget of %v", bench.ErrNotMet, slowest.Pose, slowest.FrameMS, o.Budget)
	}
	return err
}
