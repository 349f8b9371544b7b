package grid

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// mostStartMarks is how often a dialect's start mark may occur and still be one.
const mostStartMarks = 8

// resolve gives each symbol of a sheet its tile: from the dialect, then the
// guesses or the options, and then each document in turn.
func resolve(in *source.Input, s *sheet, d *dialect, docs []*document) ([]tile, error) {
	tiles := make([]tile, len(s.symbols))
	for id, symbol := range s.symbols {
		t, ok := d.legend[symbol.text]
		if !ok && d.foldCase {
			t = d.legend[strings.ToUpper(symbol.text)]
		}
		if t.isStart() && symbol.count > mostStartMarks {
			in.Guessf("%q occurs %d times, so it is no start", symbol.text, symbol.count)
			t = tile{}
		}
		tiles[id] = t
	}
	switch {
	case in.Walls != "":
		chooseWalls(in, s, tiles)
	case d.guesses:
		guessWalls(in, s, tiles, docs)
	}
	if in.Invert {
		invert(tiles)
	}

	base := d.base
	for _, doc := range docs {
		base = doc.Defaults.over(base)
	}
	entries := legend{}
	for _, doc := range docs {
		for symbol, t := range doc.Legend {
			like := t.Like
			t = t.over(entries[symbol])
			t.Like = like
			entries[symbol] = t
		}
	}
	for id, symbol := range s.symbols {
		entry, listed, err := entries.follow(symbol.text, d.legend)
		if err != nil {
			return nil, err
		}
		if listed && entry.Type == unknown && tiles[id].Type == unknown {
			entry.Type = floor
		}
		tiles[id] = entry.over(tiles[id].over(base))
		if t := &tiles[id]; !t.Type.solid() && t.ceilingZ() <= t.floorZ() && !t.underSky() && symbol.count > 0 {
			in.Warnf(t.at, "the ceiling of %q is not above its floor, so it is a wall", symbol.text)
			t.Type = wall
		}
	}
	return tiles, markUnknown(in, s, tiles, d)
}

// follow returns a symbol's entry, with what it inherits through "like".
func (l legend) follow(symbol string, builtIn legend) (t tile, listed bool, err error) {
	t, listed = l[symbol]
	for like, steps := t.Like, 0; like != ""; steps++ {
		model, ok := l[like]
		if !ok {
			model, ok = builtIn[like]
		}
		if !ok {
			return t, listed, diag.Errorf(t.at, "%q is like %q, which is not in the legend", symbol, like)
		}
		if steps == len(l) {
			return t, listed, diag.Errorf(t.at, "%q is like itself, by way of %q", symbol, like)
		}
		t, like = t.over(model), model.Like
	}
	return t, listed, nil
}

// chooseWalls makes walls of the symbols that --walls names, and of no others.
func chooseWalls(in *source.Input, s *sheet, tiles []tile) {
	named := strings.Split(in.Walls, ",")
	if len(named) == 1 || slices.Contains(named, "") {
		named = append(named, strings.Split(in.Walls, "")...)
	}
	found := false
	for id, symbol := range s.symbols {
		switch {
		case slices.Contains(named, symbol.text):
			tiles[id], found = tile{Type: wall, WallTexture: tiles[id].WallTexture}, true
		case tiles[id].Type == wall || tiles[id].Type == unknown && symbol.text == "0":
			tiles[id] = tile{Type: floor}
		}
	}
	if !found {
		in.Warnf(in.At(0, 0), "no cell is one of the walls %q", in.Walls)
	}
}

func invert(tiles []tile) {
	for id, t := range tiles {
		if t.Type == wall {
			tiles[id] = tile{Type: floor}
		} else if t.Type == floor && !t.isStart() {
			tiles[id] = tile{Type: wall}
		}
	}
}

// markUnknown makes markers of the symbols that nothing explained, with one warning.
func markUnknown(in *source.Input, s *sheet, tiles []tile, d *dialect) error {
	var names []string
	var first diag.Pos
	strange, filled := 0, len(s.cells)-s.symbols[0].count
	for id, symbol := range s.symbols {
		if tiles[id].Type != unknown {
			continue
		}
		if len(names) == 0 {
			first = symbol.first
		}
		tiles[id].Type, strange, names = marker, strange+symbol.count, append(names, strconv.Quote(symbol.text))
	}
	switch {
	case len(names) == 0:
	case d.guesses && len(names) > 8 && 2*strange > filled:
		return diag.Errorf(first, "this does not look like a grid: most cells are unknown (%s); if it is one, explain them with --legend", diag.List(names))
	case len(names) == 1:
		in.Warnf(first, "unknown cell %s is drawn as floor with a marker; a legend or --walls can say what it is", names[0])
	default:
		in.Warnf(first, "unknown cells %s are drawn as floor with markers; a legend or --walls can say what they are", diag.List(names))
	}
	return nil
}
