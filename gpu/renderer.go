// Package gpu draws levels with OpenGL 4.1.
//
// The caller owns the context: make it current on a locked thread, and use this
// package only there. A Renderer sets the GL state that it needs in each call,
// and does not put it back.
package gpu

import (
	"fmt"
	"slices"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/mapwalk/mapwalk/projection"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/shaders"
)

// A Renderer draws frames into a buffer of its own, from which they are presented
// or read back. A frame like the last allocates nothing.
type Renderer struct {
	config   Config
	driver   driver
	programs programs
	target   target
	state    drawState
	meter    *Meter // only during a frame that is measured

	crispSampler  uint32
	uniformBuffer uint32
	noVertices    uint32 // a vertex array, which the core profile needs even for the sky

	// What cgo is handed lives here, or it would escape to the heap each frame.
	uniforms []frameUniforms
	style    *styleUniforms
	list     scene.DrawList
	counts   []int32
	offsets  []uintptr
}

// New makes a renderer for the current context.
func New(config Config) (*Renderer, error) {
	if err := gl.Init(); err != nil {
		return nil, fmt.Errorf("this driver lacks OpenGL 4.1: it has no %w", err)
	}
	r := &Renderer{driver: queryDriver(config.CoreOnly), programs: programs{}, uniforms: make([]frameUniforms, 1), style: &styleUniforms{}}
	var err error
	if r.config, err = r.driver.resolve(config); err != nil {
		return nil, err
	}
	r.list.SparePixels = r.driver.software() && r.config.Samples == 1
	minify, _ := r.config.Filter.modes()
	gl.GenSamplers(1, &r.crispSampler)
	gl.SamplerParameteri(r.crispSampler, gl.TEXTURE_MIN_FILTER, minify)
	gl.SamplerParameteri(r.crispSampler, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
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
	gl.DeleteSamplers(1, &r.crispSampler)
	r.uniformBuffer, r.noVertices, r.crispSampler = 0, 0, 0
}

// Draw draws a frame: solid surfaces from near to far, the sky where they left room,
// and then see-through ones.
func (r *Renderer) Draw(level *Level, frame *Frame) (Stats, error) {
	if err := r.target.fit(frame.Lens.Canvas, r.config, &r.driver); err != nil {
		return Stats{}, err
	}
	start := time.Now()
	r.list.Choose(level.source, &frame.View)
	stats := Stats{Culling: time.Since(start)}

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

// These attributes have no arrays, so one value serves a whole draw in any program.
const shiftAttribute, inkAttribute = 5, 6

// drawEdges draws lines over the surfaces, a little nearer.
func (r *Renderer) drawEdges(level *Level, frame *Frame, draws []scene.Draw) error {
	gl.VertexAttrib3f(inkAttribute, 0.55, 0.85, 1)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
	defer gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	return r.drawSurfaces(level, frame, draws, shaders.Decal, &Stats{})
}

func (r *Renderer) drawSurfaces(level *Level, frame *Frame, draws []scene.Draw, common shaders.Features, stats *Stats) error {
	common |= when(r.config.Depth == projection.DepthW, shaders.DepthW) | when(r.config.Samples > 1, shaders.Multisample)
	gl.BindVertexArray(level.geometry.array)
	bindTexture(unitLightmap, gl.TEXTURE_2D, level.lightmap)
	for _, draw := range draws {
		batch := &level.source.Batches[draw.Batch]
		if !batch.Drawn() {
			continue
		}
		r.meter.enter(Pass(batch.Phase()))
		features := common | frame.Mode.features(level.source, &batch.Style)
		p, err := r.programs.use(shaders.Variant{Program: shaders.Level, Features: features, Defines: level.defines[draw.Batch]})
		if err != nil {
			return err
		}
		if batch.Effect != nil || batch.Haze != nil {
			r.applyStyle(p, level, &batch.Style, frame)
		}
		if batch.Effect == nil {
			bindTexture(unitTextures, gl.TEXTURE_2D_ARRAY, level.arrays[batch.Array])
		}
		state := newDrawState(&batch.Style, features)
		state.adds, state.writesDepth = frame.Mode == Overdraw, batch.Phase() != scene.BlendedPhase
		r.setState(state)
		gl.VertexAttrib3f(shiftAttribute, draw.Shift[0], draw.Shift[1], draw.Shift[2])
		r.drawRanges(draw.Ranges)
		stats.DrawCalls, stats.Triangles, stats.Moves = stats.DrawCalls+1, stats.Triangles+draw.Triangles, stats.Moves || level.moves[draw.Batch]
	}
	return nil
}

func (r *Renderer) drawRanges(ranges []scene.Range) {
	const bytesPerTriangle = 3 * 4
	r.counts, r.offsets = r.counts[:0], r.offsets[:0]
	for _, triangles := range ranges {
		r.counts = append(r.counts, int32(3*triangles.Count))
		r.offsets = append(r.offsets, uintptr(triangles.First)*bytesPerTriangle)
	}
	// OpenGL types these offsets as pointers. As uintptr, the collector leaves them alone.
	offsets := (*unsafe.Pointer)(unsafe.Pointer(&r.offsets[0]))
	gl.MultiDrawElements(gl.TRIANGLES, &r.counts[0], gl.UNSIGNED_INT, offsets, int32(len(ranges)))
}

func (r *Renderer) drawSky(level *Level, frame *Frame) error {
	r.meter.enter(PassSky)
	if _, err := r.programs.use(shaders.Variant{Program: shaders.Sky, Features: when(frame.Void != nil, shaders.AboveHorizon)}); err != nil {
		return err
	}
	bindTexture(unitPicture, gl.TEXTURE_2D, level.sky)
	gl.BindVertexArray(r.noVertices)
	r.setState(drawState{})
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	return nil
}
