// Package info describes a loaded map, for people and for scripts.
package info

import (
	"fmt"
	"io"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/projection"
	"github.com/mapwalk/mapwalk/scene"
)

// A Summary is what `viewer info` reports. Places are in the file's units.
type Summary struct {
	Format          string           `json:"format"`
	Level           string           `json:"level"`
	Levels          []string         `json:"levels"`
	Details         map[string]any   `json:"details"`
	Triangles       int              `json:"triangles"`
	Materials       int              `json:"materials"`
	Bounds          [2]mgl64.Vec3    `json:"bounds"`
	Start           scene.FilePose   `json:"start"`
	Starts          []scene.FilePose `json:"starts"`
	Near            float32          `json:"near"`
	Far             float32          `json:"far"`
	Guesses         []string         `json:"guesses"`
	MissingTextures []string         `json:"missing_textures"`
	Warnings        []string         `json:"warnings"`
	LoadMS          float64          `json:"load_ms"`

	detailOrder []string
}

// Summarize describes a map that is to be seen through a lens.
func Summarize(m *mapload.Map, lens projection.Lens) *Summary {
	lens = lens.WithDefaults()
	s := &Summary{
		Format: m.Format, Level: m.LevelName, Levels: m.Levels, Details: map[string]any{},
		Triangles: m.TriangleCount(), Materials: len(m.Materials), Bounds: m.Units.BoxToFile(m.Bounds),
		Start: m.Units.PoseToFile(m.Starts[0]), Near: lens.Near, Far: lens.Far,
		// Scripts get [] and never null.
		Guesses: append([]string{}, m.Guesses...), MissingTextures: append([]string{}, m.MissingTextures...), Warnings: []string{},
		LoadMS: float64(m.LoadTime().Microseconds()) / 1000,
	}
	for _, start := range m.Starts {
		s.Starts = append(s.Starts, m.Units.PoseToFile(start))
	}
	for _, warning := range m.Warnings {
		s.Warnings = append(s.Warnings, warning.Error())
	}
	for _, detail := range m.Details {
		s.Details[detail.Name], s.detailOrder = detail.Value, append(s.detailOrder, detail.Name)
	}
	return s
}

// WriteText writes the summary as a table.
func (s *Summary) WriteText(w io.Writer) error {
	var table strings.Builder
	row := func(name string, value any) {
		fmt.Fprintf(&table, "%-10s %s\n", name, diag.Printable(fmt.Sprint(value)))
	}
	row("format", s.Format)
	row("level", s.Level)
	if len(s.Levels) > 1 {
		row("levels", fmt.Sprintf("%d: %s", len(s.Levels), diag.List(s.Levels)))
	}
	for _, name := range s.detailOrder {
		row(name, s.Details[name])
	}
	row("triangles", s.Triangles)
	row("materials", s.Materials)
	low, high := s.Bounds[0], s.Bounds[1]
	row("bounds", fmt.Sprintf("%v,%v,%v to %v,%v,%v", low[0], low[1], low[2], high[0], high[1], high[2]))
	row("start", s.Start)
	if len(s.Starts) > 1 {
		row("starts", len(s.Starts))
	}
	row("lens", fmt.Sprintf("near %v m, far %v m", s.Near, s.Far))
	for _, guess := range s.Guesses {
		row("guessed", guess)
	}
	if len(s.MissingTextures) > 0 {
		row("missing", diag.List(s.MissingTextures))
	}
	row("loaded in", fmt.Sprintf("%.0f ms", s.LoadMS))
	_, err := io.WriteString(w, table.String())
	return err
}
