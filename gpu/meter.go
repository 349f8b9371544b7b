package gpu

import (
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/mapwalk/mapwalk/shaders"
)

// A Pass is a part of a frame's work on the GPU.
type Pass uint8

// The passes, in the order in which they run. The first four are the phases of package scene.
const (
	PassOpaque Pass = iota // with the clear before it
	PassCutout
	PassSky
	PassBlended
	PassResolve
	PassOverlay
	PassPresent
	PassCount
)

func (p Pass) String() string {
	return [...]string{"opaque", "cutout", "sky", "blended", "resolve", "overlay", "present"}[p]
}

// A Timing is a way of timing passes.
type Timing uint8

const (
	// Query asks the GPU, and leaves the frame as it is.
	Query Timing = iota
	// Synchronous reads the clock between glFinish calls, which makes the frame slower.
	Synchronous
)

func (t Timing) String() string { return [...]string{"query", "synchronous"}[t] }

// A Measurement is what one frame cost the GPU.
type Measurement struct {
	Frame    int // as given to Begin
	Ran      [PassCount]bool
	Passes   [PassCount]time.Duration
	Overdraw float64 // samples that passed the depth test, over samples in the frame
}

// framesInFlight is how many measurements may await the GPU.
const framesInFlight = 8

type meterSlot struct {
	Measurement
	queries [PassCount + 1]uint32 // the last counts samples
	samples int                   // in the frame
	last    uint32                // the query that ends last
}

// A Meter measures frames, pass by pass. Whoever made it releases it.
type Meter struct {
	renderer    *Renderer
	timing      Timing
	slots       [framesInFlight]meterSlot
	begun, read int        // frames so far
	open        *meterSlot // between Begin and End
	pass        Pass       // under way, or PassCount
	since       time.Time
	result      uint64 // here, so that it does not escape to the heap
}

// NewMeter makes a meter for the renderer's frames. CheckQueries says which timing to trust.
func (r *Renderer) NewMeter(timing Timing) *Meter {
	m := &Meter{renderer: r, timing: timing, pass: PassCount}
	for i := range m.slots {
		gl.GenQueries(int32(len(m.slots[i].queries)), &m.slots[i].queries[0])
	}
	return m
}

// Timing returns how the meter times passes.
func (m *Meter) Timing() Timing { return m.timing }

// Release frees the meter's queries.
func (m *Meter) Release() {
	for i := range m.slots {
		gl.DeleteQueries(int32(len(m.slots[i].queries)), &m.slots[i].queries[0])
	}
	clear(m.slots[:])
}

// Begin measures one Draw, and what follows it until End. If the GPU is so far
// behind that no query is free, the frame goes unmeasured rather than wait.
func (m *Meter) Begin(frame int) {
	if m.begun-m.read < framesInFlight {
		m.open, m.renderer.meter = &m.slots[m.begun%framesInFlight], m
		m.open.Measurement = Measurement{Frame: frame}
	}
}

// End closes the frame that Begin opened, if any.
func (m *Meter) End() {
	if m.open == nil {
		return
	}
	if m.enter(PassCount); m.open.Ran[PassOpaque] {
		m.begun++
	}
	m.open, m.renderer.meter = nil, nil
}

// Next returns the oldest measurement that the GPU has finished. It never waits.
func (m *Meter) Next() (Measurement, bool) {
	if m.read == m.begun {
		return Measurement{}, false
	}
	slot := &m.slots[m.read%framesInFlight]
	if m.get(slot.last, gl.QUERY_RESULT_AVAILABLE) == gl.FALSE || m.get(slot.queries[PassCount], gl.QUERY_RESULT_AVAILABLE) == gl.FALSE {
		return Measurement{}, false
	}
	for pass, ran := range slot.Ran {
		if ran && m.timing == Query {
			slot.Passes[pass] = time.Duration(m.get(slot.queries[pass], gl.QUERY_RESULT))
		}
	}
	slot.Overdraw = float64(m.get(slot.queries[PassCount], gl.QUERY_RESULT)) / float64(slot.samples)
	m.read++
	return slot.Measurement, true
}

func (m *Meter) get(query, what uint32) uint64 {
	gl.GetQueryObjectui64v(query, what, &m.result)
	return m.result
}

// enter ends the pass under way and starts another, so that timers never nest.
// It does nothing on a nil meter.
func (m *Meter) enter(pass Pass) {
	if m == nil || pass == m.pass {
		return
	}
	if m.timing == Synchronous {
		gl.Finish()
		if m.pass != PassCount {
			m.open.Passes[m.pass] += time.Since(m.since)
		}
		m.since = time.Now()
	} else if m.pass != PassCount {
		gl.EndQuery(gl.TIME_ELAPSED)
	}
	if m.pass = pass; pass == PassCount {
		return
	}
	m.open.Ran[pass] = true
	if m.timing == Query {
		m.open.last = m.open.queries[pass]
		gl.BeginQuery(gl.TIME_ELAPSED, m.open.last)
	}
}

func (m *Meter) startCounting(samples int) {
	if m != nil {
		m.open.samples, m.open.last = samples, m.open.queries[PassCount]
		gl.BeginQuery(gl.SAMPLES_PASSED, m.open.last)
	}
}

func (m *Meter) stopCounting() {
	if m != nil {
		gl.EndQuery(gl.SAMPLES_PASSED)
	}
}

// CheckQueries times a few milliseconds of drawing both by query and by the
// clock, and returns Query only if they agree. Call it after a frame, which it spoils.
func (r *Renderer) CheckQueries() (Timing, error) {
	if r.driver.software() { // llvmpipe's can agree here, and yet read a hundredth of a real pass.
		return Synchronous, nil
	}
	if _, err := r.programs.use(shaders.Variant{Program: shaders.Sky}); err != nil {
		return Synchronous, err
	}
	var query uint32
	gl.GenQueries(1, &query)
	defer gl.DeleteQueries(1, &query)
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.target.drawn.id)
	gl.BindVertexArray(r.noVertices)
	gl.Disable(gl.DEPTH_TEST)
	r.forceState(drawState{adds: true}) // No layer can then be skipped as hidden.

	const enough = 4 * time.Millisecond
	disagreements := 0
	for layers := int32(1); layers <= 1<<16 && disagreements < 3; { // A stall, such as compiling, may spoil a try.
		gl.Finish()
		start := time.Now()
		gl.BeginQuery(gl.TIME_ELAPSED, query)
		gl.DrawArraysInstanced(gl.TRIANGLES, 0, 3, layers)
		gl.EndQuery(gl.TIME_ELAPSED)
		gl.Finish()
		clock := time.Since(start)
		var nanoseconds uint64
		gl.GetQueryObjectui64v(query, gl.QUERY_RESULT, &nanoseconds)
		switch ratio := float64(nanoseconds) / float64(clock); {
		case clock < enough:
			layers *= 2
		case ratio > 0.8 && ratio < 1.1:
			return Query, checkErrors("checking timer queries")
		default:
			disagreements++
		}
	}
	return Synchronous, checkErrors("checking timer queries")
}
