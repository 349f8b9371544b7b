package cells

import (
	"image"
	"slices"
)

// A point is a corner of a face: a lattice point and a height in metres.
type point struct {
	x, y int16
	z    float32
}

// corners go round a quad so that its normal points out of the solid.
func (q *quad) corners() [4]point {
	switch q.kind {
	case floorQuad, topQuad:
		return [4]point{{q.x0, q.y0, q.z0}, {q.x1, q.y0, q.z0}, {q.x1, q.y1, q.z0}, {q.x0, q.y1, q.z0}}
	case ceilingQuad:
		return [4]point{{q.x0, q.y0, q.z0}, {q.x0, q.y1, q.z0}, {q.x1, q.y1, q.z0}, {q.x1, q.y0, q.z0}}
	}
	return [4]point{{q.x0, q.y0, q.z0}, {q.x1, q.y1, q.z0}, {q.x1, q.y1, q.z1}, {q.x0, q.y0, q.z1}}
}

// A stitcher knows every corner that a band's faces can meet. A face whose edge passes
// through another's corner must have a vertex there too, or rounding opens a crack.
type stitcher struct {
	lattice image.Rectangle
	first   []uint32 // for each lattice point, its list in links; 0 ends a list
	links   []link
}

type link struct {
	z    float32
	next uint32
}

// newStitcher takes the faces of a band and of the bands beside it.
func newStitcher(band image.Rectangle, faces [][]quad) *stitcher {
	s := &stitcher{lattice: image.Rectangle{band.Min, band.Max.Add(image.Pt(1, 1))}}
	s.first, s.links = make([]uint32, s.lattice.Dx()*s.lattice.Dy()), make([]link, 1, s.lattice.Dx()*s.lattice.Dy())
	for _, quads := range faces {
		for i := range quads {
			q := &quads[i]
			if int(max(q.y0, q.y1)) < band.Min.Y || int(min(q.y0, q.y1)) > band.Max.Y {
				continue
			}
			for _, corner := range q.corners() {
				if int(corner.y) >= band.Min.Y && int(corner.y) <= band.Max.Y && !s.has(corner) {
					first := s.list(corner)
					s.links = append(s.links, link{corner.z, *first})
					*first = uint32(len(s.links) - 1)
				}
			}
		}
	}
	return s
}

func (s *stitcher) list(p point) *uint32 {
	return &s.first[(int(p.y)-s.lattice.Min.Y)*s.lattice.Dx()+int(p.x)-s.lattice.Min.X]
}

func (s *stitcher) has(p point) bool {
	for i := *s.list(p); i != 0; i = s.links[i].next {
		if s.links[i].z == p.z {
			return true
		}
	}
	return false
}

// outline appends a quad's corners, and all other corners that lie on its edges, in order.
func (s *stitcher) outline(points []point, q *quad) []point {
	corners := q.corners()
	for i, from := range corners {
		points = append(points, from)
		if to := corners[(i+1)%4]; to.z == from.z {
			points = s.alongLevelEdge(points, from, to)
		} else {
			points = s.alongUprightEdge(points, from, to.z)
		}
	}
	return points
}

func (s *stitcher) alongLevelEdge(points []point, at, to point) []point {
	dx, dy := min(max(to.x-at.x, -1), 1), min(max(to.y-at.y, -1), 1)
	for {
		if at.x, at.y = at.x+dx, at.y+dy; at.x == to.x && at.y == to.y {
			return points
		}
		if s.has(at) {
			points = append(points, at)
		}
	}
}

func (s *stitcher) alongUprightEdge(points []point, from point, toZ float32) []point {
	start := len(points)
	for i := *s.list(from); i != 0; i = s.links[i].next {
		if z := s.links[i].z; z != from.z && z != toZ && (z > from.z) == (z < toZ) {
			place := start
			for place < len(points) && (points[place].z < z) == (from.z < toZ) {
				place++
			}
			points = slices.Insert(points, place, point{from.x, from.y, z})
		}
	}
	return points
}
