package doom

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/scene"
)

type textureKey struct {
	name   string
	isWall bool
}

func isSky(flat string) bool { return flat == "F_SKY1" || flat == "F_SKY" }

// A texture is a picture, and the map units that it spans.
type texture struct {
	pixels *image.NRGBA
	size   mgl32.Vec2
	holes  bool
}

// textureKeys returns the textures that the level shows. A side's upper and lower
// count even if hidden for now, since a sector may move.
func (l *level) textureKeys() map[textureKey]bool {
	keys := map[textureKey]bool{}
	for i := range l.lines {
		for which, number := range l.lines[i].sides {
			if number == noSide {
				continue
			}
			s := &l.sides[number]
			for kind := range s.parts {
				if p := &s.parts[kind]; !p.absent() && (kind == middle || l.lines[i].sides[1-which] != noSide) {
					keys[textureKey{p.texture, true}] = true
				}
			}
			for _, flat := range [...]*part{&l.sectors[s.sector].floor, &l.sectors[s.sector].ceiling} {
				if !flat.absent() && !isSky(flat.texture) {
					keys[textureKey{flat.texture, false}] = true
				}
			}
		}
	}
	return keys
}

func (l *level) textureNames() (names []string) {
	for key := range l.textureKeys() {
		names = append(names, key.name)
	}
	return names
}

// A wardrobe is a level's textures, and the materials made of them.
type wardrobe struct {
	textures  map[textureKey]texture // only those that were found
	cycles    map[textureKey]cycle
	numbers   map[materialKey]uint16
	materials []scene.Material
	missing   map[string]bool // of those that are shown
}

type materialKey struct {
	textureKey
	seeThrough, scrolls bool
}

// newWardrobe decodes the textures that a level uses, in parallel.
func newWardrobe(g *graphics, l *level) (*wardrobe, error) {
	w := &wardrobe{textures: map[textureKey]texture{}, cycles: g.cycles(), numbers: map[materialKey]uint16{}, missing: map[string]bool{}}
	wanted := l.textureKeys()
	for key := range maps.Clone(wanted) {
		for _, frame := range w.cycles[key].names {
			wanted[textureKey{frame, key.isWall}] = true
		}
	}
	keys := slices.Collect(maps.Keys(wanted))
	if err := g.checkPixels(append(keys, textureKey{skyName(l.name), true}, textureKey{"SKY1", true})); err != nil {
		return nil, err
	}
	decoded := make([]texture, len(keys))
	parallel.For(len(keys), func(i int) { decoded[i] = g.texture(keys[i]) })
	for i, t := range decoded {
		if t.pixels != nil {
			w.textures[keys[i]] = t
		}
	}
	return w, nil
}

// texture takes a flat for a wall, or a wall for a flat, where only that exists, as newer engines do.
func (g *graphics) texture(key textureKey) (t texture) {
	if !key.isWall {
		t.pixels = g.flat(key.name)
	}
	scale := [2]float32{1, 1}
	if t.pixels == nil {
		if t.pixels = g.wall(key.name); t.pixels == nil {
			t.pixels = g.flat(key.name)
		} else if c, ok := g.composites[key.name]; ok {
			scale = c.scale
		}
	}
	if t.pixels != nil {
		t.size = mgl32.Vec2{float32(t.pixels.Rect.Dx()) / scale[0], float32(t.pixels.Rect.Dy()) / scale[1]}
		if t.holes = !t.pixels.Opaque(); t.holes {
			picture.Bleed(t.pixels)
		}
	}
	return t
}

func (w *wardrobe) add(material scene.Material) uint16 {
	if len(w.materials) == scene.MaxMaterials { // Only a level of nonsense names gets here.
		return 0
	}
	w.materials = append(w.materials, material)
	return uint16(len(w.materials) - 1)
}

// material returns a texture's material, and the map units that it spans.
func (w *wardrobe) material(key materialKey) (uint16, mgl32.Vec2) {
	t, found := w.textures[key.textureKey]
	if !found {
		t.size = mgl32.Vec2{128, 128}
	}
	if number, ok := w.numbers[key]; ok {
		return number, t.size
	}
	if !found {
		t = standIn(key)
		w.missing[key.name] = key.name != "-" && key.name != ""
	}
	m := scene.Material{Name: key.name, Texture: t.pixels, Passable: key.seeThrough}
	m.Cutout = key.seeThrough && t.holes
	layer := scene.NewLayer()
	for _, frame := range w.cycles[key.textureKey].names {
		layer.Frames = append(layer.Frames, cmp.Or(w.textures[textureKey{frame, key.isWall}].pixels, t.pixels))
	}
	if layer.FPS = w.cycles[key.textureKey].fps; len(layer.Frames) > 0 || key.scrolls {
		if len(layer.Frames) == 0 {
			layer.Frames = append(layer.Frames, t.pixels)
		}
		if key.scrolls {
			layer.Mods = []scene.Mod{{Scroll: mgl32.Vec2{ticsPerSecond / t.size.X(), 0}}}
		}
		if m.Cutout {
			layer.Test = scene.AtLeastHalf
		}
		m.Effect = &scene.Effect{Layers: []scene.Layer{layer}, Lit: true}
	}
	w.numbers[key] = w.add(m)
	return w.numbers[key], t.size
}

func standIn(key materialKey) texture {
	name := "flagstone"
	if key.seeThrough {
		name = "bars"
	} else if key.isWall {
		name = "missing"
	}
	return texture{assets.Texture(name), mgl32.Vec2{128, 128}, key.seeThrough}
}
