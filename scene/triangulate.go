package scene

import (
	"sort"

	"github.com/go-gl/mathgl/mgl32"
)

// An earClipper triangulates outlines, with holes or without. It keeps its memory
// from one to the next.
type earClipper struct {
	corners []corner
	// patience is the corners that may still be looked at. Only an outline that crosses
	// itself all over runs out, and is then cut anyhow.
	patience int
	uncut    int // of the corners
	bands    bands
}

// A corner is a point of an outline in its plane, linked to those still beside it.
type corner struct {
	x, y       float64
	prev, next int32
	vertex     uint32
	ring       int32 // the outline that it is part of; holes have none until bridged, and cut corners none again
}

const (
	noRing     = -1
	fewCorners = 48 // are quicker to try than to file
)

// turn is positive where a, b, c turn the way an outline does, and zero on a line.
func turn(a, b, c *corner) float64 {
	return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x)
}

func (c *corner) at(other *corner) bool { return c.x == other.x && c.y == other.y }

// triangulate appends the triangles of some loops, whose vertices are numbered
// from first. A loop that runs against the normal is a hole.
func (e *earClipper) triangulate(indices []uint32, first uint32, normal mgl32.Vec3, loops ...[]Vertex) []uint32 {
	axis := LongestAxis(normal)
	u, v := (axis+1)%3, (axis+2)%3
	if normal[axis] < 0 {
		u, v = v, u
	}
	e.corners = e.corners[:0]
	var holes []int32
	for _, loop := range loops {
		start, count := int32(len(e.corners)), int32(len(loop))
		ring := start
		if len(loops) > 1 && AreaVector(loop)[axis]*normal[axis] <= 0 {
			ring = noRing
		}
		rightmost := start
		for i := range count {
			p := &loop[i].Position
			e.corners = append(e.corners, corner{float64(p[u]), float64(p[v]), start + i - 1, start + i + 1, first + uint32(start+i), ring})
			if e.corners[start+i].x > e.corners[rightmost].x {
				rightmost = start + i
			}
		}
		if count > 0 {
			e.corners[start].prev, e.corners[start+count-1].next = start+count-1, start
		}
		if ring == noRing && count > 2 {
			holes = append(holes, rightmost)
		}
	}
	e.patience = 5000 * len(e.corners)
	e.bridge(holes)
	if e.uncut, e.bands.filed = len(e.corners), 0; e.uncut > fewCorners {
		e.bands.fileCorners(e.corners, e.uncut)
	}
	for i := range e.corners {
		if e.corners[i].ring == int32(i) {
			indices = e.clip(indices, int32(i))
		}
	}
	return indices
}

// clip cuts ears off a ring until nothing is left of it.
func (e *earClipper) clip(indices []uint32, at int32) []uint32 {
	// Standards fall each time round without a cut, which only an outline that crosses itself needs.
	const ears, lines, anything = 0, 1, 2
	for stop, accept := at, ears; ; {
		tip := &e.corners[at]
		prev, next := &e.corners[tip.prev], &e.corners[tip.next]
		if tip.prev == tip.next {
			return indices
		}
		if e.patience--; e.patience < 0 {
			accept = anything
		}
		bend := turn(prev, tip, next)
		spike := bend == 0 && (prev.x-tip.x)*(next.x-tip.x)+(prev.y-tip.y)*(next.y-tip.y) >= 0
		if !spike && accept != anything && (accept != lines || bend != 0) && (bend <= 0 || !e.isEar(prev, tip, next)) {
			if at = tip.next; at == stop {
				accept++
			}
			continue
		}
		if bend > 0 {
			indices = append(indices, prev.vertex, tip.vertex, next.vertex)
		}
		prev.next, next.prev, tip.ring = tip.next, tip.prev, noRing
		if e.uncut--; e.uncut > fewCorners && 2*e.uncut < e.bands.filed {
			e.bands.fileCorners(e.corners, e.uncut)
		}
		// A cut may leave a spike, which must go first. Otherwise, skipping a corner avoids a fan of slivers.
		switch {
		case spike || e.corners[prev.prev].at(next):
			at = tip.prev
		case e.corners[next.next].at(prev):
			at = tip.next
		default:
			at = next.next
		}
		stop, accept = at, ears
	}
}

// isEar reports whether no other part of the ring is in or on a convex corner's triangle.
func (e *earClipper) isEar(prev, tip, next *corner) bool {
	intrudes := func(p *corner) bool {
		if turn(next, prev, p) < 0 || turn(prev, tip, p) < 0 || turn(tip, next, p) < 0 || p.at(prev) || p.at(next) {
			return false
		}
		within := func(q *corner) bool { return turn(prev, tip, q) > 0 && turn(tip, next, q) > 0 }
		return !p.at(tip) || within(&e.corners[p.prev]) || within(&e.corners[p.next]) // The ring may touch itself here.
	}
	if e.bands.filed == 0 {
		for i := next.next; i != tip.prev; i = e.corners[i].next {
			if intrudes(&e.corners[i]) {
				return false
			}
		}
		return true
	}
	left, right := min(prev.x, tip.x, next.x), max(prev.x, tip.x, next.x)
	for _, band := range e.bands.between(min(prev.y, tip.y, next.y), max(prev.y, tip.y, next.y)) {
		from := sort.Search(len(band), func(i int) bool { return e.corners[band[i]].x >= left })
		for _, i := range band[from:] {
			p := &e.corners[i]
			if e.patience--; p.x > right {
				break
			}
			if p.ring == tip.ring && p != tip && intrudes(p) {
				return false
			}
		}
	}
	return true
}

// LongestAxis returns 0, 1 or 2: the axis along which a vector reaches furthest.
func LongestAxis(v mgl32.Vec3) (longest int) {
	for axis := 1; axis < 3; axis++ {
		if v[axis]*v[axis] > v[longest]*v[longest] {
			longest = axis
		}
	}
	return longest
}

// A Triangulator cuts outlines into triangles, for a loader that indexes its own
// vertices. The zero value is ready to use.
type Triangulator struct{ clipper earClipper }

// Triangulate appends three indices into a flat outline for each of its triangles.
func (t *Triangulator) Triangulate(indices []uint32, outline []Vertex) []uint32 {
	return t.clipper.triangulate(indices, 0, AreaVector(outline), outline)
}
