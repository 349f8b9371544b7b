package scene

import "github.com/go-gl/mathgl/mgl32"

// An earClipper triangulates outlines. It keeps its memory from one to the next.
type earClipper struct {
	ring []corner
}

// A corner is a point of the outline in its plane, linked to those still beside it.
type corner struct {
	x, y       float64
	prev, next int
}

// turn is positive where a, b, c turn the way the outline does, and zero on a line.
func turn(a, b, c *corner) float64 {
	return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x)
}

// triangulate appends the triangles of an outline whose vertices are numbered from first.
func (e *earClipper) triangulate(indices []uint32, first uint32, outline []Vertex, normal mgl32.Vec3) []uint32 {
	e.flatten(outline, normal)
	at, tried := 0, 0
	for left := len(outline); left >= 3; {
		tip := &e.ring[at]
		// An outline that crosses itself may have no ear: cut where we stand.
		if left > 3 && tried < left && !e.isEar(tip) {
			at, tried = tip.next, tried+1
			continue
		}
		prev, next := &e.ring[tip.prev], &e.ring[tip.next]
		if turn(prev, tip, next) > 0 {
			indices = append(indices, first+uint32(tip.prev), first+uint32(at), first+uint32(tip.next))
		}
		prev.next, next.prev = tip.next, tip.prev
		at, tried, left = next.next, 0, left-1 // Skipping a corner avoids a fan of slivers.
	}
	return indices
}

// flatten drops the axis along which the normal is longest.
func (e *earClipper) flatten(outline []Vertex, normal mgl32.Vec3) {
	axis := LongestAxis(normal)
	u, v := (axis+1)%3, (axis+2)%3
	if normal[axis] < 0 {
		u, v = v, u
	}
	e.ring = e.ring[:0]
	for i := range outline {
		p := &outline[i].Position
		e.ring = append(e.ring, corner{float64(p[u]), float64(p[v]), i - 1, i + 1})
	}
	e.ring[0].prev, e.ring[len(outline)-1].next = len(outline)-1, 0
}

// isEar reports whether a corner is convex, with no other in or on its triangle.
func (e *earClipper) isEar(tip *corner) bool {
	prev, next := &e.ring[tip.prev], &e.ring[tip.next]
	if turn(prev, tip, next) <= 0 {
		return false
	}
	for i := next.next; i != tip.prev; i = e.ring[i].next {
		p := &e.ring[i]
		if turn(next, prev, p) >= 0 && turn(prev, tip, p) >= 0 && turn(tip, next, p) >= 0 {
			return false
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
