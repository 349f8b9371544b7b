// Package mapload opens a map in any of Mapwalk's formats. It needs no GL context.
package mapload

import (
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/resource"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/bake"
)

type (
	// Options are the user's choices. The zero value opens the first level as it is.
	Options = source.Options
	// A Report is what loading found out.
	Report = source.Report
	// A Stage is the time that one part of loading took.
	Stage = source.Stage
)

// A Map is one level of a file, ready to draw and walk.
type Map struct {
	*scene.Level
	Report
}

// Open loads a file, or one of the maps in a folder. Its errors are *diag.Diagnostic.
func Open(name string, options Options) (*Map, error) {
	return OpenFS(resource.Disk{}, filepath.ToSlash(name), options)
}

// OpenFS is Open within a file system, where it also looks for what the map names.
func OpenFS(fsys fs.FS, name string, options Options) (*Map, error) {
	in := source.New(fsys, name, options)
	if info, err := fs.Stat(fsys, name); err == nil && info.IsDir() {
		return openFolder(in)
	}
	var err error
	if in.Data, err = resource.ReadFile(fsys, name); err != nil {
		return nil, diag.InFile(name, err)
	}
	in.Files = append(in.Files, name)
	return load(in)
}

// Read loads a map from a stream, as if it were a file of that name.
func Read(stream io.Reader, name string, options Options) (*Map, error) {
	in := source.New(resource.Disk{}, name, options)
	var err error
	if in.Data, err = resource.ReadAll(stream, 0); err != nil {
		return nil, diag.InFile(name, err)
	}
	return load(in)
}

// Demo loads the built-in level.
func Demo(options Options) (*Map, error) {
	return Read(strings.NewReader(assets.Demo), "demo", options)
}

func load(in *source.Input) (*Map, error) {
	in.Lap("read")
	format, err := identify(in)
	if err != nil {
		return nil, err
	}
	in.Format = format.name
	level, err := format.load(in)
	if err != nil {
		return nil, diag.InFile(in.File, err)
	}
	if level.Lighting != nil {
		bake.Lightmap(level)
		in.Lap("light")
	}
	return &Map{level, in.Report}, nil
}

// openFolder takes the folder's maps as its levels, named by their files.
func openFolder(in *source.Input) (*Map, error) {
	entries, err := fs.ReadDir(in.FS, in.File)
	if err != nil {
		return nil, diag.InFile(in.File, err)
	}
	var files, names []string
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && !strings.HasPrefix(name, ".") && slices.ContainsFunc(formats, claimsName(name)) {
			files = append(files, name)
			if stem := strings.TrimSuffix(name, path.Ext(name)); !slices.Contains(names, stem) {
				name = stem
			}
			names = append(names, name)
		}
	}
	if len(files) == 0 {
		return nil, diag.Errorf(in.At(0, 0), "this folder holds no maps")
	}
	if i := slices.Index(files, in.Level); i >= 0 {
		in.Level = names[i]
	}
	chosen, err := in.ChooseLevel(names)
	if err != nil {
		return nil, err
	}
	in.Level = ""
	m, err := OpenFS(in.FS, path.Join(in.File, files[chosen]), in.Options)
	if err == nil {
		m.Levels, m.LevelName = in.Levels, in.LevelName
	}
	return m, err
}
