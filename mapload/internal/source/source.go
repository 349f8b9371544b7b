// Package source is the contract between mapload and its formats: what a loader
// is given, and what it reports beside the level.
package source

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mapwalk/mapwalk/mapload/diag"
)

// Options are the user's choices. The zero value opens the first level as it is.
type Options struct {
	With  []string // folders and archives of resources; later ones win
	Level string   // a level's name, or its number from 1

	Walls  string // grids: the cells that are walls, as characters or with commas between
	Invert bool   // grids: swap walls and floors
	Legend string // grids: the path of a legend file to lay over the map's own
}

// A Report is what loading found out.
type Report struct {
	Format          string
	LevelName       string
	Levels          []string
	Warnings        []*diag.Diagnostic
	MissingTextures []string
	Guesses         []string // what the file left open, and how it was taken
	Details         []Detail
	Files           []string // every file that was read
	Stages          []Stage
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
	Data []byte

	lapStart time.Time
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

// Warnf records something that is wrong but does not stop the load.
func (in *Input) Warnf(at diag.Pos, format string, args ...any) {
	in.Warnings = append(in.Warnings, diag.Errorf(at, format, args...))
}

// Guessf records how something that the file leaves open was taken.
func (in *Input) Guessf(format string, args ...any) {
	in.Guesses = append(in.Guesses, fmt.Sprintf(format, args...))
}

// Note records a detail.
func (in *Input) Note(name string, value any) { in.Details = append(in.Details, Detail{name, value}) }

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
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))
}

// Head returns the text at the start of a file, for telling its format.
func Head(data []byte) string { return Text(data[:min(len(data), 16<<10)]) }
