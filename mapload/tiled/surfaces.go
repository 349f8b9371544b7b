package tiled

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload/internal/cells"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/scene"
)

func (w *world) layTiles() error {
	w.stacks = newStacks(w.tilesets.cell)
	w.floors, w.overhead = make([]int32, len(w.heights)), make([]int32, len(w.heights))
	for i := range w.sheets {
		s, canvas := &w.sheets[i], w.floors
		if s.role == overheadRole {
			canvas = w.overhead
		}
		shift := image.Pt(int(math.Round(s.offset[0])), int(math.Round(s.offset[1])))
		s.each(func(cell image.Point, gid uint32) {
			if k := w.tilesets.find(gid); s.shows(k) && w.stacks.check() == nil {
				art, at := w.tilesets.art(k), cell.Sub(w.bounds.Min)
				// A tile that is larger than a cell stands on the cell's lower left corner.
				corner := image.Pt(at.X*w.TileWidth+k.TileOffset.X, (at.Y+1)*w.TileHeight-art.Rect.Dy()+k.TileOffset.Y)
				w.stacks.lay(canvas, w.bounds.Size(), art, corner.Add(shift), uint8(255*s.opacity+0.5))
			}
		})
	}
	return w.stacks.check()
}

func (w *world) add(material scene.Material) uint16 {
	w.builder.Materials = append(w.builder.Materials, material)
	return uint16(len(w.builder.Materials) - 1)
}

// materialsOf makes a material of each stack that a canvas uses, and returns them by stack.
func (w *world) materialsOf(canvas []int32, ground color.NRGBA, model scene.Material) []uint16 {
	materials, used := make([]uint16, len(w.stacks.all)), make([]bool, len(w.stacks.all))
	used[0] = ground.A > 0
	for _, number := range canvas {
		used[number] = used[number] || number > 0
	}
	for number := range materials {
		if used[number] {
			model.Name = fmt.Sprint("cell ", len(w.builder.Materials))
			materials[number] = w.add(model)
		}
	}
	parallel.For(len(materials), func(number int) {
		if used[number] {
			pixels := w.stacks.paint(int32(number), ground)
			if w.builder.Materials[materials[number]].Texture = pixels; model.Cutout {
				picture.Bleed(pixels)
			}
		}
	})
	return materials
}

// plan makes the columns, and adds what is overhead.
func (w *world) plan() *cells.Plan {
	size := w.bounds.Size()
	materials := w.materialsOf(w.floors, groundColor, scene.Material{Style: scene.Style{Crisp: true}})
	plan := &cells.Plan{
		Width: size.X, Height: size.Y, Origin: w.corner(image.Point{}), CellSize: w.cellSize, Outdoors: true,
		Cells: make([]uint32, (size.X+2)*(size.Y+2)), Columns: []cells.Column{{Shape: cells.Open, Floor: cells.Face{Material: materials[0]}}},
		Finishes: slices.Repeat([]cells.Finish{{WallRepeat: mgl32.Vec2{w.cellSize, cells.WallHeight}}}, len(w.builder.Materials)),
	}
	raised := w.materialsOf(w.overhead, color.NRGBA{}, scene.Material{Passable: true, Style: scene.Style{Crisp: true, Cutout: true, TwoSided: true}})
	ids := map[cells.Column]uint32{plan.Columns[0]: 0}
	for i, height := range w.heights {
		m, p := materials[w.floors[i]], image.Pt(i%size.X, i/size.X)
		column := cells.Column{Shape: cells.Open, Floor: cells.Face{Material: m}}
		if height > 0 {
			column = cells.Column{Shape: cells.Solid, Top: cells.Face{Z: height, Material: m}, Walls: [4]uint16{m, m, m, m}}
		}
		id, seen := ids[column]
		if !seen {
			id, plan.Columns = uint32(len(plan.Columns)), append(plan.Columns, column)
			ids[column] = id
		}
		if plan.Cells[plan.Offset(p.X, p.Y)] = id; w.overhead[i] > 0 {
			w.addFlat(raised[w.overhead[i]], plan.Source(p.X, p.Y), w.corner(p), w.corner(p.Add(image.Pt(1, 1))), max(height, cells.WallHeight)+0.05)
		}
	}
	return plan
}

func (w *world) addFlat(material uint16, from uint32, low, high mgl32.Vec2, z float32) {
	w.builder.AddPolygon(material, from, []scene.Vertex{
		{Position: low.Vec3(z)}, {Position: mgl32.Vec3{high[0], low[1], z}, UV: mgl32.Vec2{1, 0}},
		{Position: high.Vec3(z), UV: mgl32.Vec2{1, 1}}, {Position: mgl32.Vec3{low[0], high[1], z}, UV: mgl32.Vec2{0, 1}},
	})
}

// addGround runs the ground on into the fog, in four strips that begin just under the plan's border.
func (w *world) addGround(plan *cells.Plan) {
	const reach, below = 120, -0.01 // metres
	low, high, ground := w.corner(image.Point{}), w.corner(w.bounds.Size()), plan.Columns[0].Floor.Material
	farLow, farHigh := low.Sub(mgl32.Vec2{reach, reach}), high.Add(mgl32.Vec2{reach, reach})
	w.addFlat(ground, 0, farLow, mgl32.Vec2{farHigh[0], low[1]}, below)
	w.addFlat(ground, 0, mgl32.Vec2{farLow[0], high[1]}, farHigh, below)
	w.addFlat(ground, 0, mgl32.Vec2{farLow[0], low[1] - 1}, mgl32.Vec2{low[0], high[1] + 1}, below)
	w.addFlat(ground, 0, mgl32.Vec2{high[0], low[1] - 1}, mgl32.Vec2{farHigh[0], high[1] + 1}, below)
}
