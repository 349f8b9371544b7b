package q1bsp

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// Quake II's surface flags. The older games say the same with a texture's name.
const (
	skyFlag     = 0x4
	warpFlag    = 0x8
	thinFlag    = 0x10 // a third opaque
	thickFlag   = 0x20 // two thirds
	flowingFlag = 0x40
	noDrawFlag  = 0x80
	cutoutFlag  = 1 << 25
)

// A look is a material, and how faces wear it.
type look struct {
	material uint16
	lit      bool
	texels   image.Point  // that the level gives the texture, or zero for those of
	pixels   *image.NRGBA // its picture
}

func (l *look) size() mgl32.Vec2 {
	size := cmp.Or(l.texels, l.pixels.Rect.Size())
	return mgl32.Vec2{float32(size.X), float32(size.Y)}
}

type lookKey struct {
	name    string
	flags   int
	opacity float32
	adds    bool // to what is behind it
	solid   bool
}

// A wardrobe makes the materials that faces ask for.
type wardrobe struct {
	*bsp
	*textureSources
	textures  []miptex
	named     map[string]int
	looks     map[lookKey]*look
	materials []scene.Material
}

func newWardrobe(in *source.Input, b *bsp, images *quake.Images) *wardrobe {
	w := &wardrobe{bsp: b, textureSources: newTextureSources(in, b, images), looks: map[lookKey]*look{}, named: map[string]int{}}
	if b.family == quake2 {
		for _, t := range b.texinfos {
			w.textures = append(w.textures, miptex{name: strings.ToLower(t.name)})
		}
		return w
	}
	lump := b.lumps["textures"]
	for i, offset := range record.Table(record.Span(lump, 4, 4*record.At(lump, 0).I32()), 4, (*record.Reader).I32) {
		t := readMiptex(record.At(lump, offset).Rest, 16, b.family == halfLife) // One that is absent keeps its slot.
		t.name = cmp.Or(t.name, "texture "+strconv.Itoa(i))
		w.textures, w.named[t.name] = append(w.textures, t), i
	}
	return w
}

func flagsOfName(name string) int {
	switch {
	case strings.HasPrefix(name, "sky"):
		return skyFlag
	case strings.HasPrefix(name, "*"), strings.HasPrefix(name, "!"):
		return warpFlag
	case strings.HasPrefix(name, "{"):
		return cutoutFlag
	case slices.Contains([]string{"clip", "skip", "hint", "hintskip", "trigger", "aaatrigger", "null", "origin"}, name):
		return noDrawFlag
	}
	return 0
}

// look returns how a face is drawn, or nil if it is not.
func (w *wardrobe) look(t *texinfo, p quake.Placement) *look {
	texture := miptex{name: "texture " + strconv.Itoa(t.texture)}
	if record.Has(w.textures, t.texture) {
		texture = w.textures[t.texture]
	}
	key := lookKey{name: texture.name, flags: t.flags | flagsOfName(texture.name), opacity: 1}
	switch {
	case t.flags&thinFlag != 0:
		key.opacity = 0.33
	case t.flags&thickFlag != 0:
		key.opacity = 0.66
	}
	const colorMode, glowMode, addMode = 1, 3, 5 // Half-Life's; 2 is between them, and 4 is a cut-out
	if mode := p.Number("rendermode"); mode >= colorMode && mode <= glowMode || mode == addMode {
		key.opacity, key.adds = mgl32.Clamp(p.Number("renderamt")/255, 0, 1), mode == addMode
	} else if alpha := p.Number("alpha"); alpha > 0 && p.Model > 0 {
		key.opacity = min(alpha, 1)
	}
	if key.flags&(noDrawFlag|skyFlag) == noDrawFlag || key.opacity == 0 {
		return nil
	}
	// Faces stop the walker too, in case the level has no hull; Quake II has its brushes.
	key.solid = w.family != quake2 && key.flags&warpFlag == 0 && p.Solid()
	if w.looks[key] == nil && len(w.materials) < scene.MaxMaterials-1 {
		w.looks[key] = w.make(key, w.frames(t, texture))
	}
	return w.looks[key]
}

