package doom

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// A mason builds a level's surfaces. Their sources number the linedefs, then the
// sectors, and then the things.
type mason struct {
	*level
	*wardrobe
	drawn, barriers scene.Builder
	sky             uint16
	// skyZ is where every sky ceiling is drawn. With one height for all, and panels
	// of sky above the walls, a low sky hides nothing that stands beyond it.
	skyZ    float32
	heights [][]float32 // of the faces that meet at each vertex, in order
	outline []scene.Vertex
}

// fade is the game's light: 32 steps of brightness, one brighter for each 1/1280 of nearness.
var fade = scene.Fade{Reach: 1280.0 / 32 * source.GameUnit, Most: 23.5 / 32, Least: 1.0 / 32}

// lightColor carries a sector's light in its alpha, as scene.Fade has it.
func lightColor(light int) color.RGBA {
	darkness := (15 - min(max(light>>4, 0), 15)) * 4
	return color.RGBA{255, 255, 255, uint8((64 - darkness) * 255 / 64)}
}

func (m *mason) ceilingOf(s *sector) float32 {
	if isSky(s.ceiling.texture) {
		return m.skyZ
	}
	return s.ceilingZ
}

func (m *mason) survey() {
	m.skyZ = m.sectors[0].ceilingZ
	for i := range m.sectors {
		m.skyZ = max(m.skyZ, m.sectors[i].highestCeiling()+1)
	}
	m.heights = make([][]float32, len(m.vertices))
	for i := range m.lines {
		for which := range 2 {
			if number := m.sectorOf(&m.lines[i], which); number >= 0 {
				s, at := &m.sectors[number], &m.heights[m.lines[i].ends[which]]
				*at = append(*at, s.floorZ, s.ceilingZ)
			}
		}
	}
	for i, heights := range m.heights {
		slices.Sort(heights)
		const most = 64 // Every wall at a vertex has a corner at each of its heights.
		heights = slices.Compact(heights)
		m.heights[i] = heights[:min(len(heights), most)]
	}
}

func (m *mason) buildSector(number int, loops [][]int) {
	s, from := &m.sectors[number], uint32(len(m.lines)+number)
	plane := func(builder *scene.Builder, flat *part, z, up float32) {
		material, size := m.sky, mgl32.Vec2{1, 1}
		if builder == &m.barriers {
			material = 0
		} else if !isSky(flat.texture) {
			material, size = m.material(materialKey{textureKey: textureKey{flat.texture, false}})
		}
		turn := mgl32.Rotate2D(mgl32.DegToRad(flat.degrees))
		outlines := make([][]scene.Vertex, len(loops))
		for i, loop := range loops {
			outlines[i] = make([]scene.Vertex, len(loop))
			for j, vertex := range loop {
				at := turn.Mul2x1(m.vertices[vertex])
				uv := mgl32.Vec2{(at[0] + flat.offset[0]) * flat.scale[0] / size[0], (flat.offset[1] - at[1]) * flat.scale[1] / size[1]}
				outlines[i][j] = scene.Vertex{Position: m.vertices[vertex].Vec3(z), UV: uv, Color: lightColor(s.light)}
			}
			if source.ImportOutline(outlines[i]); up < 0 {
				slices.Reverse(outlines[i])
			}
		}
		builder.AddRegion(material, from, mgl32.Vec3{2: up}, outlines)
	}
	m.drawn.Mover = s.moving[lower].mover
	plane(&m.drawn, &s.floor, s.floorZ, 1)
	if m.drawn.Mover = s.moving[upper].mover; isSky(s.ceiling.texture) {
		m.drawn.Mover, m.barriers.Mover = 0, m.drawn.Mover
		plane(&m.barriers, &s.ceiling, s.ceilingZ, -1)
	}
	plane(&m.drawn, &s.ceiling, m.ceilingOf(s), -1)
	m.drawn.Mover, m.barriers.Mover = 0, 0
}

// A face is one side of a line, as it is seen from its sector.
type face struct {
	*mason
	number      int
	line        *line
	side        *side
	left, right int     // vertices
	near, far   *sector // far is nil for a one-sided line
}

func (m *mason) buildLine(number int) {
	ln := &m.lines[number]
	for which, side := range ln.sides {
		if side == noSide {
			continue
		}
		f := face{m, number, ln, &m.sides[side], ln.ends[which], ln.ends[1-which], &m.sectors[m.sectorOf(ln, which)], nil}
		if far := m.sectorOf(ln, 1-which); far >= 0 {
			f.far = &m.sectors[far]
			f.buildOpening(which == 0)
		} else {
			f.buildSolid()
		}
	}
}

func (f *face) pegged(flag int, unpegged, otherwise float32) float32 {
	if f.line.flags&flag != 0 {
		return unpegged
	}
	return otherwise
}

// buildSolid hangs its texture from the ceiling or, unpegged, stands it on the floor.
func (f *face) buildSolid() {
	near := f.near
	f.wall(middle, near.lowestFloor(), near.highestCeiling(), f.pegged(lowerUnpegged, near.floorZ, near.ceilingZ), &near.floor)
	f.panel(&f.drawn, f.sky, max(near.highestCeiling(), near.floorZ), f.ceilingOf(near), nil)
}

