package doom

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// A level is what the three formats have in common, in the file's units.
type level struct {
	name, dialect string
	namespace     string // of UDMF
	vertices      []mgl32.Vec2
	lines         []line
	sides         []side
	sectors       []sector
	things        []thing
}

const noSide = -1

type line struct {
	ends    [2]int // vertices
	sides   [2]int // front, on the right from the first end to the second; and back
	flags   int
	scrolls bool
	special
}

// A line's flags.
const (
	blocking      = 1
	upperUnpegged = 8
	lowerUnpegged = 16
	wrapsMiddle   = 1 << 16 // only in UDMF
)

// The parts of a side.
const (
	upper = iota
	lower
	middle
)

type side struct {
	sector int
	parts  [3]part
}

// A part is a texture, and how it is laid. A flat's offset and scale are before its turn.
type part struct {
	texture       string
	offset, scale mgl32.Vec2
	degrees       float32 // only of a flat
}

func plainPart(texture string, offset mgl32.Vec2) part {
	return part{texture: texture, offset: offset, scale: mgl32.Vec2{1, 1}}
}

func (p *part) absent() bool { return p.texture == "-" || p.texture == "" }

type sector struct {
	floorZ, ceilingZ float32
	floor, ceiling   part
	light, tag       int
	moving           [2]plane // by upper and lower
}

type thing struct {
	at       mgl32.Vec2
	lift     float32 // above the floor
	degrees  float32
	kind, id int
	present  bool // in a single-player game on the hard skill
}

func (l *level) at(in *source.Input, what string, number int) diag.Pos {
	return in.Part(fmt.Sprintf("%s %s %d", l.name, what, number))
}

func readLevel(in *source.Input, w *wad, e levelEntry) (*level, error) {
	data := map[string][]byte{}
	needed := []string{"VERTEXES", "LINEDEFS", "SIDEDEFS", "SECTORS", "THINGS"}
	_, isText := e.lumps["TEXTMAP"]
	if isText {
		needed = []string{"TEXTMAP"}
	}
	for _, name := range needed {
		var err error
		if data[name], err = w.read(e.lumps[name]); err != nil {
			return nil, in.Errorf(e.name+" "+name, "%w", err)
		}
	}
	l := &level{name: e.name}
	if isText {
		return l, l.readText(in, source.Text(data["TEXTMAP"]))
	}
	_, isHexen := e.lumps["BEHAVIOR"]
	l.readBinary(data, isHexen)
	return l, nil
}

func readPoint(r *record.Reader) mgl32.Vec2 { return mgl32.Vec2{float32(r.I16()), float32(r.I16())} }

func (l *level) readBinary(data map[string][]byte, hexen bool) {
	const hardSkill, multiplayerOnly, singlePlayer = 4, 16, 256
	const scrollLeft, hexenScrollLeft = 48, 100
	l.vertices = record.Table(data["VERTEXES"], 4, readPoint)
	l.sides = record.Table(data["SIDEDEFS"], 30, func(r *record.Reader) (s side) {
		offset := readPoint(r)
		for i := range s.parts {
			s.parts[i] = plainPart(lumpName(r), offset)
		}
		s.sector = r.U16()
		return s
	})
	l.sectors = record.Table(data["SECTORS"], 26, func(r *record.Reader) sector {
		s := sector{floorZ: float32(r.I16()), ceilingZ: float32(r.I16()), floor: plainPart(lumpName(r), mgl32.Vec2{}), ceiling: plainPart(lumpName(r), mgl32.Vec2{})}
		s.light, _, s.tag = r.I16(), r.U16(), r.U16()
		return s
	})
	sideNumber := func(r *record.Reader) int { return (r.U16()+1)&0xFFFF - 1 } // 0xFFFF is no side.
	if !hexen {
		l.dialect = "Doom"
		l.lines = record.Table(data["LINEDEFS"], 14, func(r *record.Reader) line {
			ends, flags, kind, tag := [2]int{r.U16(), r.U16()}, r.U16(), r.U16(), r.U16()
			return line{ends, [2]int{sideNumber(r), sideNumber(r)}, flags, kind == scrollLeft, doomSpecial(kind, tag)}
		})
		l.things = record.Table(data["THINGS"], 10, func(r *record.Reader) thing {
			return thing{readPoint(r), 0, float32(r.I16()), r.U16(), 0, r.U16()&(hardSkill|multiplayerOnly) == hardSkill}
		})
		return
	}
	l.dialect = "Hexen"
	l.lines = record.Table(data["LINEDEFS"], 16, func(r *record.Reader) line {
		ends, flags, call := [2]int{r.U16(), r.U16()}, r.U16(), r.Bytes(6)
		return line{ends, [2]int{sideNumber(r), sideNumber(r)}, flags, call[0] == hexenScrollLeft, hexenSpecial(int(call[0]), int(call[1]), int(call[2]))}
	})
	l.things = record.Table(data["THINGS"], 20, func(r *record.Reader) thing {
		id := r.U16()
		return thing{readPoint(r), float32(r.I16()), float32(r.I16()), r.U16(), id, r.U16()&(hardSkill|singlePlayer) == hardSkill|singlePlayer}
	})
}

// mend drops what refers to things that are not there, and gives vertices at one
// place one number. Every index can be trusted afterward.
func (l *level) mend(in *source.Input) {
	first := make(map[mgl32.Vec2]int, len(l.vertices))
	for i, vertex := range l.vertices {
		if _, seen := first[vertex]; !seen {
			first[vertex] = i
		}
	}
	var broken source.Tally
	for i := range l.lines {
		ln := &l.lines[i]
		for j, s := range ln.sides {
			if s != noSide && (!record.Has(l.sides, s) || !record.Has(l.sectors, l.sides[s].sector)) {
				ln.sides[j] = noSide
				broken.Add(l.at(in, "linedef", i))
			}
		}
		if !record.Has(l.vertices, ln.ends[0]) || !record.Has(l.vertices, ln.ends[1]) {
			ln.sides = [2]int{noSide, noSide}
			broken.Add(l.at(in, "linedef", i))
		} else if ln.ends = [2]int{first[l.vertices[ln.ends[0]]], first[l.vertices[ln.ends[1]]]}; ln.ends[0] == ln.ends[1] {
			ln.sides = [2]int{noSide, noSide}
		}
	}
	broken.Warn(in, "it names a vertex, sidedef or sector that is not there, and is left out")
}

// sectorOf returns the number of the sector on one side of a line, or −1.
func (l *level) sectorOf(ln *line, which int) int {
	if ln.sides[which] == noSide {
		return -1
	}
	return l.sides[ln.sides[which]].sector
}
