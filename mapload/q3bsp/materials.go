package q3bsp

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// A wardrobe makes the materials that faces ask for.
type wardrobe struct {
	*bsp
	images    *quake.Images
	scripts   map[string]*shader
	hazes     []*scene.Haze
	numbers   map[materialKey]int // −1 for what is not drawn
	materials []scene.Material
}

type materialKey struct {
	shader, fog int
	hasLightmap bool
}

type fog struct {
	shader      string
	brush, side int
}

func newWardrobe(b *bsp, images *quake.Images) *wardrobe {
	fogs := record.Table(b.lumps["fogs"], 72, func(r *record.Reader) fog { return fog{r.Name(64), r.I32(), r.I32()} })
	wanted := map[string]bool{}
	for _, s := range b.shaders {
		wanted[shaderKey(s.name)] = true
	}
	for _, f := range fogs {
		wanted[shaderKey(f.shader)] = true
	}
	w := &wardrobe{bsp: b, images: images, scripts: readScripts(images.Search, wanted), numbers: map[materialKey]int{}}
	for _, f := range fogs {
		w.hazes = append(w.hazes, w.haze(f))
	}
	return w
}

// haze returns nil if the fog's script gives it no colour.
func (w *wardrobe) haze(f fog) *scene.Haze {
	parameters := w.scripts[shaderKey(f.shader)].find("fogparms")
	if parameters == nil {
		return nil
	}
	haze := &scene.Haze{Color: parameters.vector(1), Depth: max(parameters.number(4), 1) * source.GameUnit, Plane: mgl32.Vec4{3: 1}}
	if record.Has(w.brushes, f.brush) && f.side >= 0 { // It has a side that can be seen.
		if side := w.brushes[f.brush].firstSide + f.side; record.Has(w.sides, side) && record.Has(w.planes, w.sides[side]) {
			inward := w.planes[w.sides[side]].Flipped()
			haze.Plane = source.GameDirection(camera.Narrow(inward.Normal)).Vec4(-float32(inward.Distance) * source.GameUnit)
		}
	}
	return haze
}

// find returns a shader's own statement that begins with some words, or nil.
func (s *shader) find(words ...string) statement {
	if s == nil {
		return nil
	}
	for _, candidate := range slices.Backward(s.general) {
		if candidate.word(0) == words[0] && (len(words) == 1 || candidate.word(1) == words[1]) {
			return candidate
		}
	}
	return nil
}

// material returns a face's material, and false if the face is not drawn.
func (w *wardrobe) material(f *face, hasLightmap bool) (uint16, bool) {
	key := materialKey{f.shader, f.fog, hasLightmap}
	number, known := w.numbers[key]
	if !known {
		number = -1
		if m, drawn := w.make(key); drawn && len(w.materials) < scene.MaxMaterials-1 {
			number, w.materials = len(w.materials), append(w.materials, m)
		}
		w.numbers[key] = number
	}
	return uint16(number), number >= 0
}

func (w *wardrobe) picture(name string) *image.NRGBA {
	if found := w.images.Want(name); found != nil {
		return found
	}
	return w.images.StandIn(name)
}

func (w *wardrobe) make(key materialKey) (m scene.Material, drawn bool) {
	ref := w.shaders[key.shader]
	m = scene.Material{Name: ref.name, Passable: true}
	if record.Has(w.hazes, key.fog) {
		m.Haze = w.hazes[key.fog]
	}
	s := w.scripts[shaderKey(ref.name)]
	switch {
	case ref.flags&noDrawFlag != 0 || s.find("surfaceparm", "nodraw") != nil:
		return m, false
	case s == nil:
		m.Texture, m.VertexLit = w.picture(ref.name), !key.hasLightmap
		return m, true
	}

	m.Effect = &scene.Effect{Order: blendedOrder}
	for _, statements := range s.stages {
		st := readStage(statements)
		if !st.mapped || len(m.Effect.Layers) == scene.MaxLayers-1 {
			continue
		}
		if len(m.Effect.Layers) == 0 && st.writesDepth {
			if m.Effect.Order = seeThroughOrder; st.Blend == scene.Over && st.Test == scene.AtLeastHalf {
				st.Blend = scene.Replace // a grating
			}
		}
		m.Effect.Layers = append(m.Effect.Layers, st.layer(w.picture, key.hasLightmap))
	}
	s.applyGeneral(&m)
	if sky := s.find("skyparms"); sky != nil {
		w.makeSky(&m, sky)
	}
	if len(m.Effect.Layers) == 0 {
		return m, false
	}
	simplify(&m)
	return m, true
}

// The engine's sort numbers.
const (
	decalOrder      = 4
	seeThroughOrder = 5
	blendedOrder    = 9
)

