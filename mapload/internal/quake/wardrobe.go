package quake

import (
	"cmp"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/assets"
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

// A Look is a material, and how faces wear it.
type Look struct {
	Material uint16
	Lit      bool
	texels   image.Point  // that the level gives the texture, or zero for those of
	pixels   *image.NRGBA // its picture
}

// Size returns the texels in one repeat, once the images are decoded.
func (l *Look) Size() mgl32.Vec2 {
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

// A Wardrobe makes the materials that faces ask for. Close it when its images are decoded.
type Wardrobe struct {
	*textureSources
	Materials []scene.Material

	family Family
	world  Entity
	looks  map[lookKey]*Look
}

// NewWardrobe makes an empty wardrobe for a level's world.
func NewWardrobe(in *source.Input, family Family, world Entity, images *Images) *Wardrobe {
	return &Wardrobe{textureSources: newTextureSources(in, family, world, images), family: family, world: world, looks: map[lookKey]*Look{}}
}

func flagsOfName(name string) int {
	name = path.Base(name)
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

// Look returns how a texture's frames are drawn on an entity, or nil if they are
// not. The flags are Quake II's, or zero.
func (w *Wardrobe) Look(frames []Miptex, flags int, e Entity, solid bool) *Look {
	key := lookKey{name: frames[0].Name, flags: flags | flagsOfName(frames[0].Name), opacity: 1}
	if flags&thinFlag != 0 {
		key.opacity = 0.33
	} else if flags&thickFlag != 0 {
		key.opacity = 0.66
	}
	const colorMode, glowMode, addMode = 1, 3, 5 // Half-Life's; 2 is between them, and 4 is a cut-out
	if mode := e.Number("rendermode"); mode >= colorMode && mode <= glowMode || mode == addMode {
		key.opacity, key.adds = mgl32.Clamp(e.Number("renderamt")/255, 0, 1), mode == addMode
	} else if alpha := e.Number("alpha"); alpha > 0 {
		key.opacity = min(alpha, 1)
	}
	if key.flags&(noDrawFlag|skyFlag) == noDrawFlag || key.opacity == 0 {
		return nil
	}
	key.solid = solid && key.flags&warpFlag == 0
	if w.looks[key] == nil && len(w.Materials) < scene.MaxMaterials-1 {
		w.looks[key] = w.make(key, frames)
	}
	return w.looks[key]
}

func (w *Wardrobe) make(key lookKey, frames []Miptex) *Look {
	m := scene.Material{Name: key.name, Passable: !key.solid}
	l := &Look{Material: uint16(len(w.Materials)), texels: image.Pt(64, 64)}
	if key.flags&skyFlag != 0 {
		m.Shadowless = true
		l.pixels, m.Sky, m.Effect = &image.NRGBA{}, true, &scene.Effect{Layers: w.sky(frames[0])}
		w.Materials = append(w.Materials, m)
		return l
	}

	// Liquids have no light of their own, nor has Quake II's glass.
	l.Lit = key.flags&(warpFlag|thinFlag|thickFlag) == 0 && !key.adds
	for i := range frames {
		frames[i] = w.complete(frames[i], w.family)
	}
	u := plainUse
	if key.flags&cutoutFlag != 0 {
		u, m.Cutout = cutoutUse, true
	} else if w.family == FirstFamily && l.Lit && key.opacity == 1 && frames[0].indices != nil {
		u, m.Glows = glowUse, true
	}
	layer := scene.NewLayer()
	for _, frame := range frames {
		layer.Frames = append(layer.Frames, w.picture(frame, u))
	}
	m.Shadowless = !l.Lit || m.Cutout || key.opacity < 1
	m.Texture, m.Unlit, l.pixels, l.texels = layer.Frames[0], !l.Lit, layer.Frames[0], frames[0].size
	if m.Texture == assets.Texture("missing") {
		l.texels = image.Pt(128, 128)
	}
	if w.animate(&layer, key) {
		m.Effect = &scene.Effect{Layers: []scene.Layer{layer}, Lit: true}
	}
	w.Materials = append(w.Materials, m)
	return l
}

// animate gives a layer its motion and blend, and reports whether it has any.
func (w *Wardrobe) animate(layer *scene.Layer, key lookKey) bool {
	layer.FPS = [...]float32{FirstFamily: 5, HalfLifeFamily: 10, SecondFamily: 2}[w.family]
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
func (w *Wardrobe) sky(texture Miptex) []scene.Layer {
	world := w.world
	name := cmp.Or(world["sky"], world["skyname"], world["_sky"], [...]string{HalfLifeFamily: "desert", SecondFamily: "unit1_"}[w.family])
	if box, found := w.images.SkyBox("gfx/env/"+name, "gfx/env/"+name+"_", "env/"+name, "env/"+name+"_"); found {
		return []scene.Layer{box}
	}
	if texture = w.complete(texture, w.family); w.family != FirstFamily || texture.indices == nil {
		return []scene.Layer{PlainSky()}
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
