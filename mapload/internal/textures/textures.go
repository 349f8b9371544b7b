// Package textures decodes the pictures that a map names, side by side.
package textures

import (
	"image"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload/internal/limit"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

// A Source is a picture that is yet to be decoded.
type Source struct {
	Name    string
	Variant string     // tells apart pictures that are made of one file
	Pixels  func() int // that decoding will allocate
	Decode  func() (*image.NRGBA, error)
}

// File returns a picture's file. BottomUp is for picture.DecodeTGA.
func File(cache *picture.Cache, fsys fs.FS, file string, bottomUp bool) Source {
	mayBeTGA := strings.EqualFold(path.Ext(file), ".tga")
	decode := func(data []byte) (*image.NRGBA, error) {
		decoded, err := picture.Decode(data)
		if err != nil && mayBeTGA {
			return picture.DecodeTGA(data, bottomUp)
		}
		return decoded, err
	}
	return Source{
		Name: file,
		Pixels: func() int {
			stream, err := resource.Stream(fsys, file)
			if err != nil { // Decode will report it.
				return 0
			}
			defer stream.Close()
			return picture.Pixels(stream, mayBeTGA)
		},
		Decode: func() (*image.NRGBA, error) {
			data, err := resource.ReadRegular(fsys, file)
			if err != nil {
				return nil, err
			}
			return cache.Decode(data, strconv.FormatBool(bottomUp), decode)
		},
	}
}

// DecodeAll decodes each source, once it has made sure that they are not too much together.
func DecodeAll(sources []Source, take func(i int, decoded *image.NRGBA, err error)) error {
	var total atomic.Int64
	parallel.For(len(sources), func(i int) { total.Add(int64(sources[i].Pixels())) })
	if err := limit.Pixels.Check(int(total.Load())); err != nil {
		return err
	}
	parallel.For(len(sources), func(i int) {
		decoded, err := sources[i].Decode()
		take(i, decoded, err)
	})
	return nil
}

// A Queue hands out pictures at once, and decodes them all later. Nothing is
// decoded that was not asked for. The zero value is empty.
type Queue struct {
	wanted  map[[2]string]*image.NRGBA
	sources []Source
	missing map[string]bool
}

// Named is Later for the picture that a file names, or StandIn if it is not found.
func (m *Queue) Named(in *source.Input, from, name string) *image.NRGBA {
	fsys, file, found := in.Locate(in.FS, from, name)
	if !found {
		return m.StandIn(name)
	}
	return m.Later(File(in.Cache, fsys, file, false))
}

// Later returns a picture that Decode will fill in. It is the same for the same name and variant.
func (m *Queue) Later(s Source) *image.NRGBA {
	key := [2]string{s.Name, s.Variant}
	if m.wanted[key] == nil {
		if m.wanted == nil {
			m.wanted = map[[2]string]*image.NRGBA{}
		}
		m.wanted[key], m.sources = &image.NRGBA{}, append(m.sources, s)
	}
	return m.wanted[key]
}

// StandIn records a missing texture, and returns what to draw instead.
func (m *Queue) StandIn(name string) *image.NRGBA {
	if m.missing == nil {
		m.missing = map[string]bool{}
	}
	m.missing[name] = true
	return assets.Texture("missing")
}

// Decode fills in the pictures, and warns of those that are missing or broken.
func (m *Queue) Decode(in *source.Input) error {
	failures := make([]error, len(m.sources))
	err := DecodeAll(m.sources, func(i int, decoded *image.NRGBA, err error) {
		if failures[i] = err; err != nil {
			decoded = assets.Texture("missing")
		}
		*m.wanted[[2]string{m.sources[i].Name, m.sources[i].Variant}] = *decoded
	})
	for i, failure := range failures {
		if failure != nil {
			in.Broken(in.At(0, 0), m.sources[i].Name, m.sources[i].Name, failure)
		}
	}
	in.Missing(in.At(0, 0), slices.Sorted(maps.Keys(m.missing)), "name the folder or archive that has them with --with")
	m.sources, m.missing = nil, nil
	return err
}