// buildOpening fixes each part to the far sector's plane. Where a plane moves, the
// part runs on behind the near one far enough that no gap can open.
func (f *face) buildOpening(isFront bool) {
	near, far := f.near, f.far
	nearSky, farSky := isSky(near.ceiling.texture), isSky(far.ceiling.texture)
	low, high := max(near.floorZ, far.floorZ), min(near.ceilingZ, far.ceilingZ)

	// A lower texture hangs from the step's top or, unpegged, from the ceiling.
	lowerAnchor, lowerTop := near.ceilingZ, min(far.floorZ, max(f.ceilingOf(near), near.highestCeiling())-min(far.moving[lower].rise, 0))
	if nearSky && farSky {
		lowerAnchor = far.ceilingZ
	}
	f.drawn.Mover = far.moving[lower].mover
	f.wall(lower, near.lowestFloor()-max(far.moving[lower].rise, 0), lowerTop, f.pegged(lowerUnpegged, lowerAnchor, far.floorZ), &far.floor)

	// An upper texture stands on the opening's top or, unpegged, hangs from the ceiling.
	hidden := max(lowerTop+min(far.moving[lower].rise, 0), near.lowestFloor())
	bottom, top := max(far.ceilingZ, hidden-far.moving[upper].rise), near.highestCeiling()
	if f.drawn.Mover, f.barriers.Mover = far.moving[upper].mover, far.moving[upper].mover; nearSky && farSky { // Between two skies there is none.
		f.panel(&f.barriers, 0, bottom, top, nil)
	} else {
		f.wall(upper, bottom, top, f.pegged(upperUnpegged, near.ceilingZ, far.ceilingZ), &far.ceiling)
		if f.drawn.Mover = 0; nearSky {
			f.panel(&f.drawn, f.sky, max(top, bottom), f.skyZ, nil)
		}
	}
	f.drawn.Mover, f.barriers.Mover = 0, 0

	if p := &f.side.parts[middle]; !p.absent() && low < high {
		material, size := f.material(materialKey{textureKey{p.texture, true}, true, f.scrolls()})
		height := size.Y() / mgl32.Abs(p.scale.Y())
		anchor, bottom, top := f.pegged(lowerUnpegged, low+height, high), low, high
		if f.line.flags&wrapsMiddle == 0 { // It is drawn once, and its offset moves it.
			head := anchor + p.offset.Y()/p.scale.Y()
			bottom, top = max(low, head-height), min(high, head)
		}
		f.panel(&f.drawn, material, bottom, top, &laying{p, size, anchor})
	}
	if f.line.flags&blocking != 0 && isFront {
		f.panel(&f.barriers, 0, max(near.lowestFloor(), far.lowestFloor()), min(near.highestCeiling(), far.highestCeiling()), nil)
	}
}

func (f *face) scrolls() bool { return f.line.scrolls && f.left == f.line.ends[0] }

// A laying is a texture on a wall: the edge between two repeats is at the anchor's height.
type laying struct {
	*part
	size   mgl32.Vec2
	anchor float32
}

// wall adds a solid part. Where it has no texture, the game lets a flat flow over it; here it wears that flat.
func (f *face) wall(kind int, bottom, top, anchor float32, flat *part) {
	p := &f.side.parts[kind]
	switch {
	case bottom >= top, f.near == f.far:
	case p.absent() && (isSky(flat.texture) || kind == upper && isSky(f.near.ceiling.texture)):
		f.panel(&f.drawn, f.sky, bottom, top, nil)
	case p.absent():
		material, size := f.material(materialKey{textureKey: textureKey{flat.texture, false}})
		f.panel(&f.drawn, material, bottom, top, &laying{flat, size, anchor})
	default:
		material, size := f.material(materialKey{textureKey{p.texture, true}, false, f.scrolls()})
		f.panel(&f.drawn, material, bottom, top, &laying{p, size, anchor})
	}
}

// panel adds an upright face, with a vertex wherever another meets its sides.
func (f *face) panel(builder *scene.Builder, material uint16, bottom, top float32, texture *laying) {
	if bottom >= top {
		return
	}
	along, light := f.vertices[f.right].Sub(f.vertices[f.left]), f.near.light
	if along.Y() == 0 { // The game shades walls that run with the axes, to show corners.
		light -= 16
	} else if along.X() == 0 {
		light += 16
	}
	outline := f.outline[:0]
	post := func(vertex int, distance float32) {
		add := func(z float32) {
			v := scene.Vertex{Position: f.vertices[vertex].Vec3(z), Color: lightColor(light)}
			if t := texture; t != nil {
				v.UV = mgl32.Vec2{(distance*t.scale[0] + t.offset[0]) / t.size[0], ((t.anchor-z)*t.scale[1] + t.offset[1]) / t.size[1]}
			}
			outline = append(outline, v)
		}
		add(bottom)
		for _, z := range f.heights[vertex] {
			if z > bottom && z < top && builder == &f.drawn {
				add(z)
			}
		}
		add(top)
	}
	post(f.right, along.Len())
	rightCount := len(outline)
	post(f.left, 0)
	slices.Reverse(outline[rightCount:])
	builder.AddPolygon(material, uint32(f.number), source.ImportOutline(outline))
	f.outline = outline
}
