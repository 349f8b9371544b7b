package grid

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/cells"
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
		w.in.Guessf("no cell is marked as the start, so it is column %d, row %d", p.X, p.Y)
		marked = append(marked, p)
	}
	poses := make([]camera.Pose, len(marked))
	for i, p := range marked {
		centre := w.centre(p)
		_, top := w.climb(p)
		poses[i] = camera.Pose{
			Eye:     mgl64.Vec3{float64(centre[0]), float64(centre[1]), float64(top) + scene.Human().EyeHeight},
			Azimuth: valueOr(w.tile(p).Facing, 90*bearing(w.mostOpenSide(p))).azimuth(),
		}
	}
	return poses, nil
}

// mostOpenSide returns the direction in which one sees furthest.
func (w *world) mostOpenSide(from image.Point) (best cells.Side) {
	eye, furthest := w.tile(from).floorZ()+1, -1
	for side := range cells.Side(4) {
		distance := 0
		for p := from.Add(step(side)); w.tile(p).walkable() && w.tile(p).floorZ() < eye; p = p.Add(step(side)) {
			distance++
		}
		if distance > furthest {
			best, furthest = side, distance
		}
	}
	return best
}

// openCell chooses where to stand: beside the arrival, at a maze's entrance, or
// in the clear near the middle of the main region.
func (w *world) openCell(arrival *image.Point) (image.Point, bool) {
	if arrival != nil && w.tile(*arrival).walkable() {
		return *arrival, true
	}
	region := w.mainRegion()
	if len(region) == 0 {
		return image.Point{}, false
	}
	var sum image.Point
	var entrances []int32
	for _, offset := range region {
		p := w.point(offset)
		if sum = sum.Add(p); w.onBorder(p) && w.tile(p).Type == floor {
			entrances = append(entrances, offset)
		}
	}
	if len(entrances) > 0 && len(entrances) <= 4 {
		return w.point(slices.Min(entrances)), true
	}
	middle, best, leastCost := sum.Div(len(region)), image.Point{}, math.MaxInt
	for _, offset := range region {
		p := w.point(offset)
		d := p.Sub(middle)
		cost := d.X*d.X + d.Y*d.Y
		if cost >= leastCost {
			continue
		}
		if t := w.tile(p); t.Type != floor || t.FloorTexture == "lava" || t.FloorTexture == "water" {
			cost += len(w.cells)
		}
		for side := range cells.Side(4) {
			if !w.tile(p.Add(step(side))).walkable() {
				cost += 16
			}
		}
		if cost < leastCost {
			best, leastCost = p, cost
		}
	}
	return best, true
}

func (w *world) point(offset int32) image.Point {
	return image.Pt(int(offset)%w.Max.X, int(offset)/w.Max.X)
}

// mainRegion returns the offsets of the connected cells that have the most room
// between walls. The blanks around a ragged outline may be more, but are outside it.
func (w *world) mainRegion() (best []int32) {
	// For each row, the columns from its first wall to its last; and so for each column.
	rows, columns := make([][2]int, w.Max.Y), make([][2]int, w.Max.X)
	widen := func(span *[2]int, at int) {
		if span[1] == 0 {
			span[0] = at
		}
		span[1] = at + 1
	}
	seen := make([]bool, len(w.cells))
	for p, id := range w.all() {
		if seen[w.offset(p)] = !w.tiles[id].walkable(); seen[w.offset(p)] {
			widen(&rows[p.Y], p.X)
			widen(&columns[p.X], p.Y)
		}
	}
	queue, bestScore := make([]int32, 0, len(w.cells)), -1
	for first := range seen {
		if seen[first] {
			continue
		}
		from, score := len(queue), 0
		queue, seen[first] = append(queue, int32(first)), true
		for next := from; next < len(queue); next++ {
			p := w.point(queue[next])
			if score++; p.X > rows[p.Y][0] && p.X < rows[p.Y][1] && p.Y > columns[p.X][0] && p.Y < columns[p.X][1] {
				score += 1000
			}
			for neighbour := range w.beside(p) {
				if offset := w.offset(neighbour); !seen[offset] {
					queue, seen[offset] = append(queue, int32(offset)), true
				}
			}
		}
		if score > bestScore {
			best, bestScore = queue[from:], score
		}
	}
	return best
}
