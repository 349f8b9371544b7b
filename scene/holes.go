package scene

import (
	"cmp"
	"math"
	"slices"
)

// bridge joins each hole, given by its rightmost corner, to the outline around it,
// along a line that is walked once each way. Going from right to left, no hole
// that is still loose can be in the way. A hole in no outline is left out.
func (e *earClipper) bridge(holes []int32) {
	slices.SortFunc(holes, func(a, b int32) int { return cmp.Compare(e.corners[b].x, e.corners[a].x) })
	if len(holes) > 0 {
		e.bands.reset(e.corners, len(holes))
		for i := range e.corners {
			e.bands.fileEdge(e.corners, int32(i))
		}
	}
	for _, from := range holes {
		if e.patience < 0 {
			return
		}
		to, ok := e.cornerSeenFrom(from)
		if !ok {
			continue
		}
		for i := from; e.corners[i].ring == noRing; i = e.corners[i].next {
			e.corners[i].ring = e.corners[to].ring
		}
		if here := &e.corners[from]; !e.opensToward(here, &e.corners[to]) { // The hole may pass this point twice.
			for i := here.next; i != from; i = e.corners[i].next {
				if e.corners[i].at(here) && e.opensToward(&e.corners[i], &e.corners[to]) {
					from = i
					break
				}
			}
		}
		fromAgain, toAgain := int32(len(e.corners)), int32(len(e.corners)+1)
		e.corners = append(e.corners, e.corners[from], e.corners[to])
		link := func(a, b int32) { e.corners[a].next, e.corners[b].prev = b, a }
		link(e.corners[from].prev, fromAgain)
		link(toAgain, e.corners[to].next)
		link(to, from)
		link(fromAgain, toAgain)
		for _, changed := range [...]int32{to, fromAgain, toAgain} {
			e.bands.fileEdge(e.corners, changed)
		}
	}
}

// opensToward reports whether the way from a corner to a point starts inside the outline.
func (e *earClipper) opensToward(c, point *corner) bool {
	prev, next := &e.corners[c.prev], &e.corners[c.next]
	if turn(prev, c, next) > 0 {
		return turn(prev, c, point) > 0 && turn(c, next, point) > 0
	}
	return turn(prev, c, point) > 0 || turn(c, next, point) > 0
}

// cornerSeenFrom finds a corner of an outline with a clear line to a hole's. It
// looks along +x to the first edge, and takes that edge's far end, or the corner
// that hides it most.
func (e *earClipper) cornerSeenFrom(hole int32) (best int32, found bool) {
	from, hit := &e.corners[hole], corner{x: math.Inf(1), y: e.corners[hole].y}
	for _, i := range e.bands.between(from.y, from.y)[0] {
		a := &e.corners[i]
		if e.patience--; a.ring == noRing || a.y > from.y {
			continue
		}
		if b := &e.corners[a.next]; b.y >= from.y && b.y > a.y {
			if x := a.x + (from.y-a.y)*(b.x-a.x)/(b.y-a.y); x >= from.x && x < hit.x {
				if hit.x, best, found = x, i, true; a.y != from.y && (b.x > a.x || b.y == from.y) {
					best = a.next
				}
			}
		}
	}
	if !found {
		return 0, false
	}
	end := e.corners[best]
	side, leastSlope := math.Copysign(1, end.y-from.y), math.Inf(1)
	for _, band := range e.bands.between(from.y, end.y) {
		e.patience -= len(band)
		for _, i := range band {
			p := &e.corners[i]
			if p.x <= from.x || p.x > max(end.x, hit.x) || p.ring != end.ring || side*(p.y-from.y) < 0 ||
				side*turn(&end, from, p) < 0 || side*turn(&hit, &end, p) < 0 || !e.opensToward(p, from) {
				continue
			}
			if slope := math.Abs(p.y-from.y) / (p.x - from.x); slope < leastSlope || slope == leastSlope && p.x < e.corners[best].x {
				best, leastSlope = i, slope
			}
		}
	}
	return best, true
}
