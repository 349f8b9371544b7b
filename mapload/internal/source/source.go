// Package source is the contract between mapload and its formats: what a loader
// is given, and what it reports beside the level.
package source

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/mapload/resource"
	"github.com/mapwalk/mapwalk/scene"
)

// Options are the user's choices. The zero value opens the first level as it is.
type Options struct {
	// Start, if not nil, saves looking for one in a level that has none.
	Start *scene.FilePose
	With  []string // folders and archives of resources; later ones win
	Level string   // a level's name, or its number from 1

	Scale float64 // metres in one of the file's units; zero for the format's own
	ZUp   bool    // OBJ: up is +z, not +y

	Walls  string // grids: the cells that are walls, as characters or with commas between; Tiled: layers or tile ids
	Invert bool   // grids: swap walls and floors
	Legend string // grids: the path of a legend file to lay over the map's own

	// LightLater leaves light that is slow to bake for Map.Light.
	LightLater bool
	// Hurried leaves all baked light for Map.Light.
	Hurried bool
	// Thorough also looks for faults that do not change what is drawn.
	Thorough bool

	EyeHeight, Speed float64 // of the walker, in metres and m/s; zero for the format's own

	Trail *resource.Trail // if not nil, it is given every path that is looked at, even by a load that fails
	Cache *picture.Cache  // if not nil, it keeps pictures for the next load
}

// Disk returns the disk, for a load with these options.
func (o *Options) Disk() resource.Disk { return resource.Disk{Trail: o.Trail} }

// A Report is what loading found out.
type Report struct {
	Format          string
	LevelName       string
	Levels          []string
	Warnings        []*diag.Diagnostic
	Spots           map[*diag.Diagnostic]*camera.Pose // from which some of the warnings can be seen
	MissingTextures []string
	Guesses         []string // what the file left open, and how it was taken
	Notes           []string // those of the guesses that are worth telling unasked
	Details         []Detail
	StartGuessed    string // the guess that chose the start, if the file has none
	// Sealed says that the level must have no way out to the void, or it will not compile.
	Sealed bool
	Stages []Stage
}

// LoadTime returns the time of all the stages together.
func (r *Report) LoadTime() (total time.Duration) {
	for _, stage := range r.Stages {
		total += stage.Time
	}
	return total
}

// A Detail is a fact that only some formats have, such as a count of walls.
type Detail struct {
	Name  string
	Value any
}

// A Stage is the time that one part of loading took.
type Stage struct {
	Name string
	Time time.Duration
}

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

// SeenFrom gives the last warning its spot.
func (in *Input) SeenFrom(pose camera.Pose) {
	if in.Spots == nil {
		in.Spots = map[*diag.Diagnostic]*camera.Pose{}
	}
	in.Spots[in.Warnings[len(in.Warnings)-1]] = &pose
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

// At returns a place in the file. Zero stands for an unknown line or column.
func (in *Input) At(line, column int) diag.Pos {
	return diag.Pos{File: in.File, Line: line, Column: column}
}

// Part returns a place in a file that has no lines.
func (in *Input) Part(name string) diag.Pos { return diag.Pos{File: in.File, Part: name} }

// Errorf returns an error in a part of the file.
func (in *Input) Errorf(part, format string, args ...any) error {
	return diag.Errorf(in.Part(part), format, args...)
}

// Stem returns the file's name, without its folder or extension.
func (in *Input) Stem() string { return strings.TrimSuffix(path.Base(in.File), path.Ext(in.File)) }

// Warnf records something that is wrong but does not stop the load.
func (in *Input) Warnf(at diag.Pos, format string, args ...any) {
	in.Warnings = append(in.Warnings, diag.Errorf(at, format, args...))
}

// ErrNotFound marks the warning that lists the textures which were not found.
var ErrNotFound = errors.New("stand-ins are drawn for textures that were not found")

// Broken records a texture whose file cannot be used.
func (in *Input) Broken(at diag.Pos, name, file string, cause error) {
	in.MissingTextures = append(in.MissingTextures, name)
	in.Warnf(at, "a stand-in is drawn for %w", diag.InFile(file, cause))
}

// Missing records textures that were not found, with one warning for them all.
func (in *Input) Missing(at diag.Pos, names []string, advice string) {
	if len(names) > 0 {
		in.MissingTextures = append(in.MissingTextures, names...)
		in.Warnf(at, "%w: %s; %s", ErrNotFound, diag.List(names), advice)
	}
}

// A Tally gathers faults of one kind, to give them one warning.
type Tally struct {
	first diag.Pos
	count int
}

// Add counts a fault.
func (t *Tally) Add(at diag.Pos) {
	if t.count++; t.count == 1 {
		t.first = at
	}
}

// Warn gives the warning at the first fault's place, if there was one.
func (t *Tally) Warn(in *Input, cause string) {
	if t.count > 1 {
		cause += fmt.Sprintf(" (and %d more)", t.count-1)
	}
	if t.count > 0 {
		in.Warnf(t.first, "%s", cause)
	}
}

// Notef is Guessf for a choice that the user should hear of unasked.
func (in *Input) Notef(format string, args ...any) {
	in.Guessf(format, args...)
	in.Notes = append(in.Notes, in.Guesses[len(in.Guesses)-1])
}

// Guessf records how something that the file leaves open was taken.
func (in *Input) Guessf(format string, args ...any) {
	in.Guesses = append(in.Guesses, fmt.Sprintf(format, args...))
}

// GuessStartf is Guessf for where to start.
func (in *Input) GuessStartf(format string, args ...any) {
	in.Guessf(format, args...)
	in.StartGuessed = in.Guesses[len(in.Guesses)-1]
}

// TrimWarnings counts those that are too many to read.
func (in *Input) TrimWarnings() {
	const most = 100
	if more := len(in.Warnings) - most; more > 1 {
		in.Warnings = append(in.Warnings[:most], diag.Errorf(in.At(0, 0), "there are %d more warnings", more))
	}
}

// Detail records a detail.
func (in *Input) Detail(name string, value any) { in.Details = append(in.Details, Detail{name, value}) }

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

// Text decodes UTF-8, or UTF-16 with a byte-order mark, and ends every line with \n.
func Text(data []byte) string {
	// The decoders replace what is malformed, and never fail.
	text, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
