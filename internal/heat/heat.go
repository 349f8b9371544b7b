// Package heat finds where in a level frames are slow, and draws that on its plan.
package heat

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/bench"
	"github.com/mapwalk/mapwalk/internal/output"
	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/internal/progress"
	"github.com/mapwalk/mapwalk/internal/stage"
	"github.com/mapwalk/mapwalk/mapload/diag"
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

// spread takes, from each storey of each square, the place nearest to its middle.
func (s *survey) spread(spacing float64) (spots []mgl64.Vec3) {
	chosen := map[[3]int]int{}
	off := func(eye mgl64.Vec3) float64 {
		return math.Hypot(math.Remainder(eye[0], spacing), math.Remainder(eye[1], spacing))
	}
	for _, eye := range s.places {
		key := [3]int{int(math.Round(eye[0] / spacing)), int(math.Round(eye[1] / spacing)), int(math.Floor(eye[2] / (1.5 * s.Map.Body.Height)))}
		if i, taken := chosen[key]; !taken {
			chosen[key], spots = len(spots), append(spots, eye)
		} else if off(eye) < off(spots[i]) {
			spots[i] = eye
		}
	}
	return spots
}

// time keeps a view's least time, since noise only ever adds. With a meter, it takes its overdraw too.
func (s *survey) time(v *View, meter *gpu.Meter) error {
	s.Frame.Pose, s.Frame.Shifts = v.eye, s.doors(v.eye.Eye)
	if meter != nil {
		meter.Begin(0)
	}
	start := time.Now()
	stats, err := s.Draw()
	if meter != nil {
		meter.End()
	}
	s.Renderer.Finish()
	if ms := profile.MS(time.Since(start)); v.timings == 0 || ms < v.FrameMS {
		v.FrameMS = ms
	}
	v.timings, v.Triangles, v.DrawCalls = v.timings+1, stats.Triangles, stats.DrawCalls
	for meter != nil {
		m, ok := meter.Next()
		if !ok {
			break
		}
		v.Overdraw = m.Overdraw
	}
	return err
}

func (s *survey) chooseSpots() error {
	var whole bool
	if s.places, whole = walk.Reach(s.Map.Level, mostPlaces); len(s.places) == 0 {
		return diag.Errorf(diag.Pos{File: s.Name}, "there is no floor under any start, so there is nowhere to measure from")
	} else if !whole {
		fmt.Fprintln(s.Log, "warning: the level is so large that only the part nearest to its starts is measured")
	}
	if s.Spacing > 0 {
		s.spots = s.spread(s.Spacing)
		return nil
	}
	trial := &View{eye: s.Map.Starts[0]}
	err := errors.Join(s.time(trial, nil), s.time(trial, nil))
	affordable := min(max(int(profile.MS(patience)/trial.FrameMS/directions), 16), mostSpots)
	for s.Spacing = s.Map.Body.Height; s.spots == nil || len(s.spots) > affordable && s.Spacing < 1e5; {
		s.Spacing *= 1.15
		s.spots = s.spread(s.Spacing)
	}
	return err
}

func (s *survey) measure() error {
	meter, err := s.NewMeter()
	if meter != nil {
		defer meter.Release()
	}
	if err = cmp.Or(err, s.chooseSpots()); err != nil {
		return err
	}
	for i := range directions * len(s.spots) {
		eye := camera.Pose{Eye: s.spots[i/directions], Azimuth: float32(i%directions) * 2 * math.Pi / directions}
		s.views = append(s.views, &View{Pose: s.Map.Units.PoseToFile(eye), eye: eye, spot: i / directions})
	}
	random, step := rand.New(rand.NewPCG(1, 1)), progress.New(s.Log, "measuring", 2*len(s.views))
	for _, m := range []*gpu.Meter{meter, nil} { // A slow spell then falls on scattered views, and not on one room.
		random.Shuffle(len(s.views), func(i, j int) { s.views[i], s.views[j] = s.views[j], s.views[i] })
		for _, v := range s.views {
			if err := s.time(v, m); err != nil {
				return err
			}
			step()
		}
	}
	// The slowest are timed again, until all that lead have been.
	const leaders, enough = 16, 5
	for again := true; again && err == nil; {
		slices.SortStableFunc(s.views, func(a, b *View) int { return cmp.Compare(b.FrameMS, a.FrameMS) })
		again = false
		for _, v := range s.views[:min(leaders, len(s.views))] {
			if v.timings < enough {
				again, err = true, cmp.Or(err, s.time(v, nil))
			}
		}
	}
	slices.SortStableFunc(s.views, func(a, b *View) int { return cmp.Compare(s.Metric.of(b), s.Metric.of(a)) })
	return err
}

// worst returns the worst view of each of the worst spots.
func (s *survey) worst() (worst []*View) {
	for _, v := range s.views {
		if len(worst) < worstShown && !slices.ContainsFunc(worst, func(w *View) bool { return w.spot == v.spot }) {
			worst = append(worst, v)
		}
	}
	return worst
}
