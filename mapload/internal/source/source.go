// Package source is the contract between mapload and its formats: what a loader
// is given, and what it reports beside the level.
package source

import (
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

// An Input is one map being loaded.
type Input struct {
	Options
	Report
	FS   fs.FS  // where the file and what it names are
	File string // its path there
	Blob *resource.Blob
	Data []byte // all of it, unless the format reads it in parts
	// Container is the folder or archive that the user named, if the file is one of its maps.
	Container *Container

	lapStart time.Time
}

// A Container is a folder or an archive of maps.
type Container struct {
	*resource.Path
	FS   fs.FS // where it is
	Name string
}

// Beside returns the folder that the map is in or, if it is packed, that its archive is in.
func (in *Input) Beside() (fs.FS, string) {
	if in.Container != nil && in.Container.Packed() {
		return in.Container.FS, path.Dir(in.Container.Name)
	}
	if in.Container != nil {
		return in.Container.FS, in.Container.Name
	}
	return in.FS, path.Dir(in.File)
}

// New starts the clock on a load.
func New(fsys fs.FS, file string, options Options) *Input {
	return &Input{Options: options, FS: fsys, File: file, lapStart: time.Now()}
}

// Lap adds the time since the last lap to a stage.
func (in *Input) Lap(stage string) {
	i := slices.IndexFunc(in.Stages, func(s Stage) bool { return s.Name == stage })
	if i < 0 {
		i, in.Stages = len(in.Stages), append(in.Stages, Stage{Name: stage})
	}
	now := time.Now()
	in.Stages[i].Time += now.Sub(in.lapStart)
	in.lapStart = now
}

// Stem returns the file's name, without its folder or extension.
func (in *Input) Stem() string { return strings.TrimSuffix(path.Base(in.File), path.Ext(in.File)) }

// ChooseLevel records the names of a file's levels, and returns the index of the
// one that was asked for. A name outranks a number.
func (in *Input) ChooseLevel(names []string) (int, error) {
	chosen := 0
	if in.Level != "" {
		if chosen = slices.Index(names, in.Level); chosen < 0 {
			chosen = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, in.Level) })
		}
		if number, err := strconv.Atoi(in.Level); chosen < 0 && err == nil {
			chosen = number - 1
		}
	}
	if chosen < 0 || chosen >= len(names) {
		return 0, diag.Errorf(in.At(0, 0), "there is no level %q; the levels are %s", in.Level, strings.Join(names, ", "))
	}
	in.Levels, in.LevelName = names, names[chosen]
	return chosen, nil
}
