package quake

import (
	"image"
	"path"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/mapload/internal/textures"
	"github.com/mapwalk/mapwalk/mapload/resource"
	"github.com/mapwalk/mapwalk/scene"
)

// Images finds pictures on a search path.
type Images struct {
	Cache *picture.Cache
	textures.Queue
	Search *resource.Path
	// BottomUp is passed to picture.DecodeTGA.
	BottomUp bool
}

var imageExtensions = []string{".tga", ".jpg", ".jpeg", ".png"}

// Find returns the file of a picture, whatever extension is written.
func (m *Images) Find(name string) (string, bool) {
	written := strings.ToLower(path.Ext(name))
	stem := name[:len(name)-len(written)]
	candidates := []string{name}
	if !slices.Contains(imageExtensions, written) {
		candidates = nil
		if len(written) != len(".tif") { // It is part of the name.
			stem = name
		}
	}
	for _, extension := range imageExtensions {
		candidates = append(candidates, stem+extension)
	}
	for _, file := range candidates {
		if _, _, found := m.Search.Locate(file); found {
			return file, true
		}
	}
	return "", false
}

func (m *Images) file(name string) textures.Source {
	s := textures.File(m.Cache, m.Search, name, m.BottomUp)
	s.Name = resource.Fold(name)
	return s
}

// Want is Later for the first of some pictures that there is, or nil.
func (m *Images) Want(names ...string) *image.NRGBA {
	for _, name := range names {
		if file, found := m.Find(name); found {
			return m.Later(m.file(file))
		}
	}
	return nil
}

const largestSky = 2048 // pixels along a face

// SkyBox returns a layer of the six pictures whose names begin with the first
// prefix that has any, or false.
func (m *Images) SkyBox(prefixes ...string) (scene.Layer, bool) {
	for _, prefix := range prefixes {
		var files [6]string
		for i, suffix := range [...]string{"rt", "lf", "bk", "ft", "up", "dn"} { // in the order of scene.Cube
			files[i], _ = m.Find(prefix + suffix + ".tga")
		}
		if files != [6]string{} {
			pixels := func() int {
				largest := largestSky * largestSky
				for _, file := range files {
					largest = max(largest, m.file(file).Pixels())
				}
				return len(files) * largest
			}
			layer := scene.NewLayer(m.Later(textures.Source{Name: prefix + "*", Pixels: pixels, Decode: func() (*image.NRGBA, error) { return m.strip(files) }}))
			layer.Coords = scene.Cube
			return layer, true
		}
	}
	return scene.Layer{}, false
}

// strip lays pictures side by side, at the size of the largest. One that is absent is black.
func (m *Images) strip(files [6]string) (*image.NRGBA, error) {
	var faces [6]*image.NRGBA
	var failures [6]error
	parallel.For(len(files), func(i int) {
		if files[i] != "" {
			faces[i], failures[i] = m.file(files[i]).Decode()
		}
	})
	side := 1
	for i, face := range faces {
		if failures[i] != nil {
			return nil, failures[i]
		}
		if face != nil {
			side = min(max(side, face.Rect.Dx()), largestSky)
		}
	}
	strip := image.NewNRGBA(image.Rect(0, 0, 6*side, side))
	for i, face := range faces {
		if face != nil { // As RGBA for the fast paths; a sky's alpha is not used.
			draw.ApproxBiLinear.Scale((*image.RGBA)(strip), image.Rect(i*side, 0, (i+1)*side, side), (*image.RGBA)(face), face.Rect, draw.Src, nil)
		}
	}
	return strip, nil
}

// PlainSky is the layer of a sky that has no picture.
func PlainSky() scene.Layer {
	layer := scene.NewLayer()
	layer.Tint = [4]float32{0.5, 0.64, 0.82, 1}
	return layer
}
