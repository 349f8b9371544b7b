// Package profile records what frames cost, and reports it.
package profile

import (
	"time"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
)

// A Stage is a part of a frame's time on the CPU.
type Stage uint8

// The stages, in order.
const (
	Input  Stage = iota // events and physics
	Cull                // choosing and ordering what to draw
	Submit              // calls to OpenGL, and the HUD's layout
	Swap                // copying the frame to the window and showing it, which waits for the GPU or the display
	Wait                // for the GPU to finish
	StageCount
)

func (s Stage) String() string { return [...]string{"input", "cull", "submit", "swap", "wait"}[s] }

// A Frame is what one frame cost.
type Frame struct {
	Pose  camera.Pose
	Start time.Duration // since the recorder was made
	Ran   [StageCount]bool
	CPU   [StageCount]time.Duration
	Total time.Duration
	gpu.Stats
	// GPU is meaningful only if Measured.
	GPU      gpu.Measurement
	Measured bool
	// Disturbed says that something, such as timing its passes, slowed the frame, so that only GPU counts.
	Disturbed bool
}

// A Recorder keeps the latest frames. Recording allocates nothing.
type Recorder struct {
	// Meter, if not nil, can measure passes.
	Meter *gpu.Meter

	frames       []Frame // a ring
	count        int     // of frames ever ended
	current      Frame
	origin, mark time.Time
}

// NewRecorder makes room for some frames.
func NewRecorder(capacity int) *Recorder {
	return &Recorder{frames: make([]Frame, capacity), origin: time.Now()}
}

// Count returns how many frames have been recorded, and so the number of the next.
func (r *Recorder) Count() int { return r.count }

// Back returns a frame by its age, 0 being the latest, or nil if it is not kept.
func (r *Recorder) Back(age int) *Frame {
	if age < 0 || age >= min(r.count, len(r.frames)) {
		return nil
	}
	return &r.frames[(r.count-1-age)%len(r.frames)]
}

// Latest returns a copy of the last frames, oldest first, as far back as fill a duration.
func (r *Recorder) Latest(span time.Duration) []Frame {
	count := 0
	for ; span > 0 && r.Back(count) != nil; count++ {
		span -= r.Back(count).Total
	}
	frames := make([]Frame, count)
	for age := range count {
		frames[count-1-age] = *r.Back(age)
	}
	return frames
}

// Resume starts the next frame now. Otherwise it starts when the last one ended,
// so that no time is lost between them.
func (r *Recorder) Resume() { r.mark = time.Now() }

// Begin opens a frame, with its passes measured or not.
func (r *Recorder) Begin(measure bool) {
	r.current = Frame{Start: r.mark.Sub(r.origin), Disturbed: measure && r.Meter.Timing() == gpu.Synchronous}
	if measure {
		r.Meter.Begin(r.count)
	}
}

// Lap ends a stage.
func (r *Recorder) Lap(stage Stage) {
	now := time.Now()
	r.current.Ran[stage], r.current.CPU[stage], r.mark = true, now.Sub(r.mark), now
	r.current.Total += r.current.CPU[stage]
}

// Submitted ends the stages of culling and submission.
func (r *Recorder) Submitted(pose camera.Pose, stats gpu.Stats) {
	r.Lap(Submit)
	f := &r.current
	f.Pose, f.Stats, f.Ran[Cull] = pose, stats, true
	f.CPU[Cull], f.CPU[Submit] = stats.Culling, f.CPU[Submit]-stats.Culling
}

// Drawn says that the GPU has been given all of the frame.
func (r *Recorder) Drawn() {
	if r.Meter != nil {
		r.Meter.End()
	}
}

// End keeps the frame. One that was disturbed by other work counts only for its passes.
func (r *Recorder) End(disturbed bool) {
	r.current.Disturbed = r.current.Disturbed || disturbed
	r.frames[r.count%len(r.frames)] = r.current
	r.count++
	r.Collect()
}

// Collect gives frames the measurements that the GPU has finished.
func (r *Recorder) Collect() {
	for r.Meter != nil {
		measurement, ok := r.Meter.Next()
		if !ok {
			return
		}
		if frame := r.Back(r.count - 1 - measurement.Frame); frame != nil {
			frame.GPU, frame.Measured = measurement, true
		}
	}
}
