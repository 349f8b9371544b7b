// Package tiled loads the orthogonal maps of the Tiled editor, from XML or JSON.
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload/internal/cells"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

const (
	wallHeight  = 3 // metres
	largestTile = 2048
)

// groundColor shows where no tile does.
var groundColor = color.NRGBA{118, 122, 112, 255}

// A world is a map on its way to being a level.
type world struct {
	*document
	in       *source.Input
	cellSize float32
	sheets   []sheet
	objects  []placedObject
	tilesets *tilesets
	stacks   *stacks

	bounds           image.Rectangle // in the map's own cells
	floors, overhead []int32         // each cell's stack, row by row
	heights          []float32       // of each cell's wall, or zero
	builder          scene.Builder
}

// Load loads a map.
func Load(in *source.Input) (*scene.Level, error) {
	go assets.DaySky()
	w := &world{document: &document{}, in: in, cellSize: float32(cmp.Or(in.Scale, 2))}
	if err := w.read(); err != nil {
		return nil, err
	}
	w.readObjects()
	if err := w.markWalls(); err != nil {
		return nil, err
	}
	in.Lap("parse")
	if err := w.tilesets.queue.Decode(in); err != nil {
		return nil, err
	}
	if err := w.layTiles(); err != nil {
		return nil, err
	}
	plan := w.plan()
	in.Lap("textures")

	w.addSprites()
	if err := tileLimit.Check(w.tilesets.cutPixels); err != nil {
		return nil, err
	}
	w.addGround(plan)
	occlusion := plan.Occlude()
	plan.Mesh(&w.builder, occlusion)
	level := &scene.Level{
		Mesh: w.builder.Build(), Lightmap: occlusion.Lightmap, Sky: assets.DaySky(), Fog: &scene.Fog{Color: assets.Haze, Reach: 1},
		Starts: w.starts(), Body: scene.Human(), Units: scene.Units{MapFromFile: mgl64.Ident3().Mul(float64(w.cellSize))},
		Locate: cells.Locate(w.cellSize),
		// A floor keeps its tiles' own colours.
		Shading: &scene.Shading{ToSun: scene.Daylight().ToSun, Sun: mgl32.Vec3{0.3, 0.3, 0.3}, Sky: mgl32.Vec3{0.8, 0.8, 0.8}, Ground: mgl32.Vec3{0.7, 0.7, 0.7}},
	}
	// The ground plane is no part of the map.
	level.Bounds.Min, level.Bounds.Max = w.corner(image.Point{}).Vec3(0), w.corner(w.bounds.Size()).Vec3(level.Bounds.Max.Z())
	in.Lap("mesh")
	return level, nil
}

// corner returns the north-west corner of a cell, counted from that of the bounds, in map space.
func (w *world) corner(p image.Point) mgl32.Vec2 {
	return mgl32.Vec2{float32(w.bounds.Min.X + p.X), float32(w.bounds.Min.Y + p.Y)}.Mul(w.cellSize)
}

func (w *world) offset(cell image.Point) int {
	return (cell.Y-w.bounds.Min.Y)*w.bounds.Dx() + cell.X - w.bounds.Min.X
}

func (w *world) read() error {
	in := w.in
	if err := decode(in.File, in.Data, w.document); err != nil {
		return err
	}
	switch {
	case w.Orientation == "":
		return errors.New("this is not a Tiled map: it has no orientation")
	case !strings.EqualFold(w.Orientation, "orthogonal"):
		return fmt.Errorf("this map is %s, and only orthogonal ones can be walked", w.Orientation)
	case min(w.TileWidth, w.TileHeight) < 1 || max(w.TileWidth, w.TileHeight) > largestTile:
		return fmt.Errorf("its tiles are %dx%d pixels, and must be 1 to %d a side", w.TileWidth, w.TileHeight, largestTile)
	}
	if _, err := in.ChooseLevel([]string{in.Stem()}); err != nil {
		return err
	}
	w.sheets, w.tilesets = flatten(nil, w.Layers, sheet{opacity: 1}), newTilesets(in, w.document)
	if err := checkSizes(in, w.sheets); err != nil {
		return err
	}
	for i := range w.sheets {
		s := &w.sheets[i]
		if err := s.readTiles(in); err != nil {
			return err
		}
		for _, c := range s.chunks {
			w.bounds = w.bounds.Union(c.Rectangle)
		}
		if s.kind() == "imagelayer" && !s.hidden {
			in.Warnf(in.Part(s.title()), "image layers are not drawn")
		}
	}
	if w.bounds.Empty() {
		w.bounds = image.Rect(0, 0, max(w.Width, 1), max(w.Height, 1))
	}
	return cells.CheckSize(w.bounds.Size())
}

// markWalls gives each cell its height, and asks for the art that will be seen.
func (w *world) markWalls() error {
	w.heights = make([]float32, w.bounds.Dx()*w.bounds.Dy())
	named := strings.Split(strings.ToLower(strings.ReplaceAll(w.in.Walls, ", ", ",")), ",")
	type verdict struct {
		traits
		known bool
	}
	for i := range w.sheets {
		s, verdicts := &w.sheets[i], map[uint32]verdict{}
		s.solid = s.solid || s.role == wallRole || s.role == collisionRole
		if w.in.Walls != "" {
			s.solid = slices.Contains(named, strings.ToLower(s.Name))
		}
		s.each(func(cell image.Point, gid uint32) {
			if !verdicts[gid].known {
				k := w.tilesets.find(gid)
				own := k.traits()
				if w.in.Walls != "" {
					own.solid = slices.Contains(named, strconv.Itoa(int(k.id&idBits)))
				}
				if verdicts[gid] = (verdict{own.or(s.traits), true}); s.shows(k) {
					w.tilesets.want(k)
				}
			}
			if t, height := verdicts[gid], &w.heights[w.offset(cell)]; t.height > 0 || t.solid && s.role != overheadRole {
				*height = max(*height, cmp.Or(t.height, wallHeight))
			}
		})
	}
	covered := 0
	for i := range w.objects {
		if p := &w.objects[i]; p.layer.solid && p.art.set == nil {
			r := p.covers().Intersect(w.bounds)
			if covered += r.Dx() * r.Dy(); covered > cellLimit.Most {
				return w.in.Errorf(p.layer.title(), "%w", cellLimit.Check(covered))
			}
			for cell := range r.Dx() * r.Dy() {
				w.heights[w.offset(r.Min.Add(image.Pt(cell%r.Dx(), cell/r.Dx())))] = cmp.Or(p.layer.height, wallHeight)
			}
		}
	}
	walls := len(slices.DeleteFunc(slices.Clone(w.heights), func(height float32) bool { return height == 0 }))
	w.in.Detail("columns", w.bounds.Dx())
	w.in.Detail("rows", w.bounds.Dy())
	w.in.Detail("walls", walls)
	if walls == 0 {
		w.in.Notef("nothing marks a wall, so the map is flat; --walls names a layer, or tile ids with commas between")
	}
	return nil
}

// shows reports whether a tile on the layer is art.
func (s *sheet) shows(k artKey) bool {
	return !s.hidden && s.role != collisionRole && s.role != startRole && !k.markers
}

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
		Finishes: slices.Repeat([]cells.Finish{{WallRepeat: mgl32.Vec2{w.cellSize, wallHeight}}}, len(w.builder.Materials)),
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
			w.addFlat(raised[w.overhead[i]], plan.Source(p.X, p.Y), w.corner(p), w.corner(p.Add(image.Pt(1, 1))), max(height, wallHeight)+0.05)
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
