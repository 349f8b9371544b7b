package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/projection"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/shaders"
)

// These attributes have no arrays, so one value serves a whole draw in any program.
const shiftAttribute, inkAttribute = 5, 6

// drawEdges draws lines over the surfaces, a little nearer.
func (r *Renderer) drawEdges(level *Level, frame *Frame, draws []scene.Draw) error {
	gl.VertexAttrib3f(inkAttribute, 0.55, 0.85, 1)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
	defer gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	return r.drawSurfaces(level, frame, draws, shaders.Decal, &Stats{})
}

func (r *Renderer) drawSurfaces(level *Level, frame *Frame, draws []scene.Draw, common shaders.Features, stats *Stats) (err error) {
	common |= when(r.config.Depth == projection.DepthW, shaders.DepthW) | when(r.config.Samples > 1, shaders.Multisample)
	gl.BindVertexArray(level.geometry.array)
	bindTexture(unitLightmap, gl.TEXTURE_2D, level.lightmap)
	gl.BindTexture(gl.TEXTURE_BUFFER, level.gatheredLight.texture)
	var last shaders.Variant // Each call to OpenGL crosses cgo, so none is repeated.
	var p program
	lastArray, lastShift := -1, mgl32.Vec3{}
	gl.VertexAttrib3f(shiftAttribute, 0, 0, 0)
	for _, draw := range draws {
		batch, plan := &level.source.Batches[draw.Batch], &level.batches[draw.Batch]
		if !batch.Drawn() {
			continue
		}
		r.meter.enter(Pass(batch.Phase()))
		features := common | frame.Mode.features(level.source, batch) | plan.features
		if variant := (shaders.Variant{Program: shaders.Level, Features: features, Defines: plan.defines}); variant != last {
			if p, err = r.programs.use(variant); err != nil {
				return err
			}
			last = variant
		}
		if batch.Effect != nil || batch.Haze != nil {
			r.applyStyle(p, level, draw.Batch, frame)
		}
		if batch.Effect == nil && batch.Array != lastArray {
			lastArray = batch.Array
			bindTexture(unitTextures, gl.TEXTURE_2D_ARRAY, level.arrays[batch.Array])
		}
		state := newDrawState(&batch.Style, features)
		state.adds, state.writesDepth = frame.Mode == Overdraw, batch.Phase() != scene.BlendedPhase
		r.setState(state)
		if draw.Shift != lastShift {
			lastShift = draw.Shift
			gl.VertexAttrib3f(shiftAttribute, draw.Shift[0], draw.Shift[1], draw.Shift[2])
		}
		r.drawRanges(draw.Ranges)
		stats.DrawCalls, stats.Triangles, stats.Moves = stats.DrawCalls+1, stats.Triangles+draw.Triangles, stats.Moves || plan.moves
	}
	return nil
}

// mostQueued is the triangles after which llvmpipe is told to start on them. Unasked, it
// would leave its other threads idle until it held tens of megabytes.
const mostQueued = 16_000

func (r *Renderer) drawRanges(ranges []scene.Range) {
	const bytesPerTriangle = 3 * 4
	for _, triangles := range ranges {
		r.counts = append(r.counts, int32(3*triangles.Count))
		r.offsets = append(r.offsets, uintptr(triangles.First)*bytesPerTriangle)
		if r.queued += int(triangles.Count); r.llvmpipe && r.queued > mostQueued {
			r.submit()
			gl.Flush()
			r.queued = 0
		}
	}
	r.submit()
}

func (r *Renderer) submit() {
	if len(r.counts) == 0 {
		return
	}
	// OpenGL types these offsets as pointers. As uintptr, the collector leaves them alone.
	offsets := (*unsafe.Pointer)(unsafe.Pointer(&r.offsets[0]))
	gl.MultiDrawElements(gl.TRIANGLES, &r.counts[0], gl.UNSIGNED_INT, offsets, int32(len(r.counts)))
	r.counts, r.offsets = r.counts[:0], r.offsets[:0]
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
