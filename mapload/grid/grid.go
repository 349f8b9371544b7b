// Package grid loads maps made of square cells: text in many dialects, PNG mazes,
// and Mapwalk's own TOML.
//
// Each becomes a sheet of symbols. A legend gives each symbol a tile, and the
// tiles are built into a level.
package grid

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/cells"
	"github.com/mapwalk/mapwalk/mapload/internal/limit"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// Limits on one level.
const (
	maxSide      = cells.MaxSide
	MaxTextBytes = 64 << 20
	maxLines     = 2_000_000
)

var symbolLimit = limit.Limit{Most: 1024, What: "kinds of cell"}

// A line is a line of text, without its end or trailing blanks.
type line struct {
	number int // from 1
	text   string
}

func splitLines(text string, firstNumber int) []line {
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	for text := range strings.Lines(text) {
		lines = append(lines, line{firstNumber + len(lines), strings.TrimRight(text, " \n\u00a0")})
	}
	return lines
}

// A page is one level of a text file.
type page struct {
	title   string
	rows    []line
	split   splitter // nil for a cell to each character
	dialect *dialect // nil if the cells must tell
	header  document // what the file says beside its cells
}

// A layout finds the levels of a text file. It returns none if the file is not laid out its way.
type layout func(in *source.Input, lines []line) []page

var layouts = []layout{movingAIPages, netHackPages, cub3dPages, separatedPages, typedPages}

// LoadText loads a grid of characters or of separated values.
func LoadText(in *source.Input) (*scene.Level, error) {
	text, err := decodeText(in.Data, in.At(0, 0))
	if err != nil {
		return nil, err
	}
	lines := splitLines(text, 1)
	if err := checkBlocks(in, lines); err != nil {
		return nil, err
	}
	var pages []page
	for _, find := range layouts {
		if pages = find(in, lines); len(pages) > 0 {
			break
		}
	}
	if len(pages) == 0 {
		return nil, diag.Errorf(in.At(0, 0), "there is no grid here: expected rows of cells, such as #..#")
	}
	chosen, err := in.ChooseLevel(pageNames(pages))
	if err != nil {
		return nil, err
	}
	p := &pages[chosen]
	s, err := p.read(in)
	if err != nil {
		return nil, err
	}
	return build(in, s, cmp.Or(p.dialect, dialectOf(s)), &p.header)
}

// checkBlocks refuses a block of long lines that has too many cells in any layout, before a layout is looked for.
func checkBlocks(in *source.Input, lines []line) error {
	var size image.Point
	for _, l := range lines {
		if len(l.text) < cells.MaxCells/maxSide { // Only longer rows can make too many.
			size = image.Point{}
			continue
		}
		fewest := utf8.RuneCountInString(l.text)
		for _, separator := range separators {
			if count := strings.Count(l.text, string(separator.mark)); 16*count > len(l.text) {
				fewest = min(fewest, count)
			}
		}
		if size.Y == 0 || fewest < size.X {
			size.X = fewest
		}
		if size.Y++; size.X*size.Y > cells.MaxCells {
			return diag.Errorf(in.At(l.number+1-size.Y, 0), "%w", cells.CheckSize(size))
		}
	}
	return nil
}

func decodeText(data []byte, at diag.Pos) (string, error) {
	if len(data) > MaxTextBytes {
		return "", diag.Errorf(at, "the file is past the limit of %d MiB for a grid", MaxTextBytes>>20)
	}
	text := strings.TrimRight(source.Text(data), "\x1a") // DOS ends a file with this.
	if before, _, found := strings.Cut(text, "\x00"); found {
		at.Line = 1 + strings.Count(before, "\n")
		return "", diag.Errorf(at, "this is not text: it has a zero byte (UTF-16 needs a byte-order mark)")
	}
	if strings.Count(text, "\n") > maxLines {
		return "", diag.Errorf(at, "the file is past the limit of %d lines for a grid", maxLines)
	}
	return text, nil
}

// pageNames names levels by their titles if these tell them apart, and otherwise by number.
func pageNames(pages []page) []string {
	names := make([]string, len(pages))
	for i := range pages {
		names[i] = pages[i].title
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(names)))
	if len(pages) == 1 || len(distinct) < len(pages) || distinct[0] == "" {
		for i := range names {
			names[i] = strconv.Itoa(i + 1)
		}
	}
	return names
}
