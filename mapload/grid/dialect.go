package grid

import (
	"maps"
	"strings"
)

// A dialect is what a family of files means by its symbols.
type dialect struct {
	name     string
	legend   legend
	base     tile // what every cell is, unless the legend says otherwise
	foldCase bool
	guesses  bool // it may name no wall, and then the walls are guessed
}

type legend map[string]tile

// with returns a copy in which each of the characters is the tile.
func (l legend) with(characters string, t tile) legend {
	extended := legend{}
	maps.Copy(extended, l)
	for character := range strings.SplitSeq(characters, "") {
		extended[character] = t
	}
	return extended
}

// and is with for a symbol of several characters.
func (l legend) and(word string, t tile) legend {
	l[word] = t
	return l
}

func start(rank int) tile { return tile{Type: floor, Start: new(true), rank: rank} }

func startFacing(degrees bearing) tile { return tile{Type: floor, Start: new(true), Facing: &degrees} }

func floorOf(texture string) tile { return tile{Type: floor, FloorTexture: texture} }

const (
	blocks   = "#█▓■⬛"
	boxLines = "─│┌┐└┘├┤┬┴┼═║╔╗╚╝╠╣╦╩╬━┃┏┓┗┛┣┫┳┻╋╭╮╰╯╴╵╶╷"
	lines    = "-|" + boxLines
)

var (
	outdoors = tile{Sky: new(true)}
	rock     = tile{Type: void, WallTexture: "rock"}

	typed = legend{}.with(blocks+boxLines, tile{Type: wall}).with(" .·⬜", tile{Type: floor}).with("+", tile{Type: door}).
		with("@", start(1)).with("P", start(2)).with("S", start(3))
	dungeon = legend{}.with(lines, tile{Type: wall}).with(" ", rock).with(".·", tile{Type: floor}).
		with("#▒░", floorOf("earth")).with("+", tile{Type: door}).with("@", start(1))

	plain     = &dialect{name: "plain", legend: typed, base: outdoors, guesses: true}
	separated = &dialect{
		name: "separated", base: outdoors, guesses: true, foldCase: true,
		legend: typed.with("0", tile{Type: floor}).and("-1", tile{Type: floor}).
			and("WALL", tile{Type: wall}).and("FLOOR", tile{Type: floor}).and("DOOR", tile{Type: door}).and("START", start(1)),
	}
	lineArt = &dialect{name: "line art", legend: typed.with("+-|", tile{Type: wall}), base: outdoors}
	sokoban = &dialect{
		name: "Sokoban", base: outdoors,
		legend: legend{}.with("#", tile{Type: wall, WallTexture: "brick"}).with(" -_", tile{Type: floor}).
			with(".", floorOf("tiles")).with("$", tile{Type: crate}).with("*", tile{Type: crate, FloorTexture: "tiles"}).
			with("@", start(1)).with("+", start(1).over(floorOf("tiles"))),
	}
	rogue   = &dialect{name: "Rogue", legend: dungeon.with("<>%", tile{Type: marker}), base: outdoors}
	netHack = &dialect{
		name: "NetHack", base: outdoors,
		legend: dungeon.with("S", tile{Type: door}).with("H", floorOf("earth")).with("ABC", tile{Type: floor}).with("x", rock).
			with("}PW", floorOf("water")).with("L", floorOf("lava")).with("I", floorOf("ice")).
			with("T", tile{Type: wall, WallTexture: "hedge"}).with("F", tile{Type: bars}).with(`{\K`, tile{Type: marker}),
	}
	movingAI = &dialect{
		name: "Moving AI", base: outdoors, foldCase: true,
		legend: legend{}.with(" .G", tile{Type: floor}).with("@O", tile{Type: wall}).with("T", tile{Type: wall, WallTexture: "hedge"}).
			with("S", floorOf("earth")).with("W", floorOf("water")),
	}
	cub3d = &dialect{
		name: "cub3d", foldCase: true,
		legend: legend{}.with("1", tile{Type: wall}).with(" ", tile{Type: void}).with("0", tile{Type: floor}).with("D", tile{Type: door}).
			with("N", startFacing(0)).with("E", startFacing(90)).with("S", startFacing(180)).with("W", startFacing(270)),
	}
	mapwalk = &dialect{name: "Mapwalk", legend: typed.with(" ", tile{Type: void})}
)

// toldByCells are the dialects that no header announces. The first that fits is taken.
var toldByCells = []struct {
	*dialect
	fits func(*sheet) bool
}{
	{rogue, func(s *sheet) bool { return s.count(".·") > 0 && linesEnclose(s, ".·") }},
	{lineArt, func(s *sheet) bool { return s.count("-|") > s.count(blocks+boxLines) && linesEnclose(s, blank) }},
	{sokoban, func(s *sheet) bool {
		// In a roguelike, $ is gold and floors outnumber it by far.
		boxes, goals := s.count("$*"), s.count(".*+")
		return boxes > 0 && s.count("#") > 0 && goals <= boxes+1 && boxes <= goals+1 && s.count("# -_.$*@+") == len(s.cells)
	}},
}

func dialectOf(s *sheet) *dialect {
	for _, candidate := range toldByCells {
		if candidate.fits(s) {
			return candidate.dialect
		}
	}
	return plain
}

// linesEnclose reports whether the floor borders on more lines than blocks.
func linesEnclose(s *sheet, floors string) bool {
	if s.count("|│║┃") == 0 || s.count("-─═━") == 0 {
		return false
	}
	isFloor, vote := make([]bool, len(s.symbols)), make([]int, len(s.symbols))
	for id, symbol := range s.symbols {
		isFloor[id] = strings.Contains(floors, symbol.text)
		if strings.Contains(lines, symbol.text) {
			vote[id] = 1
		} else if strings.Contains(blocks, symbol.text) {
			vote[id] = -1
		}
	}
	total := 0
	for p, id := range s.all() {
		if isFloor[id] {
			for neighbour := range s.beside(p) {
				total += vote[s.at(neighbour)]
			}
		}
	}
	return total > 0
}
