// Package diag says what is wrong with a map, and where.
package diag

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"unicode"
)

// A Pos is a place in a file. Zero fields are unknown.
type Pos struct {
	File         string
	Line, Column int    // from 1; columns count characters
	Part         string // in a file that has no lines: "linedef 12"
}

func (p Pos) String() string {
	text := p.File
	if p.Line > 0 {
		text += ":" + strconv.Itoa(p.Line)
		if p.Column > 0 {
			text += ":" + strconv.Itoa(p.Column)
		}
	}
	if p.Part != "" {
		text += ": " + p.Part
	}
	return text
}

// A Diagnostic is an error or a warning.
type Diagnostic struct {
	Pos
	Cause error
}

// Errorf formats a cause as fmt.Errorf does, and gives it a place.
func Errorf(at Pos, format string, args ...any) *Diagnostic {
	return &Diagnostic{at, fmt.Errorf(format, args...)}
}

// InFile gives an error a file, unless it has a place already.
func InFile(file string, err error) *Diagnostic {
	if placed, ok := errors.AsType[*Diagnostic](err); ok {
		return placed
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err // It would name the file twice.
	}
	return &Diagnostic{Pos{File: file}, err}
}

// Error returns one line that is safe to print: "maze.txt:3:7: the cause".
func (d *Diagnostic) Error() string { return Printable(d.String() + ": " + d.Cause.Error()) }

func (d *Diagnostic) Unwrap() error { return d.Cause }

// Printable escapes whatever in a text could act on a terminal.
func Printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}

// List joins names for a message, and counts those past the first few.
func List(names []string) string {
	const shown = 12
	if len(names) > shown+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