// frames returns a texture's animation: by a chain of texinfos, or by names from +0 to +9.
func (w *wardrobe) frames(t *texinfo, first miptex) []miptex {
	const mostFrames = 32
	frames := []miptex{first}
	if w.family == quake2 {
		for next := t.next; next > 0 && next < len(w.texinfos) && next != t.texture && len(frames) < mostFrames; next = w.texinfos[next].next {
			frames = append(frames, w.textures[next])
		}
	} else if len(first.name) > 2 && first.name[0] == '+' && first.name[1] >= '0' && first.name[1] <= '9' {
		for step := 1; step < 10; step++ {
			if i, ok := w.named["+"+strconv.Itoa((int(first.name[1]-'0')+step)%10)+first.name[2:]]; ok {
				frames = append(frames, w.textures[i])
			}
		}
	}
	return frames
}

func (w *wardrobe) make(key lookKey, frames []miptex) *look {
	m := scene.Material{Name: key.name, Passable: !key.solid}
	l := &look{material: uint16(len(w.materials)), texels: image.Pt(64, 64)}
	if key.flags&skyFlag != 0 {
		l.pixels, m.Sky, m.Effect = &image.NRGBA{}, true, &scene.Effect{Layers: w.sky(frames[0])}
		w.materials = append(w.materials, m)
		return l
	}

	// Liquids have no light of their own, nor has Quake II's glass.
	l.lit = key.flags&(warpFlag|thinFlag|thickFlag) == 0 && !key.adds
	for i := range frames {
		frames[i] = w.complete(frames[i], w.family)
	}
	u := plainUse
	if key.flags&cutoutFlag != 0 {
		u, m.Cutout = cutoutUse, true
	} else if w.family == quake1 && l.lit && key.opacity == 1 && frames[0].indices != nil {
		u, m.Glows = glowUse, true
	}
	layer := scene.NewLayer()
	for _, frame := range frames {
		layer.Frames = append(layer.Frames, w.picture(frame, u))
	}
	m.Texture, m.Unlit, l.pixels, l.texels = layer.Frames[0], !l.lit, layer.Frames[0], frames[0].size
	if m.Texture == assets.Texture("missing") {
		l.texels = image.Pt(128, 128)
	}
	if w.animate(&layer, key) {
		m.Effect = &scene.Effect{Layers: []scene.Layer{layer}, Lit: true}
	}
	w.materials = append(w.materials, m)
	return l
}

// animate gives a layer its motion and blend, and reports whether it has any.
func (w *wardrobe) animate(layer *scene.Layer, key lookKey) bool {
	layer.FPS = [...]float32{quake1: 5, halfLife: 10, quake2: 2}[w.family]
	if key.flags&warpFlag != 0 {
		layer.Ripple = scene.Ripple{Wave: scene.Wave{Amplitude: 0.06, Frequency: 0.16}, PerPixel: true}
	}
	if key.flags&flowingFlag != 0 {
		layer.Mods = []scene.Mod{{Scroll: mgl32.Vec2{-0.5, 0}}}
	}
	if key.flags&cutoutFlag != 0 {
		layer.Test = scene.AboveZero
	}
	if layer.Tint[3] = key.opacity; key.adds {
		layer.Blend = scene.Blend{Own: scene.OwnAlpha, Under: scene.One}
	} else if key.opacity < 1 {
		layer.Blend = scene.Over
	} else if layer.Test != scene.AnyAlpha {
		layer.Test = scene.AtLeastHalf
	}
	return len(layer.Frames) > 1 || key.flags&(warpFlag|flowingFlag) != 0 || layer.Blend != scene.Replace
}

// sky returns the box that the world names or, in Quake, the texture's two drifting halves.
func (w *wardrobe) sky(texture miptex) []scene.Layer {
	world := w.entities[0]
	name := cmp.Or(world["sky"], world["skyname"], world["_sky"], [...]string{halfLife: "desert", quake2: "unit1_"}[w.family])
	if box, found := w.images.SkyBox("gfx/env/"+name, "gfx/env/"+name+"_", "env/"+name, "env/"+name+"_"); found {
		return []scene.Layer{box}
	}
	if texture = w.complete(texture, w.family); w.family != quake1 || texture.indices == nil {
		return []scene.Layer{quake.PlainSky()}
	}
	layers := []scene.Layer{scene.NewLayer(w.picture(texture, heavenUse)), scene.NewLayer(w.picture(texture, cloudUse))}
	layers[1].Blend = scene.Over
	for i := range layers {
		const repeats = 6 * 63.0 / 128 // from the zenith to the horizon
		drift := float32(i+1) / 16
		layers[i].Coords, layers[i].Mods = scene.Canopy, []scene.Mod{{Matrix: mgl32.Scale2D(repeats, repeats), Scroll: mgl32.Vec2{drift, drift}}}
	}
	return layers
}
