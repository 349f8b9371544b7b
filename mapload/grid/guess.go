package grid

import (
	"slices"
	"strconv"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// guessedTextures tell several kinds of wall apart.
var guessedTextures = []string{"sandstone", "brick", "stone", "planks", "rock", "hedge", "marble"}

// A habit is how a symbol is laid out on its sheet.
type habit struct {
	border  int // cells on the sheet's edge
	grouped int // cells beside another of the same symbol
}

func habits(s *sheet) []habit {
	all := make([]habit, len(s.symbols))
	for p, id := range s.all() {
		if s.onBorder(p) {
			all[id].border++
		}
		for neighbour := range s.beside(p) {
			if s.at(neighbour) == id {
				all[id].grouped++
				break
			}
		}
	}
	return all
}

// guessWalls finds the walls of a sheet on which no symbol is known to be one.
// Walls ring the sheet, come in runs, or are numbers that recur.
func guessWalls(in *source.Input, s *sheet, tiles []tile, docs []*document) {
	var open []int // the symbols that nothing explains
	floors, hasStart := 0, false
	for id, symbol := range s.symbols {
		listed := slices.ContainsFunc(docs, func(d *document) bool { _, ok := d.Legend[symbol.text]; return ok })
		switch t := &tiles[id]; {
		case t.Type == wall:
			return
		case listed:
			floors++
		case t.Type == unknown && symbol.text != "0":
			open = append(open, id)
		default:
			floors, hasStart = floors+symbol.count, hasStart || t.isStart()
		}
	}
	if zero := slices.IndexFunc(s.symbols, func(y symbol) bool { return y.text == "0" }); zero >= 0 {
		tiles[zero] = tile{Type: floor}
		if slices.ContainsFunc(s.symbols, func(y symbol) bool { return y.text == "-1" }) { // Then 0 is the first tile.
			tiles[zero], open = tile{}, append(open, zero)
		}
	}
	habit := habits(s)
	slices.SortStableFunc(open, func(a, b int) int { return habit[b].border - habit[a].border })
	if len(open) > 1 && floors < len(s.cells)/10 { // Nothing is floor either: take the commonest but for the edge.
		id := slices.MaxFunc(open[1:], func(a, b int) int { return s.symbols[a].count - s.symbols[b].count })
		tiles[id].Type = floor
		in.Guessf("%q is floor", s.symbols[id].text)
	}

	var walls []string
	for _, id := range open {
		symbol := s.symbols[id]
		rings := habit[id].border >= s.Max.X+s.Max.Y-2 && habit[id].border > 0
		runs := symbol.count >= 4 && 3*habit[id].grouped >= 2*symbol.count
		numbered := isNumber(symbol.text) && (symbol.count > 1 || len(open) == 1)
		if tiles[id].Type == unknown && (rings || runs || numbered) {
			tiles[id] = tile{Type: wall, WallTexture: guessedTextures[len(walls)%len(guessedTextures)]}
			walls = append(walls, strconv.Quote(symbol.text))
		}
	}
	if len(walls) > 0 {
		in.Guessf("the walls are %s (--walls names others)", diag.List(walls))
	}
	for _, id := range open {
		if player := slices.Index([]string{"1", "2"}, s.symbols[id].text) + 1; player > 0 && tiles[id].Type == unknown && !hasStart {
			tiles[id] = start(player)
			in.Guessf("%q occurs once, so it is a player's start", s.symbols[id].text)
		}
	}
}
