package gpu

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/shaders"
)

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
