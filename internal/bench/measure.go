// Package bench draws a level along a route, and judges what the frames cost.
package bench

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/internal/route"
	"github.com/mapwalk/mapwalk/internal/stage"
	"github.com/mapwalk/mapwalk/scene"
)

const (
	warmUpFrames = 20
	// mostRedrawn bounds the frames that are drawn again to time their passes synchronously.
	mostRedrawn = 600
	// headlessBlock is how many frames are counted before they are drawn again.
	// Taking turns keeps both halves under the same load on the machine.
	headlessBlock = 25
)

// A Screen is where a run's frames are shown.
type Screen interface {
	Poll() error // handles events, and fails if the run must stop
	Present()
	Swap()
	Close() // with its stage
}

// A run is one measurement of a route.
type run struct {
	*stage.Stage
	screen Screen // nil when headless
	route  route.Route
	frames int
	meter  *gpu.Meter
	onStep func()
	doors  func(eye mgl64.Vec3) scene.Shifts // nil for a fixed pose, which is as a shot has it
}

// draw draws frame number index of the route, to its end on the GPU.
func (r *run) draw(recorder *profile.Recorder, index int, measure bool) error {
	recorder.Begin(measure)
	if r.screen != nil {
		if err := r.screen.Poll(); err != nil {
			return err
		}
	}
	r.Frame.Seconds = r.route.Seconds() * float64(index) / float64(max(r.frames-1, 1))
	r.Frame.Pose = r.Map.Units.PoseToMap(r.route.At(r.Frame.Seconds))
	if r.doors != nil {
		r.Frame.Shifts = r.doors(r.Frame.Pose.Eye)
	}
	recorder.Lap(profile.Input)
	stats, err := r.Draw()
	recorder.Submitted(r.Frame.Pose, stats)
	if r.screen != nil {
		r.screen.Present()
	}
	recorder.Drawn()
	if r.screen != nil {
		r.screen.Swap()
		recorder.Lap(profile.Swap)
	}
	r.Renderer.Finish()
	recorder.Lap(profile.Wait)
	recorder.End(false)
	return err
}

// warmUp gets every shader compiled and every buffer touched, and makes the meter.
func (r *run) warmUp() (err error) {
	if r.meter, err = r.NewMeter(); err != nil {
		return err
	}
	scratch := profile.NewRecorder(1)
	for i := 0; i < warmUpFrames && err == nil; i++ {
		err = r.draw(scratch, i*r.frames/warmUpFrames, false)
	}
	return err
}

// redrawStride is how many counted frames there are to each that is drawn again, or 0 for none.
func (r *run) redrawStride() int {
	if r.meter.Timing() == gpu.Query {
		return 0
	}
	return (r.frames + mostRedrawn - 1) / mostRedrawn
}

// steps returns how often measure will call onStep.
func (r *run) steps() int {
	if stride := r.redrawStride(); stride > 0 {
		return r.frames + (r.frames+stride-1)/stride
	}
	return r.frames
}

// measure returns the counted frames, and the time that they took by a clock of their own.
func (r *run) measure() (frames []profile.Frame, wall time.Duration, err error) {
	counted, redrawn := profile.NewRecorder(r.frames), profile.NewRecorder(1)
	counted.Meter, redrawn.Meter = r.meter, r.meter
	stride, block := r.redrawStride(), r.frames // In a window, other frames would break up the run of swaps.
	if r.screen == nil && stride > 0 {
		block = headlessBlock
	}
	for first := 0; first < r.frames; first += block {
		end, start := min(first+block, r.frames), time.Now()
		counted.Resume()
		for i := first; i < end; i++ {
			if err := r.draw(counted, i, stride == 0); err != nil {
				return nil, 0, err
			}
			r.onStep()
		}
		wall += time.Since(start)
		for i := first; i < end && stride > 0; i++ {
			if i%stride != 0 {
				continue
			}
			if err := r.draw(redrawn, i, true); err != nil {
				return nil, 0, err
			}
			frame := counted.Back(end - 1 - i)
			frame.GPU, frame.Measured = redrawn.Back(0).GPU, redrawn.Back(0).Measured
			r.onStep()
		}
	}
	frames = counted.Latest(math.MaxInt64)
	for i := 1; i < len(frames); i++ { // The gaps between blocks are no part of the run.
		frames[i].Start = frames[i-1].Start + frames[i-1].Total
	}
	return frames, wall, nil
}
