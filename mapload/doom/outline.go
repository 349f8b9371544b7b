package doom

import (
	"cmp"
	"math"
	"slices"

	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// mostTried keeps a sector of nothing but gaps, or whose lines all meet at one point, from taking quadratic time.
const mostTried = 256

// An edge is a piece of a sector's outline, which has the sector on its left.
type edge struct{ from, to int }

// outlines returns each sector's closed loops of vertices: counter-clockwise around
// floor, and clockwise around holes. A line with one sector on both sides bounds
// nothing, so a self-referencing sector shows what surrounds it.
func (l *level) outlines(in *source.Input) [][][]int {
	edges := make([][]edge, len(l.sectors))
	for i := range l.lines {
		ln := &l.lines[i]
		for which := range 2 {
			if s := l.sectorOf(ln, which); s >= 0 && s != l.sectorOf(ln, 1-which) {
				edges[s] = append(edges[s], edge{ln.ends[1-which], ln.ends[which]})
			}
		}
	}
	loops, balance := make([][][]int, len(l.sectors)), make([]int, len(l.vertices))
	var unclosed source.Tally
	for s := range edges {
		closed := l.closeGaps(edges[s], balance)
		if len(closed) > len(edges[s]) {
			unclosed.Add(l.at(in, "sector", s))
		}
		loops[s] = l.trace(closed)
	}
	unclosed.Warn(in, "it is not closed, so its gaps are bridged with straight lines")
	return loops
}

// closeGaps joins each loose end to the nearest loose start. Balance is all zero
// before and after.
func (l *level) closeGaps(edges []edge, balance []int) []edge {
	for _, e := range edges {
		balance[e.from]--
		balance[e.to]++
	}
	var ends, starts []int
	for _, e := range edges {
		if balance[e.to] > 0 {
			balance[e.to]--
			ends = append(ends, e.to)
		}
		if balance[e.from] < 0 {
			balance[e.from]++
			starts = append(starts, e.from)
		}
	}
	for _, end := range ends {
		distance := func(start int) float32 { return l.vertices[start].Sub(l.vertices[end]).LenSqr() }
		nearest := slices.MinFunc(starts[:min(len(starts), mostTried)], func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
		starts[slices.Index(starts, nearest)] = starts[0]
		edges, starts = append(edges, edge{end, nearest}), starts[1:]
	}
	return edges
}

// trace links edges into loops. Where several leave a vertex, it takes the
// sharpest turn to the left, which keeps to one piece of floor.
func (l *level) trace(edges []edge) (loops [][]int) {
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	used := make([]bool, len(edges))
	for first := range edges {
		var loop []int
		for at := first; at >= 0 && !used[at]; {
			e := edges[at]
			used[at], loop = true, append(loop, e.from)
			candidate, _ := slices.BinarySearchFunc(edges, e.to, func(e edge, from int) int { return e.from - from })
			sharpest := math.Inf(-1)
			end := min(candidate+mostTried, len(edges))
			for at = -1; candidate < end && edges[candidate].from == e.to; candidate++ {
				if !used[candidate] || candidate == first {
					if angle := l.turn(e, edges[candidate].to); angle > sharpest {
						at, sharpest = candidate, angle
					}
				}
			}
		}
		if len(loop) > 2 {
			loops = append(loops, loop)
		}
	}
	return loops
}

// turn returns the angle to the left from an edge toward a vertex. Straight back is the least.
func (l *level) turn(e edge, next int) float64 {
	in, out := l.vertices[e.to].Sub(l.vertices[e.from]), l.vertices[next].Sub(l.vertices[e.to])
	cross := float64(in[0])*float64(out[1]) - float64(in[1])*float64(out[0])
	if cross == 0 && in.Dot(out) < 0 {
		return -math.Pi
	}
	return math.Atan2(cross, float64(in.Dot(out)))
}