func (s *shader) applyGeneral(m *scene.Material) {
	if s.find("polygonoffset") != nil {
		m.Decal, m.Effect.Order = true, decalOrder
	}
	if sort := s.find("sort"); sort != nil {
		named := map[string]int{"portal": 1, "sky": 2, "opaque": 3, "decal": 4, "seethrough": 5, "banner": 6, "underwater": 8, "additive": 10, "nearest": 16}
		m.Effect.Order = cmp.Or(named[sort.word(1)], int(mgl32.Clamp(sort.number(1), 0, 99)))
	}
	if s.find("portal") != nil || s.find("sort", "portal") != nil { // In place of the view through it or in it.
		backing := scene.NewLayer()
		backing.Tint = mgl32.Vec4{0.16, 0.17, 0.2, 1}
		m.Effect.Layers = slices.Insert(m.Effect.Layers, 0, backing)
	}
	cull := s.find("cull").word(1)
	m.TwoSided = cull != "" && cull != "front"
	for _, statement := range s.general {
		if statement.word(0) != "deformvertexes" {
			continue
		}
		var deform scene.Deform
		switch statement.word(1) {
		case "autosprite":
			m.Sprite = scene.FreeSprite
		case "autosprite2":
			m.Sprite = scene.AxialSprite
		case "wave":
			spread := 1 / cmp.Or(statement.number(2), 0.01) / source.GameUnit
			deform = scene.Deform{Wave: *statement.wave(3), Spread: source.GameDirection(mgl32.Vec3{spread, spread, spread})}
		case "move":
			deform = scene.Deform{Wave: *statement.wave(5), Along: source.GameDirection(statement.vector(2))}
		}
		if deform.Base != 0 || deform.Amplitude != 0 {
			deform.Base, deform.Amplitude = deform.Base*source.GameUnit, deform.Amplitude*source.GameUnit
			m.Effect.Deforms = append(m.Effect.Deforms, deform)
		}
	}
}

// makeSky lays the stages, as clouds, over the box.
func (w *wardrobe) makeSky(m *scene.Material, parameters statement) {
	const worldRadius, usualHeight = 4096, 512
	m.Sky, m.Haze, m.Effect.Deforms = true, nil, nil
	for i := range m.Effect.Layers {
		m.Effect.Layers[i].Coords, m.Effect.Layers[i].Height = scene.Dome, cmp.Or(max(parameters.number(2), 0), usualHeight)/worldRadius
	}
	name, clouds := parameters.word(1), m.Effect.Layers
	if name == "-" || name == "" || len(clouds) > 0 && clouds[0].Blend.Hides() && clouds[0].Test == scene.AnyAlpha {
		if len(clouds) == 0 {
			m.Effect.Layers = []scene.Layer{{Blend: scene.Replace}} // black
		}
		return
	}
	box, found := w.images.SkyBox(name + "_")
	if !found {
		w.images.StandIn(name + "_rt")
		box = quake.PlainSky()
	}
	m.Effect.Layers = slices.Insert(clouds, 0, box)
}

// simplify makes a plain material of an effect that is one picture and its light,
// so that it can share a draw call.
func simplify(m *scene.Material) {
	layers := m.Effect.Layers
	if m.Sky || m.Effect.Moves() || len(layers) > 2 || layers[0].Blend != scene.Replace {
		return
	}
	scale, picture, lights, vertexLit := float32(1), -1, 0, false
	for i := range layers {
		l := &layers[i]
		multiplies := i == 0 || l.Test == scene.AnyAlpha && (l.Blend == scene.Multiply || l.Blend == scene.Blend{Under: scene.OwnColor})
		plain := len(l.Mods) == 0 && l.Clamp == [2]bool{} && l.VertexColor != scene.Inverted && l.Tint == mgl32.Vec4{l.Tint[0], l.Tint[0], l.Tint[0], 1}
		switch {
		case !multiplies || !plain || l.Test != scene.AnyAlpha && (l.Test != scene.AtLeastHalf || l.VertexAlpha != scene.Ignored || len(l.Frames) == 0):
			return
		case l.Lightmap && l.VertexColor == scene.Ignored:
			lights++
		case len(l.Frames) == 1 && l.Coords == scene.SurfaceUV && picture < 0:
			picture = i
		case len(l.Frames) > 0 || l.Lightmap:
			return
		}
		if scale *= l.Tint[0]; l.VertexColor == scene.Multiplied {
			lights, vertexLit = lights+1, true
		}
	}
	if picture >= 0 && (lights == 1 && scale == overbright || lights == 0 && scale == 1) {
		m.Texture, m.Effect, m.Cutout = layers[picture].Frames[0], nil, layers[0].Test == scene.AtLeastHalf
		m.VertexLit, m.Unlit = vertexLit, lights == 0
	}
}
