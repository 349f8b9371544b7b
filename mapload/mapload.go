// Package mapload opens a map in any of Mapwalk's formats. It needs no GL context.
package mapload

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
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
	// A Cache keeps what need not be decoded again. The zero value is empty; loads that share one take turns.
	Cache = picture.Cache
	// A Stage is the time that one part of loading took.
	Stage = source.Stage
)

// ErrNotFound marks the warning that lists Report.MissingTextures.
var ErrNotFound = source.ErrNotFound

// A Map is one level of a file, ready to draw and walk.
type Map struct {
	*scene.Level
	Report
	// Light is nil unless the options left the level unlit. It then returns
	// the map again with its light baked, and may run while this one is in use.
	Light func() *Map
}

// Open loads a file, or one of the maps in a folder or an archive. Its errors are *diag.Diagnostic.
func Open(name string, options Options) (*Map, error) {
	return OpenFS(options.Disk(), filepath.ToSlash(name), options)
}

// OpenFS is Open within a file system, where it also looks for what the map names.
func OpenFS(fsys fs.FS, name string, options Options) (*Map, error) {
	in := source.New(fsys, name, options)
	if info, err := fs.Stat(fsys, name); err == nil && info.IsDir() {
		var folder resource.Path
		defer folder.Close()
		if err := folder.Mount(fsys, name); err != nil {
			in.Warnings = append(in.Warnings, diag.InFile(name, err))
		}
		return openContainer(in, &folder)
	}
	blob, err := resource.Open(fsys, name)
	if err != nil {
		return nil, diag.InFile(name, err)
	}
	defer blob.Close()
	return openBlob(in, blob)
}

// Read loads a map from a stream, as if it were a file of that name.
func Read(stream io.Reader, name string, options Options) (*Map, error) {
	in := source.New(options.Disk(), name, options)
	blob, err := resource.Read(stream, name, 0)
	if err != nil {
		return nil, diag.InFile(name, err)
	}
	return openBlob(in, blob)
}

func openBlob(in *source.Input, blob *resource.Blob) (*Map, error) {
	if in.Blob = blob; !resource.IsArchive(blob.Head()) {
		return load(in)
	}
	var archive resource.Path
	if err := archive.MountArchive(blob); err != nil {
		return nil, err
	}
	return openContainer(in, &archive)
}

// Demo loads the built-in level.
func Demo(options Options) (*Map, error) {
	return Read(strings.NewReader(assets.Demo), "demo", options)
}

func load(in *source.Input) (*Map, error) {
	format, err := identify(in)
	if err != nil {
		return nil, err
	}
	for _, name := range in.With {
		if _, err := os.Stat(name); err != nil {
			return nil, diag.InFile(name, err)
		}
	}
	in.Cache.Age()
	in.Format = format.name
	if most := format.mostBytes; most > 0 && in.Blob.Size > most {
		return nil, diag.Errorf(in.At(0, 0), "the file is past the limit of %d MiB for a %s", most>>20, format.name)
	}
	if format.levels == nil {
		if in.Data, err = in.Blob.Part(0, in.Blob.Size); err != nil {
			return nil, diag.InFile(in.File, err)
		}
	}
	in.Lap("read")
	level, err := format.load(in)
	if err != nil {
		return nil, diag.InFile(in.File, err)
	}
	if level.TriangleCount() == 0 {
		return nil, diag.Errorf(in.At(0, 0), "there is nothing to draw in level %s", in.LevelName)
	}
	fitBody(level, &in.Options)
	in.TrimWarnings()
	if len(level.Starts) == 0 && in.Start != nil {
		level.Starts = []camera.Pose{level.Units.PoseToMap(*in.Start)}
	}
	if len(level.Starts) == 0 {
		start, onFoot := findStart(level)
		level.Starts, level.StartsInFlight = []camera.Pose{start}, !onFoot
		in.GuessStartf("the level has no start, so it is %v", level.Units.PoseToFile(level.Starts[0]))
		in.Lap("start")
	}
	if level.Lighting != nil && (level.Lighting.Classic && in.LightLater || in.Hurried) {
		preview := &Map{Level: new(*level), Report: in.Report}
		preview.Shading = scene.Daylight()
		preview.Light = func() *Map { return &Map{Level: bake.Lit(level), Report: in.Report} }
		return preview, nil
	}
	if level.Lighting != nil {
		level = bake.Lit(level)
		in.Lap("light")
	}
	return &Map{Level: level, Report: in.Report}, nil
}
