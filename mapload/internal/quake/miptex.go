package quake

import (
	"errors"
	"image"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/internal/textures"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

// A Family is the games that keep their textures in one way.
type Family uint8

// The families.
const (
	FirstFamily Family = iota // Quake
	HalfLifeFamily
	SecondFamily // Quake II
)

// A Miptex is an indexed picture, or only its name and size.
type Miptex struct {
	Name    string // in lower case
	size    image.Point
	indices []byte
	palette *picture.Palette // its own, in Half-Life
}

// ReadMiptex reads a texture of a level or a WAD, whose name takes 16 bytes, or a
// Quake II .wal, whose name takes 32.
func ReadMiptex(data []byte, nameBytes int, ownPalette bool) (t Miptex) {
	r := record.At(data, 0)
	t.Name, t.size = strings.ToLower(r.Name(nameBytes)), image.Pt(r.I32(), r.I32())
	first, _, smallest := r.I32(), r.Bytes(8), r.I32()
	if picture.CheckSize(t.size.X, t.size.Y) != nil {
		return Miptex{Name: t.Name}
	}
	if first > 0 {
		t.indices = record.Span(data, first, t.size.X*t.size.Y)
	}
	if ownPalette && t.indices != nil {
		t.palette, _ = picture.ReadPalette(record.At(data, smallest+t.size.X/8*(t.size.Y/8)+2).Rest)
	}
	return t
}

// textureSources finds pictures: in the level, in WADs, as .wal files, or loose.
type textureSources struct {
	in      *source.Input
	images  *Images
	palette func() *picture.Palette
	wads    func() map[string]func() Miptex
	blobs   []*resource.Blob
}

func newTextureSources(in *source.Input, family Family, world Entity, images *Images) *textureSources {
	s := &textureSources{in: in, images: images}
	s.palette = sync.OnceValue(func() *picture.Palette { return s.findPalette(family) })
	s.wads = sync.OnceValue(func() map[string]func() Miptex { return s.openWADs(world["wad"]) })
	return s
}

// Close closes the WADs.
func (s *textureSources) Close() {
	for _, blob := range s.blobs {
		blob.Close()
	}
}

// openWADs indexes the WAD2 and WAD3 files of the world's wad key, and then of --with.
// The key has paths on the mapper's machine, so only their last parts are tried.
func (s *textureSources) openWADs(key string) map[string]func() Miptex {
	named := map[string]func() Miptex{}
	for name := range strings.SplitSeq(strings.ReplaceAll(key, `\`, "/"), ";") {
		for _, candidate := range []string{path.Base(name), "gfx/" + path.Base(name), name} {
			if fsys, file, found := s.images.Search.Locate(candidate); found && name != "" {
				s.index(named)(resource.OpenRegular(fsys, file))
				break
			}
		}
	}
	for _, name := range s.in.With {
		if strings.EqualFold(filepath.Ext(name), ".wad") {
			s.index(named)(resource.OpenRegular(s.in.Disk(), filepath.ToSlash(name)))
		}
	}
	return named
}

// index returns a function that adds a WAD's textures. Those of a WAD that cannot be read stay missing.
func (s *textureSources) index(named map[string]func() Miptex) func(*resource.Blob, error) {
	return func(blob *resource.Blob, err error) {
		if err != nil {
			return
		}
		s.blobs = append(s.blobs, blob)
		header := record.At(blob.Head(), 0)
		magic, count, offset := header.Name(4), header.I32(), header.I32()
		directory, _ := blob.Part(int64(offset), 32*int64(count))
		for r := record.At(directory, 0); len(r.Rest) > 0 && (magic == "WAD2" || magic == "WAD3"); {
			offset, size, _ := r.I32(), r.I32(), r.Bytes(8)
			named[strings.ToLower(r.Name(16))] = func() Miptex {
				data, _ := blob.Part(int64(offset), int64(size))
				return ReadMiptex(data, 16, magic == "WAD3")
			}
		}
	}
}

// complete finds the pixels of a texture that the level only names.
func (s *textureSources) complete(t Miptex, f Family) Miptex {
	switch {
	case t.indices != nil:
	case f == SecondFamily:
		if data, err := resource.ReadFile(s.images.Search, "textures/"+t.Name+".wal"); err == nil {
			found := ReadMiptex(data, 32, false)
			t.size, t.indices = found.size, found.indices
		}
	case s.wads()[t.Name] != nil:
		found := s.wads()[t.Name]()
		t.size, t.indices, t.palette = found.size, found.indices, found.palette
	}
	return t
}

// A use is what a picture's special colours mean.
type use string

const (
	plainUse  use = ""
	glowUse   use = " (glow)"   // Quake's last 32 colours are fullbright
	cutoutUse use = " (cutout)" // colour 255 is clear
	cloudUse  use = " (clouds)" // the left half, in which colour 0 is clear
	heavenUse use = " (heaven)" // the right half
)

const firstFullbright = 224

// picture returns a texture, which Images.Decode will fill in.
func (s *textureSources) picture(t Miptex, u use) *image.NRGBA {
	if t.indices == nil {
		name := strings.ReplaceAll(t.Name, "*", "#") + ".tga"
		if loose := s.images.Want("textures/"+s.in.Stem()+"/"+name, "textures/"+name, name); loose != nil {
			return loose
		}
		return s.images.StandIn(t.Name)
	}
	if t.palette == nil {
		t.palette = s.palette()
	}
	return s.images.Later(textures.Source{Name: t.Name, Variant: string(u), Pixels: func() int { return len(t.indices) }, Decode: func() (*image.NRGBA, error) {
		palette := *t.palette
		switch u {
		case glowUse:
			for i := firstFullbright; i < len(palette); i++ {
				palette[i].A = 0
			}
		case cutoutUse:
			palette[255].A = 0
		case cloudUse:
			palette[0].A = 0
		}
		pixels := palette.Expand(t.indices, t.size.X, t.size.Y)
		if u == cloudUse || u == heavenUse {
			if t.size.X < 2 {
				return nil, errors.New("a sky must be two pictures side by side")
			}
			if pixels.Rect.Max.X /= 2; u == heavenUse {
				pixels.Pix = pixels.Pix[4*pixels.Rect.Max.X:]
			}
		}
		if u == cutoutUse || u == cloudUse {
			picture.Bleed(pixels)
		}
		return pixels, nil
	}})
}
