package grid

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/cells"
	"github.com/mapwalk/mapwalk/mapload/internal/optional"
	"github.com/mapwalk/mapwalk/scene"
)

// starts returns a pose for each marked start or, with none, for one open cell.
func (w *world) starts(arrival *image.Point) ([]camera.Pose, error) {
	const most = 256
	var marked []image.Point
	for p, id := range w.all() {
		if t := &w.tiles[id]; t.isStart() && t.walkable() && len(marked) < most {
			marked = append(marked, p)
		}
	}
	slices.SortStableFunc(marked, func(a, b image.Point) int { return w.tile(a).rank - w.tile(b).rank })
	if len(marked) == 0 {
		p, ok := w.openCell(arrival)
		if !ok {
			return nil, diag.Errorf(w.in.At(0, 0), "every cell is a wall, so there is nowhere to stand; --invert or --walls can correct that")
		}
		w.in.GuessStartf("no cell is marked as the start, so it is column %d, row %d", p.X, p.Y)
		marked = append(marked, p)
	}
	poses := make([]camera.Pose, len(marked))
	for i, p := range marked {
		centre := w.centre(p)
		_, top := w.climb(p)
		poses[i] = camera.Pose{
			Eye:     mgl64.Vec3{float64(centre[0]), float64(centre[1]), float64(top) + scene.Human().EyeHeight},
			Azimuth: optional.Or(w.tile(p).Facing, 90*bearing(w.mostOpenSide(p))).azimuth(),
		}
	}
	return poses, nil
}

// mostOpenSide returns the direction in which one sees furthest.
func (w *world) mostOpenSide(from image.Point) cells.Side {
	eye := w.tile(from).floorZ() + 1
	return cells.MostOpenSide(from, func(p image.Point) bool { return w.tile(p).walkable() && w.tile(p).floorZ() < eye })
}

// openCell chooses where to stand, at the arrival if there is one.
func (w *world) openCell(arrival *image.Point) (image.Point, bool) {
	if arrival != nil && w.tile(*arrival).walkable() {
		return *arrival, true
	}
	footings := make([]cells.Footing, len(w.tiles))
	for id := range w.tiles {
		if t := &w.tiles[id]; t.Type == floor && t.FloorTexture != "lava" && t.FloorTexture != "water" {
			footings[id] = cells.Good
		} else if t.walkable() {
			footings[id] = cells.Poor
		}
	}
	ground := cells.Ground{Rectangle: w.Rectangle, Footings: make([]cells.Footing, len(w.cells))}
	for i, id := range w.cells {
		ground.Footings[i] = footings[id]
	}
	return ground.OpenCell()
}
