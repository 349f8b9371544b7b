package cells

import (
	"image"
	"math"
	"slices"
)

// A Footing is how a cell is to stand on.
type Footing uint8

// The footings.
const (
	Blocked Footing = iota
	Poor            // such as water or a doorway
	Good
)

// Ground is the footing of each cell in a rectangle from (0, 0), row by row.
type Ground struct {
	image.Rectangle
	Footings []Footing
}

// Footing is Blocked outside the rectangle.
func (g *Ground) Footing(p image.Point) Footing {
	if !p.In(g.Rectangle) {
		return Blocked
	}
	return g.Footings[p.Y*g.Max.X+p.X]
}

func (g *Ground) point(offset int32) image.Point {
	return image.Pt(int(offset)%g.Max.X, int(offset)/g.Max.X)
}

// MostOpenSide returns the direction in which the most cells in a row are open.
func MostOpenSide(from image.Point, open func(image.Point) bool) (best Side) {
	furthest := -1
	for side := range Side(4) {
		distance, step := 0, image.Pt(side.Step())
		for p := from.Add(step); open(p); p = p.Add(step) {
			distance++
		}
		if distance > furthest {
			best, furthest = side, distance
		}
	}
	return best
}

// OpenCell chooses where to stand: at a maze's entrance, or in the clear near the
// middle of the main region. It reports false if every cell is blocked.
func (g *Ground) OpenCell() (image.Point, bool) {
	region := g.mainRegion()
	if len(region) == 0 {
		return image.Point{}, false
	}
	var sum image.Point
	var entrances []int32
	for _, offset := range region {
		p := g.point(offset)
		if sum = sum.Add(p); !p.In(g.Inset(1)) && g.Footings[offset] == Good {
			entrances = append(entrances, offset)
		}
	}
	if len(entrances) > 0 && len(entrances) <= 4 {
		return g.point(slices.Min(entrances)), true
	}
	middle, best, leastCost := sum.Div(len(region)), image.Point{}, math.MaxInt
	for _, offset := range region {
		p := g.point(offset)
		d := p.Sub(middle)
		cost := d.X*d.X + d.Y*d.Y
		if cost >= leastCost {
			continue
		}
		if g.Footings[offset] == Poor {
			cost += len(g.Footings)
		}
		for side := range Side(4) {
			if g.Footing(p.Add(image.Pt(side.Step()))) == Blocked {
				cost += 16
			}
		}
		if cost < leastCost {
			best, leastCost = p, cost
		}
	}
	return best, true
}

// mainRegion returns the offsets of the connected cells that have the most room
// between walls. The blanks around a ragged outline may be more, but are outside it.
func (g *Ground) mainRegion() (best []int32) {
	// For each row, the columns from its first wall to its last; and so for each column.
	rows, columns := make([][2]int, g.Max.Y), make([][2]int, g.Max.X)
	widen := func(span *[2]int, at int) {
		if span[1] == 0 {
			span[0] = at
		}
		span[1] = at + 1
	}
	seen := make([]bool, len(g.Footings))
	for offset, footing := range g.Footings {
		if seen[offset] = footing == Blocked; seen[offset] {
			p := g.point(int32(offset))
			widen(&rows[p.Y], p.X)
			widen(&columns[p.X], p.Y)
		}
	}
	queue, bestScore := make([]int32, 0, len(g.Footings)), -1
	for first := range seen {
		if seen[first] {
			continue
		}
		from, score := len(queue), 0
		queue, seen[first] = append(queue, int32(first)), true
		for next := from; next < len(queue); next++ {
			p := g.point(queue[next])
			if score++; p.X > rows[p.Y][0] && p.X < rows[p.Y][1] && p.Y > columns[p.X][0] && p.Y < columns[p.X][1] {
				score += 1000
			}
			for side := range Side(4) {
				neighbour := p.Add(image.Pt(side.Step()))
				if offset := neighbour.Y*g.Max.X + neighbour.X; neighbour.In(g.Rectangle) && !seen[offset] {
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
