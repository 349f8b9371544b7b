package grid

import (
	"cmp"
	"image"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/mapload/internal/cells"
	"github.com/mapwalk/mapwalk/mapload/internal/limit"
	"github.com/mapwalk/mapwalk/mapload/internal/optional"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

const roofThickness = 0.5 // metres

// A world is a sheet whose symbols have their meaning, on its way to being a level.
type world struct {
	*sheet
	in       *source.Input
	tiles    []tile // by symbol
	outside  tile   // what lies beyond the sheet
	cellSize float32
	palette  palette
	builder  scene.Builder
	lamps    []scene.Lamp
}

// build makes a level of a sheet.
func build(in *source.Input, s *sheet, d *dialect, header *document) (*scene.Level, error) {
	overlay, err := readLegend(in)
	if err != nil {
		return nil, err
	}
	docs := []*document{header, overlay}
	tiles, err := resolve(in, s, d, docs)
	if err != nil {
		return nil, err
	}
	w := &world{
		sheet: s, in: in, tiles: tiles, palette: palette{in: in, docs: docs},
		outside:  tile{Type: void}.over(overlay.Defaults.over(header.Defaults)),
		cellSize: float32(cmp.Or(in.Scale, optional.Or(cmp.Or(overlay.CellSize, header.CellSize), cells.UsualSize))),
	}
	w.palette.cellSize = w.cellSize
	if d == rogue && slices.ContainsFunc(tiles, func(t tile) bool { return t.Type == wall }) {
		w.wallUpCorners()
	}
	level := &scene.Level{Body: scene.Human(), Units: scene.Units{MapFromFile: mgl64.Ident3().Mul(float64(w.cellSize))}}
	level.Locate = cells.Locate(w.cellSize)
	if level.Starts, err = w.starts(header.arrival); err != nil {
		return nil, err
	}
	if in.Thorough {
		w.warnOfShutRooms(level.Starts)
	}
	in.Detail("dialect", d.name)
	in.Detail("columns", s.Max.X)
	in.Detail("rows", s.Max.Y)
	in.Detail("walls", w.total(func(t *tile) bool { return t.Type == wall }))
	in.Detail("doors", w.total(func(t *tile) bool { return t.Type == door }))
	in.Lap("parse")

	if err := limit.Triangles.Check(w.propTriangles()); err != nil {
		return nil, err
	}
	plan := w.plan()
	w.furnish(plan)
	air := newAir(header, overlay, plan.Outdoors)
	sky := sync.OnceValue(air.sky)
	go sky()
	if w.builder.Materials, err = w.palette.materials(); err != nil {
		return nil, err
	}
	level.Sky, plan.Finishes = sky(), w.palette.finishes
	in.Lap("textures")

	var occlusion *cells.Occlusion
	if air.light(level, w.lamps, w.flat()); level.Lighting == nil {
		occlusion = plan.Occlude()
		level.Lightmap = occlusion.Lightmap
	}
	plan.Mesh(&w.builder, occlusion)
	level.Mesh = w.builder.Build()
	in.Lap("mesh")
	return level, nil
}

func (w *world) tile(p image.Point) *tile {
	if !p.In(w.Rectangle) {
		return &w.outside
	}
	return &w.tiles[w.at(p)]
}

// centre returns the middle of a cell's floor, in map space.
func (w *world) centre(p image.Point) mgl32.Vec3 {
	return mgl32.Vec3{(float32(p.X) + 0.5) * w.cellSize, (float32(p.Y) + 0.5) * w.cellSize, w.tile(p).floorZ()}
}

// total counts the cells whose tile matches.
func (w *world) total(matches func(*tile) bool) (count int) {
	for id, symbol := range w.symbols {
		if matches(&w.tiles[id]) {
			count += symbol.count
		}
	}
	return count
}

// flat reports whether all open cells have the same floor height and the same cover.
func (w *world) flat() bool {
	var model *tile
	return w.total(func(t *tile) bool {
		if t.Type.solid() {
			return false
		}
		model = cmp.Or(model, t)
		return t.floorZ() != model.floorZ() || t.ceilingZ() != model.ceilingZ() || t.underSky() != model.underSky()
	}) == 0
}

// wallUpCorners makes a wall of each door at which two lines meet, as in +--+.
func (w *world) wallUpCorners() {
	corner := uint16(slices.IndexFunc(w.tiles, func(t tile) bool { return t.Type == wall }))
	isWall := func(p image.Point, side cells.Side) bool {
		beside := w.tile(p.Add(step(side))).Type
		return beside == wall || beside == door
	}
	for p, id := range w.all() {
		if w.tiles[id].Type == door && (isWall(p, 0) || isWall(p, 2)) && (isWall(p, 1) || isWall(p, 3)) {
			w.cells[w.offset(p)] = corner
			w.symbols[id].count--
			w.symbols[corner].count++
		}
	}
}

// plan turns tiles into columns. Walls and roofs rise to close the highest room beside them.
func (w *world) plan() *cells.Plan {
	plan := &cells.Plan{
		Width: w.Max.X, Height: w.Max.Y, CellSize: w.cellSize,
		Cells:    make([]uint32, (w.Max.X+2)*(w.Max.Y+2)),
		Columns:  []cells.Column{{Shape: cells.Absent}},
		Outdoors: w.total(func(t *tile) bool { return !t.Type.solid() && t.underSky() }) > 0,
	}
	const closed = -1 << 20
	type variant struct {
		symbol int
		top    float32
	}
	needs := make([]float32, len(w.tiles)) // how high the walls around each tile must be
	for id := range w.tiles {
		switch t := &w.tiles[id]; {
		case t.Type.solid():
			needs[id] = closed
		case t.underSky():
			needs[id] = max(t.ceilingZ(), t.floorZ())
		default:
			needs[id] = t.ceilingZ() + roofThickness
		}
	}
	ids, recent := map[variant]uint32{}, make([]uint32, len(w.tiles)+1)
	for y := -1; y <= w.Max.Y; y++ {
		for x := -1; x <= w.Max.X; x++ {
			p := image.Pt(x, y)
			t, v := w.tile(p), variant{len(w.tiles), closed}
			around := image.Rect(x-1, y-1, x+2, y+2).Intersect(w.Rectangle)
			for row := around.Min.Y; row < around.Max.Y; row++ {
				for _, id := range w.cells[row*w.Max.X:][around.Min.X:around.Max.X] {
					if needs[id] > v.top {
						v.top = needs[id]
					}
				}
			}
			if p.In(w.Rectangle) {
				v.symbol = int(w.at(p))
			} else if v.top == closed {
				continue // The border is needed only where the sheet is open to it.
			}
			if t.Type.solid() {
				v.top = max(v.top, t.ceilingZ())
			}
			if last := recent[v.symbol]; last == 0 || plan.Columns[last].Top.Z != v.top {
				if ids[v] == 0 {
					ids[v], plan.Columns = uint32(len(plan.Columns)), append(plan.Columns, w.column(t, v.top))
				}
				recent[v.symbol] = ids[v]
			}
			plan.Cells[plan.Offset(x, y)] = recent[v.symbol]
		}
	}
	return plan
}

func (w *world) column(t *tile, top float32) cells.Column {
	c := cells.Column{Shape: cells.Solid, Walls: w.palette.walls(t)}
	c.Top = cells.Face{Z: top, Material: c.Walls[0]}
	if t.Type.solid() {
		return c
	}
	c.Shape, c.Floor = cells.Open, cells.Face{Z: t.floorZ(), Material: w.palette.floor(t)}
	if !t.underSky() {
		c.Shape, c.Ceiling = cells.Roofed, cells.Face{Z: t.ceilingZ(), Material: w.palette.named(cmp.Or(t.CeilingTexture, "planks"), t.at)}
	}
	return c
}
