package heat

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/internal/progress"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/scene/walk"
)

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
