package cells

import (
	"image"
	"math"
	"slices"
)

// longestRun bounds a merged face, in cells, so that it can still be culled.
const longestRun = 16

// A quad is a merged face between lattice points. A wall runs from (x0, y0), at
// the right hand of one who looks at it, to (x1, y1). A level face has them as
// opposite corners.
type quad struct {
	x0, y0, x1, y1 int16
	z0, z1         float32
	material       uint16
	kind           quadKind
}

type quadKind uint8

// Kinds 0 to 3 are walls, by the Side toward which one looks to see them.
const (
	floorQuad quadKind = 4 + iota
	ceilingQuad
	topQuad
)

type span struct{ low, high float32 }

const endless = math.MaxFloat32

// spans returns the heights at which a column is open, and those at which it is solid.
func (p *Plan) spans(c *Column, base float32) (open, solid [2]span) {
	top := c.Top.Z
	if !p.Outdoors {
		top = endless
	}
	switch c.Shape {
	case Absent:
		if p.Outdoors {
			open[1] = span{base, endless}
		}
	case Open:
		open[0], solid[0] = span{c.Floor.Z, endless}, span{-endless, c.Floor.Z}
	case Roofed:
		open = [2]span{{c.Floor.Z, c.Ceiling.Z}, {top, endless}}
		solid = [2]span{{-endless, c.Floor.Z}, {c.Ceiling.Z, top}}
	case Solid:
		open[1], solid[0] = span{top, endless}, span{-endless, top}
	}
	return open, solid
}

// A panel is a piece of wall one cell wide. The zero value is no wall.
type panel struct {
	span
	material uint16
}

// A mesher finds the faces of a plan, one band of rows at a time.
type mesher struct {
	*Plan
	open, solid [][2]span // of each column, and last of what lies beyond the border
	layers      []layer
}

// A layer is one kind of horizontal face.
type layer struct {
	kind     quadKind
	faces    []Face   // from 1
	numberOf []uint32 // each column's face, or zero
}

// newMesher prepares a plan. With throughWalls, the commonest floor and ceiling run
// on inside solid columns, where they merge into a few large slabs.
func newMesher(p *Plan, throughWalls bool) *mesher {
	m, base := &mesher{Plan: p}, float32(endless)
	for i := range p.Columns {
		if c := &p.Columns[i]; c.hasFloor() {
			base = min(base, c.Floor.Z)
		}
	}
	for _, c := range append(slices.Clone(p.Columns), Column{Shape: Absent}) {
		open, solid := p.spans(&c, base)
		m.open, m.solid = append(m.open, open), append(m.solid, solid)
	}
	var common Column
	if throughWalls {
		common = p.commonestRoom()
	}
	room := func(c *Column) *Column {
		if c.Shape == Solid {
			return &common
		}
		return c
	}
	m.addLayer(floorQuad, func(c *Column) (Face, bool) { return room(c).Floor, room(c).hasFloor() })
	m.addLayer(ceilingQuad, func(c *Column) (Face, bool) { return room(c).Ceiling, room(c).Shape == Roofed })
	m.addLayer(topQuad, func(c *Column) (Face, bool) { return c.Top, p.Outdoors && (c.Shape == Solid || c.Shape == Roofed) })
	return m
}

func (m *mesher) addLayer(kind quadKind, faceOf func(*Column) (Face, bool)) {
	l, numbers := layer{kind, []Face{{}}, make([]uint32, len(m.Columns))}, map[Face]uint32{}
	for i := range m.Columns {
		if face, ok := faceOf(&m.Columns[i]); ok {
			if numbers[face] == 0 {
				numbers[face], l.faces = uint32(len(l.faces)), append(l.faces, face)
			}
			l.numberOf[i] = numbers[face]
		}
	}
	if len(numbers) > 0 {
		m.layers = append(m.layers, l)
	}
}

// quads returns the faces of the cells in a rectangle.
func (m *mesher) quads(band image.Rectangle) []quad {
	quads := make([]quad, 0, band.Dx()*band.Dy()*2/3) // enough for a maze
	for look := range Side(4) {
		quads = m.walls(quads, band, look)
	}
	for i := range m.layers {
		quads = m.levelFaces(quads, band, &m.layers[i])
	}
	return quads
}

