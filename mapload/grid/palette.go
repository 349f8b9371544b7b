package grid

import (
	"cmp"
	"image"
	"io/fs"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/cells"
	"github.com/mapwalk/mapwalk/mapload/internal/optional"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/internal/textures"
	"github.com/mapwalk/mapwalk/scene"
)

// A palette numbers the materials that a level uses, and then loads only those.
type palette struct {
	in       *source.Input
	docs     []*document // the map's header, and the legend over it
	cellSize float32

	numbers  map[paintKey]uint16
	paints   []paint
	finishes []cells.Finish
}

// A paintKey tells materials apart: an image is found from the file that names it.
type paintKey struct{ name, file string }

// A paint is a material whose texture is yet to be loaded.
type paint struct {
	scene.Material
	load    textures.Source
	standIn string // the default texture to use if load fails
	at      diag.Pos
}

// assetSpan is the metres that a default texture covers.
var assetSpan = mgl32.Vec2{2, 2}

// drawn is a picture of our own, which is small.
func drawn(draw func() (*image.NRGBA, error)) textures.Source {
	return textures.Source{Pixels: func() int { return 0 }, Decode: draw}
}

// add returns a material's number, making it on first use.
func (p *palette) add(key paintKey, mix func() (paint, cells.Finish)) uint16 {
	number, ok := p.numbers[key]
	if !ok {
		if p.numbers == nil {
			p.numbers = map[paintKey]uint16{}
		}
		made, finish := mix()
		made.Name, number = key.name, uint16(len(p.paints))
		p.numbers[key], p.paints, p.finishes = number, append(p.paints, made), append(p.finishes, finish)
	}
	return number
}

// named returns the material for a default texture's name, a colour, or an image's path.
func (p *palette) named(name string, at diag.Pos) uint16 {
	tint, isColor := colorIn(name)
	switch lower := strings.ToLower(name); {
	case slices.Contains(assets.TextureNames(), lower):
		cutout := lower == "bars"
		return p.special(lower, lower, scene.Material{Style: scene.Style{Unlit: lower == "lava", Cutout: cutout}, Shadowless: cutout}, nil)
	case isColor:
		return p.special(lower, "plaster", scene.Material{}, &tint)
	}
	return p.image(name, at, "missing")
}

// special returns a material that wears a default texture, tinted if tint is not nil.
func (p *palette) special(name, texture string, material scene.Material, tint *srgb) uint16 {
	return p.add(paintKey{name: name}, func() (paint, cells.Finish) {
		draw := func() (*image.NRGBA, error) { return assets.Texture(texture), nil }
		return paint{Material: material, load: drawn(draw)}, cells.Finish{Color: optional.Or(tint, srgb{255, 255, 255}).rgba(), WallRepeat: assetSpan}
	})
}

// label returns the material of the marker for a symbol.
func (p *palette) label(text string) uint16 {
	return p.add(paintKey{name: "marker " + text}, func() (paint, cells.Finish) {
		short := []rune(diag.Printable(text))
		draw := func() (*image.NRGBA, error) { return assets.Label(string(short[:min(len(short), 6)])), nil }
		return paint{Material: thing, load: drawn(draw)}, cells.Finish{WallRepeat: assetSpan}
	})
}

var thing = scene.Material{Style: scene.Style{Thing: true}, Passable: true, Shadowless: true}

// image returns the material of a picture, which spans one cell and one wall's height.
func (p *palette) image(name string, at diag.Pos, standIn string) uint16 {
	return p.add(paintKey{name, at.File}, func() (paint, cells.Finish) {
		fsys := p.in.FS
		if overlay := p.docs[1]; overlay.fsys != nil && at.File == overlay.places.file {
			fsys = overlay.fsys
		}
		load := drawn(func() (*image.NRGBA, error) { return nil, fs.ErrNotExist })
		if fsys, file, found := p.in.Locate(fsys, at.File, name); found {
			load = textures.File(p.in.Cache, fsys, file, false)
		}
		return paint{load: load, standIn: standIn, at: at}, cells.Finish{WallRepeat: mgl32.Vec2{p.cellSize, cells.WallHeight}}
	})
}

func (p *palette) floor(t *tile) uint16 {
	if tint, ok := colorIn(t.FloorTexture); ok { // Joints show that one is moving.
		return p.special("paving "+tint.String(), "paving", scene.Material{}, &tint)
	}
	return p.named(cmp.Or(t.FloorTexture, "flagstone"), t.at)
}

func colorIn(texture string) (tint srgb, ok bool) {
	ok = strings.HasPrefix(texture, "#") && tint.UnmarshalText([]byte(texture)) == nil
	return tint, ok
}

// walls returns a tile's material for each side toward which one may look.
func (p *palette) walls(t *tile) (materials [4]uint16) {
	header := p.docs[0]
	for side, name := range header.wallImages {
		if name != "" && t.WallTexture == "" {
			materials[side] = p.image(name, header.wallImagesAt[side], guessedTextures[side%2*2])
		} else {
			materials[side] = p.named(cmp.Or(t.WallTexture, "sandstone"), t.at)
		}
	}
	return materials
}

// materials loads the textures.
func (p *palette) materials() ([]scene.Material, error) {
	failures, sources := make([]error, len(p.paints)), make([]textures.Source, len(p.paints))
	for i := range sources {
		sources[i] = p.paints[i].load
	}
	err := textures.DecodeAll(sources, func(i int, decoded *image.NRGBA, err error) {
		if p.paints[i].Texture, failures[i] = decoded, err; err != nil {
			p.paints[i].Texture, p.finishes[i].WallRepeat = assets.Texture(p.paints[i].standIn), assetSpan
		}
	})
	materials := make([]scene.Material, len(p.paints))
	var absent []string
	var firstAbsent diag.Pos
	for i, paint := range p.paints {
		materials[i] = paint.Material
		if failures[i] == nil {
			continue
		}
		if paint.load.Name != "" {
			p.in.Broken(paint.at, paint.Name, paint.load.Name, failures[i])
		} else {
			absent, firstAbsent = append(absent, paint.Name), cmp.Or(firstAbsent, paint.at)
		}
	}
	p.in.Missing(firstAbsent, absent, "their paths start at the file that names them, or at a --with folder")
	return materials, err
}
