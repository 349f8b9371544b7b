package q3bsp

import (
	"fmt"
	"image"
	"maps"
	"path"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/internal/shelf"
	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// brighten doubles stored light, as the engine does before its own doubling. Light
// that overflows keeps its hue.
func brighten(rgb []byte) [3]byte {
	if peak := int(max(rgb[0], rgb[1], rgb[2])); peak > 127 {
		return [3]byte{byte(int(rgb[0]) * 255 / peak), byte(int(rgb[1]) * 255 / peak), byte(int(rgb[2]) * 255 / peak)}
	}
	return [3]byte{2 * rgb[0], 2 * rgb[1], 2 * rgb[2]}
}

// lightmaps is the pages that faces use, and their places in one atlas.
type lightmaps struct {
	pages map[int]*page
	size  image.Point
}

type page struct {
	inside []byte       // RGB, or nil for
	beside *image.NRGBA // a picture beside the level
	area   image.Rectangle
}

const pageSide = 128

func (b *bsp) newLightmaps(in *source.Input, images *quake.Images, faces []placedFace) *lightmaps {
	l, tried := &lightmaps{pages: map[int]*page{}}, map[int]bool{}
	for i := range faces {
		number := faces[i].lightmap
		if number < 0 || tried[number] {
			continue
		}
		tried[number] = true
		const pageBytes = 3 * pageSide * pageSide
		p, name := &page{inside: record.Span(b.lumps["lightmaps"], number*pageBytes, pageBytes)}, fmt.Sprintf("lm_%04d.tga", number)
		if p.inside == nil {
			p.beside = images.Want(path.Join("maps", in.Stem(), name), path.Join(in.Stem(), name))
		}
		if p.inside != nil || p.beside != nil {
			l.pages[number] = p
		}
	}
	return l
}

func (l *lightmaps) has(number int) bool { return l.pages[number] != nil }

// atlas joins the pages, once their pictures are decoded. It is nil if there are none.
func (l *lightmaps) atlas() *image.RGBA {
	if len(l.pages) == 0 {
		return nil
	}
	var pages []*page
	var sizes []image.Point
	for _, number := range slices.Sorted(maps.Keys(l.pages)) {
		p, size := l.pages[number], image.Pt(pageSide, pageSide)
		if p.beside != nil {
			size = p.beside.Rect.Size()
		}
		pages, sizes = append(pages, p), append(sizes, size)
	}
	var corners []image.Point
	corners, l.size = shelf.Pack(sizes)
	atlas := image.NewRGBA(image.Rectangle{Max: l.size})
	parallel.For(len(pages), func(i int) {
		p := pages[i]
		p.area = image.Rectangle{Max: sizes[i]}.Add(corners[i])
		stored, step := p.inside, 3
		if p.beside != nil {
			stored, step = p.beside.Pix, 4
		}
		for y := range sizes[i].Y {
			row := atlas.Pix[atlas.PixOffset(p.area.Min.X, p.area.Min.Y+y):]
			for x := range sizes[i].X {
				light := brighten(stored[(y*sizes[i].X+x)*step:])
				row[4*x], row[4*x+1], row[4*x+2], row[4*x+3] = light[0], light[1], light[2], 255
			}
		}
	})
	return atlas
}

// place converts a place on a page to one on the atlas.
func (l *lightmaps) place(number int, u, v float32) scene.LightUV {
	p := l.pages[number]
	if p == nil {
		return scene.LightUV{}
	}
	along := func(share float32, first, length, whole int) float32 {
		return (float32(first) + mgl32.Clamp(share, 0, 1)*float32(length)) / float32(whole)
	}
	return scene.PackLightUV(along(u, p.area.Min.X, p.area.Dx(), l.size.X), along(v, p.area.Min.Y, p.area.Dy(), l.size.Y))
}
