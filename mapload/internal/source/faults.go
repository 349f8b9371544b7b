package source

import (
	"errors"
	"fmt"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/diag"
)

// SeenFrom gives the last warning its spot.
func (in *Input) SeenFrom(pose camera.Pose) {
	if in.Spots == nil {
		in.Spots = map[*diag.Diagnostic]*camera.Pose{}
	}
	in.Spots[in.Warnings[len(in.Warnings)-1]] = &pose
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

// TrimWarnings counts those that are too many to read.
func (in *Input) TrimWarnings() {
	const most = 100
	if more := len(in.Warnings) - most; more > 1 {
		in.Warnings = append(in.Warnings[:most], diag.Errorf(in.At(0, 0), "there are %d more warnings", more))
	}
}
