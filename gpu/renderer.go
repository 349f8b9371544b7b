// Package gpu draws levels with OpenGL 4.1.
//
// The caller owns the context: make it current on a locked thread, and use this
// package only there. A Renderer sets the GL state that it needs in each call,
// and does not put it back.
package gpu

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/mapwalk/mapwalk/projection"
	"github.com/mapwalk/mapwalk/scene"
)

// A Renderer draws frames into a buffer of its own, from which they are presented
// or read back. A frame like the last allocates nothing.
type Renderer struct {
	config   Config
	driver   driver
	programs programs
	target   target
	lent     sync.WaitGroup // while a presenter reads the target
	state    drawState
	llvmpipe bool   // its shaders take the ways that are cheap there
	meter    *Meter // only during a frame that is measured

	samplers      samplers
	uniformBuffer uint32
	noVertices    uint32 // a vertex array, which the core profile needs even for the sky

	// What cgo is handed lives here, or it would escape to the heap each frame.
	uniforms []frameUniforms
	style    *styleUniforms
	list     scene.DrawList
	queued   int // triangles since the last flush
	counts   []int32
	offsets  []uintptr
}

// New makes a renderer for the current context.
func New(config Config) (*Renderer, error) {
	if err := gl.Init(); err != nil {
		return nil, fmt.Errorf("this driver lacks OpenGL 4.1: it has no %w", err)
	}
	if major := integer(gl.MAJOR_VERSION); 10*major+integer(gl.MINOR_VERSION) < 41 { // Some drivers have every function, whatever the context.
		return nil, errors.New("no context of OpenGL 4.1 or later is current on this thread")
	}
	r := &Renderer{driver: queryDriver(config.CoreOnly), programs: programs{}, uniforms: make([]frameUniforms, 1), style: &styleUniforms{}}
	var err error
	if r.config, err = r.driver.resolve(config); err != nil {
		return nil, err
	}
	r.list.SparePixels = r.driver.software() && r.config.Samples == 1
	r.llvmpipe = strings.HasPrefix(r.driver.name, "llvmpipe") && !config.CoreOnly
	r.samplers = newSamplers(r.config.Filter)
	gl.GenBuffers(1, &r.uniformBuffer)
	gl.GenVertexArrays(1, &r.noVertices)
	return r, nil
}

// Config returns the configuration in use, with nothing left to choose.
func (r *Renderer) Config() Config { return r.config }

// Name returns the driver's name for the GPU.
func (r *Renderer) Name() string { return r.driver.name }

// Bytes returns the GPU memory that the frame's buffers and a level take, not
// counting what the driver adds.
func (r *Renderer) Bytes(level *Level) int {
	perPixel := 8 * r.config.Samples
	if r.target.resolved.id != 0 {
		perPixel += 4
	}
	return r.target.size.X*r.target.size.Y*perPixel + level.bytes
}

// Release frees the renderer's GPU memory, but not that of levels or overlays.
func (r *Renderer) Release() {
	r.programs.release()
	r.target.release()
	gl.DeleteBuffers(1, &r.uniformBuffer)
	gl.DeleteVertexArrays(1, &r.noVertices)
	gl.DeleteSamplers(int32(len(r.samplers)), &r.samplers[0])
	r.uniformBuffer, r.noVertices, r.samplers = 0, 0, samplers{}
}

// Draw draws a frame: solid surfaces from near to far, the sky where they left room,
// and then see-through ones.
func (r *Renderer) Draw(level *Level, frame *Frame) (Stats, error) {
	if err := r.driver.checkCanvas(frame.Lens.Canvas); err != nil {
		return Stats{}, err
	}
	start := time.Now()
	r.list.Choose(level.source, &frame.View)
	stats := Stats{Culling: time.Since(start)}
	r.lent.Wait()
	if err := r.target.fit(frame.Lens.Canvas, r.config, &r.driver); err != nil {
		return stats, err
	}

	r.begin(level.source, frame)
	defer r.end()
	draws := r.list.Draws
	blended := slices.IndexFunc(draws, func(d scene.Draw) bool { return level.source.Batches[d.Batch].Phase() == scene.BlendedPhase })
	if blended < 0 {
		blended = len(draws)
	}
	if gl.VertexAttrib3f(inkAttribute, 0.07, 0.08, 0.11); frame.Mode == Overdraw {
		gl.VertexAttrib3f(inkAttribute, float32(OverdrawInk[0])/255, float32(OverdrawInk[1])/255, float32(OverdrawInk[2])/255)
	}
	err := r.drawSurfaces(level, frame, draws[:blended], 0, &stats)
	if err == nil && frame.Mode == Wireframe {
		err = r.drawEdges(level, frame, draws)
	}
	if err == nil && frame.showsSky(level.source) {
		stats.DrawCalls++
		err = r.drawSky(level, frame)
	}
	if err == nil && (frame.Mode <= Albedo || frame.Mode == Overdraw) { // What is see-through has no one depth or normal.
		err = r.drawSurfaces(level, frame, draws[blended:], 0, &stats)
	}
	return stats, err
}

func (r *Renderer) begin(level *scene.Level, frame *Frame) {
	r.meter.startCounting(r.target.size.X * r.target.size.Y * r.config.Samples)
	r.meter.enter(PassOpaque)
	r.queued = 0
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.target.drawn.id)
	gl.Viewport(0, 0, int32(r.target.size.X), int32(r.target.size.Y))
	r.forceState(drawState{writesDepth: true})
	gl.FrontFace(gl.CCW) // Map space is left-handed, and the target is upside down.
	gl.Enable(gl.DEPTH_TEST)
	if r.config.Depth == projection.DepthReversed {
		gl.ClipControl(gl.LOWER_LEFT, gl.ZERO_TO_ONE)
		gl.DepthFunc(gl.GEQUAL)
	} else {
		gl.DepthFunc(gl.LEQUAL)
	}

	buffers := uint32(gl.DEPTH_BUFFER_BIT)
	if frame.Void != nil || !frame.showsSky(level) {
		buffers |= gl.COLOR_BUFFER_BIT
		gl.ClearColor(frame.backdrop(level).Vec4(1).Elem())
	}
	gl.ClearDepthf(farDepth(r.config.Depth))
	gl.Clear(buffers)

	r.uniforms[0] = newFrameUniforms(level, &frame.View, r.list.Lens, r.config.Depth)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, r.uniformBuffer) // A block's binding starts at 0.
	fill(gl.UNIFORM_BUFFER, r.uniforms, gl.STREAM_DRAW)
}

func (r *Renderer) end() {
	if r.config.Depth == projection.DepthReversed {
		gl.ClipControl(gl.LOWER_LEFT, gl.NEGATIVE_ONE_TO_ONE) // Other users of the context expect this.
	}
	r.meter.stopCounting()
	if r.target.resolved.id != 0 {
		r.meter.enter(PassResolve)
		r.target.copy(r.target.drawn.id, r.target.resolved.id)
	}
}