// panels returns the wall where the open part of one column meets the solid part of another.
func (m *mesher) panels(from, to uint32, look Side) (panels [4]panel) {
	for i := range panels {
		a, b := m.open[from][i/2], m.solid[to][i%2]
		if both := (span{max(a.low, b.low), min(a.high, b.high)}); both.low < both.high {
			panels[i] = panel{both, m.Columns[to].Walls[look]}
		}
	}
	return panels
}

// walls appends the walls that are seen by looking one way, merged into runs.
func (m *mesher) walls(quads []quad, band image.Rectangle, look Side) []quad {
	dx, dy := look.Step()
	lines, stride := m.Height, 1 // Runs lie across the line of sight.
	if dx != 0 {
		lines, stride, band = m.Width, m.Width+2, image.Rect(band.Min.Y, band.Min.X, band.Max.Y, band.Max.X)
	}
	beyond, toViewer := uint32(len(m.Columns)), m.Offset(-dx, -dy)-m.Offset(0, 0)
	var known [64]struct { // the panels of pairs of columns met lately
		pair   uint64
		panels [4]panel
	}
	for line := band.Min.Y; line < band.Max.Y; line++ {
		at := m.Offset(band.Min.X, line)
		if dx != 0 {
			at = m.Offset(line, band.Min.X)
		}
		outermost := line-dx-dy < -1 || line-dx-dy > lines
		var run [4]panel
		start, lastPair := band.Min.X, uint64(0)
		for along := start; along <= band.Max.X; along, at = along+1, at+stride {
			from, to := beyond, beyond
			if along < band.Max.X {
				if to = m.Cells[at]; !outermost {
					from = m.Cells[at+toViewer]
				}
			}
			pair := uint64(from+1)<<32 | uint64(to)
			if pair == lastPair && along-start < longestRun {
				continue
			}
			k := &known[(from*8+to)%uint32(len(known))]
			if lastPair = pair; k.pair != pair {
				k.pair, k.panels = pair, m.panels(from, to, look)
			}
			if k.panels == run && along-start < longestRun {
				continue
			}
			for _, p := range &run {
				if p.low < p.high {
					quads = append(quads, wallQuad(look, line, start, along, p))
				}
			}
			run, start = k.panels, along
		}
	}
	return quads
}

// wallQuad is the near side of the cells from start up to end of a row or column.
func wallQuad(look Side, line, start, end int, p panel) quad {
	dx, dy := look.Step()
	if dx+dy < 0 {
		line++
	}
	if dx-dy > 0 {
		start, end = end, start
	}
	q := quad{int16(start), int16(line), int16(end), int16(line), p.low, p.high, p.material, quadKind(look)}
	if dx != 0 {
		q.x0, q.y0, q.x1, q.y1 = q.y0, q.x0, q.y1, q.x1
	}
	return q
}

// levelFaces appends one layer's faces, merged greedily into rectangles.
func (m *mesher) levelFaces(quads []quad, band image.Rectangle, l *layer) []quad {
	first := m.Offset(band.Min.X, band.Min.Y)
	needed := make([]uint32, m.Offset(band.Max.X, band.Max.Y-1)-first) // the face that each cell still lacks
	for i := range needed {
		needed[i] = l.numberOf[m.Cells[first+i]]
	}
	from := func(x, y int) []uint32 { return needed[m.Offset(x, y)-first:][:min(longestRun, band.Max.X-x)] }
	for y := band.Min.Y; y < band.Max.Y; y++ {
		for x := band.Min.X; x < band.Max.X; x++ {
			number := from(x, y)[0]
			if number == 0 {
				continue
			}
			width, height := leading(from(x, y), number), 0
			for ; height < min(longestRun, band.Max.Y-y) && leading(from(x, y+height)[:width], number) == width; height++ {
				clear(from(x, y+height)[:width])
			}
			face := l.faces[number]
			quads = append(quads, quad{int16(x), int16(y), int16(x + width), int16(y + height), face.Z, face.Z, face.Material, l.kind})
		}
	}
	return quads
}

// leading counts how many of the first numbers are the one given.
func leading(numbers []uint32, number uint32) (count int) {
	for count < len(numbers) && numbers[count] == number {
		count++
	}
	return count
}

func (p *Plan) commonestRoom() (common Column) {
	counts, most := make([]int, len(p.Columns)), 0
	for _, id := range p.Cells {
		counts[id]++
	}
	for id, column := range p.Columns {
		if column.hasFloor() && counts[id] > most {
			common, most = column, counts[id]
		}
	}
	return common
}
