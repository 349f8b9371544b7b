package quake

import (
	"image"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/resource"
	"github.com/mapwalk/mapwalk/scene"
)

// Images hands out pictures at once, and decodes them all later, side by side.
// Nothing is decoded that was not asked for.
type Images struct {
	Search *resource.Path
	// BottomUp is passed to picture.DecodeTGA.
	BottomUp bool

	wanted  map[string]*image.NRGBA
	jobs    []job
	missing map[string]bool
}

type job struct {
	name   string
	into   *image.NRGBA
	decode func() (*image.NRGBA, error)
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

// Read decodes a file that Find returned, now.
func (m *Images) Read(file string) (*image.NRGBA, error) {
	data, err := resource.ReadFile(m.Search, file)
	if err != nil {
		return nil, err
	}
	decoded, err := picture.Decode(data)
	if err != nil && strings.EqualFold(path.Ext(file), ".tga") {
		return picture.DecodeTGA(data, m.BottomUp)
	}
	return decoded, err
}

// Later returns a picture that Decode will fill in. It is the same for the same name.
func (m *Images) Later(name string, decode func() (*image.NRGBA, error)) *image.NRGBA {
	key := resource.Fold(name)
	if m.wanted[key] == nil {
		if m.wanted == nil {
			m.wanted = map[string]*image.NRGBA{}
		}
		m.wanted[key] = &image.NRGBA{}
		m.jobs = append(m.jobs, job{name, m.wanted[key], decode})
	}
	return m.wanted[key]
}

// Want is Later for the first of some pictures that there is, or nil.
func (m *Images) Want(names ...string) *image.NRGBA {
	for _, name := range names {
		if file, found := m.Find(name); found {
			return m.Later(file, func() (*image.NRGBA, error) { return m.Read(file) })
		}
	}
	return nil
}

// StandIn records a missing texture, and returns what to draw instead.
func (m *Images) StandIn(name string) *image.NRGBA {
	if m.missing == nil {
		m.missing = map[string]bool{}
	}
	m.missing[name] = true
	return assets.Texture("missing")
}

// Decode fills in the pictures, and warns of those that are missing or broken.
func (m *Images) Decode(in *source.Input) {
	failures := make([]error, len(m.jobs))
	parallel.For(len(m.jobs), func(i int) {
		var decoded *image.NRGBA
		if decoded, failures[i] = m.jobs[i].decode(); failures[i] != nil {
			decoded = assets.Texture("missing")
		}
		*m.jobs[i].into = *decoded
	})
	for i, err := range failures {
		if err != nil {
			in.MissingTextures = append(in.MissingTextures, m.jobs[i].name)
			in.Warnf(in.At(0, 0), "a stand-in is drawn for %w", diag.InFile(m.jobs[i].name, err))
		}
	}
	in.Missing(in.At(0, 0), slices.Sorted(maps.Keys(m.missing)), "name the game's folder or the archive that has them with --with")
	m.jobs, m.missing = nil, nil
}

// SkyBox returns a layer of the six pictures whose names begin with the first
// prefix that has any, or false.
func (m *Images) SkyBox(prefixes ...string) (scene.Layer, bool) {
	for _, prefix := range prefixes {
		var files [6]string
		for i, suffix := range [...]string{"rt", "lf", "bk", "ft", "up", "dn"} { // in the order of scene.Cube
			files[i], _ = m.Find(prefix + suffix + ".tga")
		}
		if files != [6]string{} {
			layer := scene.NewLayer(m.Later(prefix+"*", func() (*image.NRGBA, error) { return m.strip(files) }))
			layer.Coords = scene.Cube
			return layer, true
		}
	}
	return scene.Layer{}, false
}

// strip lays pictures side by side, at the size of the largest. One that is absent is black.
func (m *Images) strip(files [6]string) (*image.NRGBA, error) {
	const largest = 2048
	var faces [6]*image.NRGBA
	var failures [6]error
	parallel.For(len(files), func(i int) {
		if files[i] != "" {
			faces[i], failures[i] = m.Read(files[i])
		}
	})
	side := 1
	for i, face := range faces {
		if failures[i] != nil {
			return nil, failures[i]
		}
		if face != nil {
			side = min(max(side, face.Rect.Dx()), largest)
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
