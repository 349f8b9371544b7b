package doom

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"math"
	"sync"

	"github.com/mapwalk/mapwalk/mapload/internal/limit"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
)

// longestSide bounds a patch or a composed texture, whose header could otherwise claim gigabytes.
const longestSide = 4096

// A patch is a picture, and the point in it by which a sprite is placed.
type patch struct {
	*image.NRGBA // nil if it is missing or broken
	origin       image.Point
}

// graphics decodes a library's pictures, for several goroutines at once.
type graphics struct {
	*library
	palette *picture.Palette // nil if there is none
	patches sync.Map         // of func() patch, by name
}

// decodePatch reads a PNG or other common picture, or Doom's own columns of posts.
func (g *graphics) decodePatch(data []byte) patch {
	if pixels, err := picture.Decode(data); err == nil {
		p := patch{pixels, image.Pt(pixels.Rect.Dx()/2, pixels.Rect.Dy())}
		if _, grab, ok := bytes.Cut(data[:min(len(data), 2048)], []byte("\x00\x00\x00\x08grAb")); ok && len(grab) >= 8 {
			p.origin = image.Pt(int(int32(binary.BigEndian.Uint32(grab))), int(int32(binary.BigEndian.Uint32(grab[4:]))))
		}
		return p
	}
	header := record.At(data, 0)
	width, height, origin := header.I16(), header.I16(), image.Pt(header.I16(), header.I16())
	if g.palette == nil || min(width, height) < 1 || max(width, height) > longestSide || len(header.Rest) < 4*width {
		return patch{}
	}
	pixels := image.NewNRGBA(image.Rect(0, 0, width, height))
	for x := range width {
		column := record.At(data, header.I32())
		for top, posts := -1, 0; top < height && posts < 2*height+2; posts++ {
			start := column.U8()
			if start == 0xFF {
				break
			}
			if start <= top { // In a tall patch, a post that does not go further down counts from the last.
				start += top
			}
			count := column.U8()
			post := column.Bytes(count + 2) // with a spare byte at each end
			if column.Short {
				return patch{}
			}
			for i, index := range post[1:][:max(min(count, height-start), 0)] {
				g.palette.Set(pixels, (start+i)*pixels.Stride+4*x, index)
			}
			top = start
		}
	}
	return patch{pixels, origin}
}

func (g *graphics) patchLump(name string) []byte {
	for _, space := range [...]namespace{patches, general, sprites, wholeTextures} {
		if data := g.read(space, name); data != nil {
			return data
		}
	}
	return nil
}

// pixelsOf returns how many a patch or a flat would decode to, at most.
func pixelsOf(data []byte) int {
	if pixels := picture.Pixels(bytes.NewReader(data), false); pixels > 0 {
		return pixels
	}
	header := record.At(data, 0)
	if width, height := header.I16(), header.I16(); min(width, height) > 0 && max(width, height) <= longestSide && len(data) > 4*width {
		return max(width*height, len(data))
	}
	return len(data)
}

// checkPixels counts the pixels that some textures take to make, with each use of a patch, before any is decoded.
func (g *graphics) checkPixels(keys []textureKey) error {
	total, patches := 0, map[string]int{}
	for _, key := range keys {
		c := g.composites[key.name]
		total += pixelsOf(g.read(flats, key.name)) + pixelsOf(g.read(wholeTextures, key.name)) + min(max(c.width*c.height, 0), longestSide*longestSide)
		for _, placed := range c.patches {
			if _, known := patches[placed.name]; !known {
				patches[placed.name] = pixelsOf(g.patchLump(placed.name))
			}
			total += patches[placed.name]
		}
		if err := limit.Pixels.Check(total); err != nil {
			return err
		}
	}
	return nil
}

func (g *graphics) patch(name string) patch {
	shared, _ := g.patches.LoadOrStore(name, sync.OnceValue(func() patch { return g.decodePatch(g.patchLump(name)) }))
	if decode, ok := shared.(func() patch); ok {
		return decode()
	}
	return patch{}
}

// wall returns a new picture of a wall texture, or nil. A bad patch is skipped.
func (g *graphics) wall(name string) *image.NRGBA {
	if data := g.read(wholeTextures, name); data != nil {
		return g.decodePatch(data).NRGBA
	}
	c, ok := g.composites[name]
	if !ok || min(c.width, c.height) < 1 || max(c.width, c.height) > longestSide {
		return nil
	}
	var whole *image.NRGBA
	for _, placed := range c.patches {
		p := g.patch(placed.name)
		if p.NRGBA == nil {
			continue
		}
		if whole == nil {
			whole = image.NewNRGBA(image.Rect(0, 0, c.width, c.height))
		}
		// As RGBA, for the fast path. Doom's pixels are solid or clear, and then the two are the same.
		draw.Draw((*image.RGBA)(whole), p.Rect.Add(image.Pt(placed.x, placed.y)), (*image.RGBA)(p.NRGBA), image.Point{}, draw.Over)
	}
	return whole
}

// flat returns a new picture of a flat, or nil.
func (g *graphics) flat(name string) *image.NRGBA {
	data := g.read(flats, name)
	if pixels, err := picture.Decode(data); err == nil {
		return pixels
	}
	if g.palette == nil {
		return nil
	}
	side := 64 // Heretic and Hexen have some with rows to spare.
	if root := int(math.Sqrt(float64(len(data)))); root*root == len(data) {
		side = root
	}
	return g.palette.Expand(data, side, side)
}
