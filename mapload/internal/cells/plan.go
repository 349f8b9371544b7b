// Package cells meshes a plan of square columns into a closed surface: faces that
// cannot be seen are left out, coplanar ones are merged, and no edge has a crack.
package cells

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/scene"
)

// What a map gets unless it asks for other sizes, in metres.
const (
	UsualSize  = 2
	WallHeight = 3
)

// Limits on a plan.
const (
	MaxSide  = 8000
	MaxCells = 2050 * 2050
)

// CheckSize refuses a plan that is past the limits.
func CheckSize(size image.Point) error {
	if max(size.X, size.Y) > MaxSide || size.X*size.Y > MaxCells {
		return fmt.Errorf("the grid is past the limit of %d cells a side or %d in all", MaxSide, MaxCells)
	}
	return nil
}

// A Shape is where a column is solid.
type Shape uint8

// The shapes.
const (
	Absent Shape = iota // nowhere; a walker beside it can fall out of the level
	Open                // below Floor
	Roofed              // below Floor, and from Ceiling to Top
	Solid               // below Top
)

// A Side is a compass direction: north, east, south, west.
type Side uint8

// Step returns the offset to the neighbouring cell on this side.
func (s Side) Step() (dx, dy int) { return [...]int{0, 1, 0, -1}[s], [...]int{-1, 0, 1, 0}[s] }

// A Face is a horizontal surface of a column.
type Face struct {
	Z        float32 // metres
	Material uint16
}

// A Column is what stands on a cell.
type Column struct {
	Shape               Shape
	Floor, Ceiling, Top Face
	Walls               [4]uint16 // the material seen by one who looks toward each Side
}

// A Plan is a rectangle of cells, with a border one cell wide around it. The
// border is at −1, Width and Height.
type Plan struct {
	Width, Height int
	Origin        mgl32.Vec2 // where the corner of cell (0, 0) is, in metres
	CellSize      float32    // metres
	Cells         []uint32   // indices into Columns, at Offset
	Columns       []Column
	Finishes      []Finish // one for each material
	// Outdoors adds the tops and outer walls, which only a level with a sky shows.
	Outdoors bool
}

// Offset returns the index of a cell in Cells.
func (p *Plan) Offset(x, y int) int { return (y+1)*(p.Width+2) + x + 1 }

func (p *Plan) column(x, y int) *Column { return &p.Columns[p.Cells[p.Offset(x, y)]] }

// Source numbers a cell for scene.Surface.Source: row times width, plus column.
func (p *Plan) Source(x, y int) uint32 {
	return uint32(min(max(y, 0), p.Height-1)*p.Width + min(max(x, 0), p.Width-1))
}

// Locate finds a point's cell by its position, since one face spans many.
func Locate(cellSize float32) func(uint32, mgl32.Vec3) scene.Place {
	return func(_ uint32, point mgl32.Vec3) scene.Place {
		cell := func(metres float32) int { return int(math.Floor(float64(metres / cellSize))) }
		return scene.Place{Kind: "cell", Numbers: [2]int{cell(point[0]), cell(point[1])}, Count: 2}
	}
}

func (c *Column) hasFloor() bool { return c.Shape == Open || c.Shape == Roofed }

// A Finish is how a material is laid on faces.
type Finish struct {
	Color      color.RGBA
	WallRepeat mgl32.Vec2 // metres that the texture spans on a wall; it is square elsewhere
}

// Axes returns the vectors whose dot products with a point of a face are its texture
// coordinates. Textures are fixed in the map, so they run on from face to face,
// upright and unmirrored.
func (f *Finish) Axes(normal mgl32.Vec3) (across, down mgl32.Vec3) {
	width, height := f.WallRepeat.Elem()
	switch {
	case normal[2] > 0.5:
		return mgl32.Vec3{0: 1 / width}, mgl32.Vec3{1: 1 / width}
	case normal[2] < -0.5:
		return mgl32.Vec3{0: 1 / width}, mgl32.Vec3{1: -1 / width}
	}
	return mgl32.Vec3{normal[1] / width, -normal[0] / width, 0}, mgl32.Vec3{2: -1 / height}
}
