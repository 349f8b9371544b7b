package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/scene"
)

// styleUniforms is the style array of shaders/frame.glsl, which describes its fields.
type styleUniforms struct {
	hazeColor, hazePlane mgl32.Vec4
	layers               [scene.MaxLayers]struct{ u, v, tint, ripple mgl32.Vec4 }
	planes               [scene.MaxLayers][2]mgl32.Vec4
	deforms              [scene.MaxDeforms]struct{ spread, along, size mgl32.Vec4 }
}

func layersOf(effect *scene.Effect) []scene.Layer {
	return effect.Layers[:min(len(effect.Layers), scene.MaxLayers)]
}

func deformsOf(effect *scene.Effect) []scene.Deform {
	return effect.Deforms[:min(len(effect.Deforms), scene.MaxDeforms)]
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

// applyStyle gives the program in use a style's haze and effect, as they are in this frame.
func (r *Renderer) applyStyle(p program, level *Level, batch int, frame *Frame) {
	u, style := r.style, &level.source.Batches[batch].Style
	if haze := style.Haze; haze != nil {
		u.hazeColor, u.hazePlane = haze.Color.Vec4(1/haze.Depth), haze.Plane.Vec3().Vec4(haze.Plane.Dot(frame.Origin().Vec4(1)))
	}
	if style.Effect != nil {
		for i, d := range deformsOf(style.Effect) {
			to := &u.deforms[i]
			to.spread, to.along = d.Spread.Vec4(d.Cycle(frame.Seconds)), d.Along.Vec4(float32(d.Shape))
			to.size = mgl32.Vec4{d.Base, d.Amplitude, float32(flag(d.Along == mgl32.Vec3{}))}
		}
		layers := layersOf(style.Effect)
		for i := range layers {
			layer, to := &layers[i], &u.layers[i]
			transform, slot := layer.Transform(frame.Seconds), level.source.Slots[layer.Frame(frame.Seconds)]
			to.u, to.v = transform.Row(0).Vec4(float32(slot.Layer)), transform.Row(1).Vec4(layer.Height)
			to.tint, u.planes[i] = layer.TintAt(frame.Seconds), layer.Planes
			to.ripple = mgl32.Vec4{layer.Ripple.Amplitude, layer.Ripple.Cycle(frame.Seconds)}
			if g := level.batches[batch].gathered[i]; g.texture != 0 {
				to.ripple[2], to.ripple[3] = float32(layer.Frames[0].Rect.Dx()), float32(layer.Frames[0].Rect.Dy())
				bindTexture(unitGreys+uint32(i), gl.TEXTURE_BUFFER, g.texture)
			} else if len(layer.Frames) > 0 {
				bindTexture(unitLayers+uint32(i), gl.TEXTURE_2D_ARRAY, level.arrays[slot.Array])
				gl.BindSampler(unitLayers+uint32(i), r.samplers.of(style, layer))
			}
		}
	}
	gl.Uniform4fv(p.style, int32(unsafe.Sizeof(*u)/unsafe.Sizeof(u.hazeColor)), &u.hazeColor[0])
}
