package source

import (
	"fmt"
	"time"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/diag"
)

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

// Detail records a detail.
func (in *Input) Detail(name string, value any) { in.Details = append(in.Details, Detail{name, value}) }
