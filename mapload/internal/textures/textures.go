// Package textures finds the pictures that a map names, and decodes them side by side.
package textures

import (
	"image"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

// A Queue hands out pictures at once, and decodes them all later. Nothing is
// decoded that was not asked for. The zero value is empty.
type Queue struct {
	wanted  map[string]*image.NRGBA
	jobs    []job
	missing map[string]bool
}

type job struct {
	name   string
	into   *image.NRGBA
	decode func() (*image.NRGBA, error)
}

// Read decodes a picture's file. BottomUp is for picture.DecodeTGA.
func Read(cache *picture.Cache, fsys fs.FS, file string, bottomUp bool) (*image.NRGBA, error) {
	data, err := resource.ReadRegular(fsys, file)
	if err != nil {
		return nil, err
	}
	return cache.Decode(data, strconv.FormatBool(bottomUp), func(data []byte) (*image.NRGBA, error) {
		decoded, err := picture.Decode(data)
		if err != nil && strings.EqualFold(path.Ext(file), ".tga") {
			return picture.DecodeTGA(data, bottomUp)
		}
		return decoded, err
	})
}

// Locate finds a file that another names. It looks from that one's folder, then from
// each --with folder, and then from the folders above. A path on the maker's own
// machine is tried by its last parts.
func Locate(in *source.Input, fsys fs.FS, from, name string) (where fs.FS, file string, found bool) {
	parts := strings.Split(strings.ReplaceAll(name, `\`, "/"), "/")
	for _, keep := range slices.Compact([]int{len(parts), min(len(parts), 2), 1}) {
		name, folder := strings.Join(parts[len(parts)-keep:], "/"), path.Dir(from)
		for up := 0; up < 4 && (up == 0 || keep == len(parts)); up, folder = up+1, path.Join(folder, "..") {
			if file, found = resource.Find(fsys, folder, name); found {
				in.Files = append(in.Files, file)
				return fsys, file, true
			}
			for i := len(in.With) - 1; i >= 0 && up == 0; i-- {
				if file, found = resource.Find(in.Disk(), filepath.ToSlash(in.With[i]), name); found {
					in.Files = append(in.Files, file)
					return in.Disk(), file, true
				}
			}
		}
	}
	in.Files = append(in.Files, path.Join(path.Dir(from), strings.Join(parts, "/"))) // It may yet appear.
	return nil, "", false
}

// Named is Later for the picture that a file names, or StandIn if it is not found.
func (m *Queue) Named(in *source.Input, from, name string) *image.NRGBA {
	fsys, file, found := Locate(in, in.FS, from, name)
	if !found {
		return m.StandIn(name)
	}
	return m.Later(file, func() (*image.NRGBA, error) { return Read(in.Cache, fsys, file, false) })
}

// Later returns a picture that Decode will fill in. It is the same for the same name.
func (m *Queue) Later(name string, decode func() (*image.NRGBA, error)) *image.NRGBA {
	key := name
	if m.wanted[key] == nil {
		if m.wanted == nil {
			m.wanted = map[string]*image.NRGBA{}
		}
		m.wanted[key] = &image.NRGBA{}
		m.jobs = append(m.jobs, job{name, m.wanted[key], decode})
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
func (m *Queue) Decode(in *source.Input) {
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
	in.Missing(in.At(0, 0), slices.Sorted(maps.Keys(m.missing)), "name the folder or archive that has them with --with")
	m.jobs, m.missing = nil, nil
}
