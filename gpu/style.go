package gpu

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/shaders"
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

// effectDefines spells out an effect's structure. Its numbers go up as uniforms,
// so that effects which differ only in those share a program.
func effectDefines(effect *scene.Effect, plan *batchPlan) string {
	if len(effect.Layers) == 0 {
		return ""
	}
	var text strings.Builder
	if effect.Lit {
		text.WriteString("#define LIT_WHOLE\n")
	}
	if len(effect.Deforms) > 0 {
		fmt.Fprintf(&text, "#define DEFORM_COUNT %d\n", len(deformsOf(effect)))
	}
	fmt.Fprintf(&text, "#define LAYER_COUNT %d\n#define LAYERS(each)", len(layersOf(effect)))
	for i, l := range layersOf(effect) {
		source, ripple := max(flag(len(l.Frames) > 0), 2*flag(l.Lightmap), 3*flag(plan.gathered[i].texture != 0)), flag(l.Ripple.Amplitude != 0)<<flag(l.Ripple.PerPixel)
		fmt.Fprintf(&text, " each(%d, %d, %d, %d, %v, %v, %d, %d, %d, %d, %d)",
			i, source, l.Coords, ripple, l.Clamp[0], l.Clamp[1], l.VertexColor, l.VertexAlpha, l.Test, l.Blend.Own, l.Blend.Under)
	}
	return text.String() + "\n"
}

// onlyScales reports whether an effect adds no light of its own to what is behind it.
func onlyScales(effect *scene.Effect) bool {
	for _, layer := range effect.Layers {
		if layer.Blend.Own != scene.Zero && layer.Blend.Own != scene.UnderColor {
			return false
		}
	}
	return true
}

func isShaded(layer scene.Layer) bool { return layer.VertexColor == scene.Shaded }

// features returns what the shader must do to show one batch of a level's surfaces.
func (m Mode) features(level *scene.Level, batch *scene.Batch) shaders.Features {
	style := &batch.Style
	features := [...]shaders.Features{
		Lit: shaders.Textured, Albedo: shaders.Textured, Normals: shaders.ViewNormals, Depth: shaders.ViewDepth,
		Light: shaders.ViewLight, Wireframe: shaders.ViewInk, Overdraw: shaders.ViewInk,
	}[m]
	plain, blended := style.Effect == nil || style.Effect.Lit || slices.ContainsFunc(style.Effect.Layers, isShaded), style.Phase() == scene.BlendedPhase && m != Overdraw
	lights := m == Lit || m == Light
	plain = plain || m == Light && slices.ContainsFunc(style.Effect.Layers, func(l scene.Layer) bool { return l.Lightmap })
	lit := lights && plain && !style.Unlit && !style.VertexLit
	mapped := lit && level.Lightmap != nil && style.Sprite == scene.NoSprite
	turns := m == Normals || lit && level.Shading != nil // Its colour depends on the way it faces.
	brightens := blended && onlyScales(style.Effect)
	return features | when(style.Cutout && style.Effect == nil, shaders.Cutout) | when(style.Decal, shaders.Decal) |
		when(style.Sprite == scene.AxialSprite, shaders.AxialSprite) | when(style.Sprite == scene.FreeSprite, shaders.FreeSprite) |
		when(turns && style.Faceted, shaders.Faceted) | when(turns && style.TwoSided, shaders.TwoSided) |
		when(blended, shaders.Blended) | when(brightens, shaders.Brightens) |
		when(plain && batch.Tinted && (lights && style.VertexLit || m != Light && !style.VertexLit), shaders.Tinted) | when(mapped || lights && style.VertexLit, shaders.Doubled) |
		when(mapped, shaders.Lightmap) | when(mapped && style.Glows && m == Lit, shaders.Glows) | when(m == Lit && style.Effect != nil && level.Lightmap != nil, shaders.LightLayers) |
		when(lit && level.Shading != nil, shaders.Shading) | when(lit && level.Fade != nil, shaders.Fade) |
		when(m == Lit && style.Haze != nil, shaders.Haze) | when(m == Lit && level.Fog != nil && !style.Sky, shaders.Fog)
}

func when(wanted bool, feature shaders.Features) shaders.Features {
	if wanted {
		return feature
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
