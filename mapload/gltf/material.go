package gltf

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/internal/model"
	"github.com/mapwalk/mapwalk/mapload/internal/optional"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/scene"
)

const nearest, clampToEdge, mirroredRepeat = 9728, 33071, 33648

// A mapping is which of a primitive's coordinates a texture takes, and how it changes them.
type mapping struct {
	set       int
	transform mgl32.Mat3
}

// A look is a material, and what its primitives' vertices need.
type look struct {
	material       uint16
	color          mgl32.Vec4 // linear
	base, emissive *mapping   // the second goes in LightUV, and is nil if the first serves
}

type lookKey struct {
	material int // −1 for the default
	faceted  bool
}

// layer returns a texture as a layer, or a white one for nil.
func (l *loader) layer(ref *textureRef) (layer scene.Layer, m *mapping, crisp bool) {
	if ref == nil || !record.Has(l.Textures, ref.Index) {
		return scene.NewLayer(), nil, false
	}
	texture, t := l.Textures[ref.Index], ref.Extensions.Transform
	var s sampler
	if index := optional.Or(texture.Sampler, -1); record.Has(l.Samplers, index) {
		s = l.Samplers[index]
	}
	scale := optional.Or(t.Scale, mgl32.Vec2{1, 1})
	m = &mapping{optional.Or(t.TexCoord, ref.TexCoord), mgl32.Translate2D(t.Offset.Elem()).Mul3(mgl32.HomogRotate2D(-t.Rotation)).Mul3(mgl32.Scale2D(scale.Elem()))}
	copies := image.Pt(1+count(s.WrapS == mirroredRepeat), 1+count(s.WrapT == mirroredRepeat))
	m.transform = mgl32.Scale2D(1/float32(copies.X), 1/float32(copies.Y)).Mul3(m.transform)
	layer = scene.NewLayer(l.image(imageKey{optional.Or(cmp.Or(texture.Extensions.WebP.Source, texture.Source), -1), copies}))
	layer.Clamp = [2]bool{s.WrapS == clampToEdge, s.WrapT == clampToEdge}
	return layer, m, s.MagFilter == nearest
}

func count(set bool) int {
	if set {
		return 1
	}
	return 0
}

func (l *loader) look(key lookKey) *look {
	if !record.Has(l.Materials, key.material) || len(l.builder.Materials) >= scene.MaxMaterials-2 {
		key.material = -1
	}
	if l.looks[key] != nil {
		return l.looks[key]
	}
	from := material{Name: "default"}
	from.PBR.BaseColorFactor = &mgl32.Vec4{0.6, 0.6, 0.6, 1} // White would hide its own shading.
	if key.material >= 0 {
		from = l.Materials[key.material]
	}
	k := &look{material: uint16(len(l.builder.Materials))}
	k.color = optional.Or(cmp.Or(from.Extensions.Specular.DiffuseFactor, from.PBR.BaseColorFactor), mgl32.Vec4{1, 1, 1, 1})
	m := scene.Material{Name: from.Name, Style: scene.Style{TwoSided: from.DoubleSided, Faceted: key.faceted, Unlit: from.Extensions.Unlit != nil}}

	var base scene.Layer
	base, k.base, m.Crisp = l.layer(cmp.Or(from.Extensions.Specular.DiffuseTexture, from.PBR.BaseColorTexture))
	base.VertexColor, base.VertexAlpha = scene.Shaded, scene.Multiplied
	switch from.AlphaMode {
	case "BLEND":
		base.Blend, m.Shadowless = scene.Over, true
	case "MASK":
		if cutoff := optional.Or(from.AlphaCutoff, 0.5); cutoff > 0 {
			base.Test, base.Tint[3] = scene.AtLeastHalf, 0.5/cutoff
		}
	}
	layers := []scene.Layer{base}
	if from.EmissiveFactor != (mgl32.Vec3{}) && !m.Unlit {
		glow, own, _ := l.layer(from.EmissiveTexture)
		glow.Blend, glow.Tint = scene.Add, model.SRGB(from.EmissiveFactor.Mul(optional.Or(from.Extensions.Emissive.EmissiveStrength, 1)).Vec4(1))
		if k.base = cmp.Or(k.base, own); own != nil && *own != *k.base {
			glow.Coords, k.emissive = scene.LightmapUV, own
			glow.Mods = []scene.Mod{{Matrix: mgl32.Translate2D(-secondReach, -secondReach).Mul3(mgl32.Scale2D(2*secondReach, 2*secondReach))}}
		}
		layers = append(layers, glow)
	}
	if len(layers) > 1 || base.Blend != scene.Replace || base.Test != scene.AnyAlpha || base.Clamp != [2]bool{} {
		m.Effect = &scene.Effect{Layers: layers}
	} else if len(base.Frames) > 0 {
		m.Texture = base.Frames[0]
	}
	l.looks[key], l.builder.Materials = k, append(l.builder.Materials, m)
	return k
}

// secondReach is the repeats, either side of zero, that LightUV holds of an emissive texture's own coordinates.
const secondReach = 4
