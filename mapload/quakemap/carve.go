package quakemap

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload/internal/brush"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
)

// A substance is what a brush is made of. It buries the faces of those that are no denser.
type substance uint8

const (
	air    substance = iota // invisible or see-through: it buries nothing
	liquid                  // buries liquid
	rock
)

// A body is a brush, and what is left of its faces.
type body struct {
	*solid
	substance
	model  int // Brushes bury only those of the same one.
	box    scene.Box
	pieces []piece
}

type piece struct {
	side    int
	corners brush.Winding
}

// weld moves a point to a fine lattice, so that those which differ only by rounding become one.
func weld(p mgl64.Vec3) mgl64.Vec3 {
	const steps = 256 // to a unit
	return mgl64.Vec3{math.Round(p[0]*steps) / steps, math.Round(p[1]*steps) / steps, math.Round(p[2]*steps) / steps}
}

// shape finds the brush's faces, and reports whether they close around some volume.
func (b *body) shape() bool {
	b.box = scene.EmptyBox()
	brush.Faces(b.planes, func(side int, face brush.Winding) {
		b.pieces = append(b.pieces, piece{side, slices.Clone(face)})
		for _, corner := range face {
			b.box.Include(new(camera.Narrow(corner)))
		}
	})
	size := b.box.Size()
	return len(b.pieces) > 3 && max(size[0], size[1], size[2]) < brush.Reach/2 && b.box.Centre().Len() < brush.Reach
}

// carve takes away what is buried in other brushes. Of two faces in one place, the later brush's stays.
func carve(bodies []body) {
	boxes := make([]scene.Box, len(bodies))
	for i := range bodies {
		margin := mgl32.Vec3{0.01, 0.01, 0.01}
		boxes[i] = bodies[i].box.Grown(margin)
	}
	index := spatial.NewBoxes(boxes)
	parallel.Chunks(len(bodies), 256, func(first, end int) {
		var c cutter
		for i := first; i < end; i++ {
			b := &bodies[i]
			c.near = index.Overlapping(c.near[:0], &boxes[i])
			slices.Sort(c.near)
			for _, j := range c.near {
				if other := &bodies[j]; j != i && other.model == b.model && other.substance != air && other.substance >= b.substance {
					c.subtract(b, other, j > i || other.substance > b.substance)
				}
			}
		}
	})
}

// A cutter keeps its memory from one cut to the next.
type cutter struct {
	near          []int
	inside, spare brush.Winding
	kept          []piece
}

// subtract cuts another brush out of a body's pieces.
func (c *cutter) subtract(b, other *body, otherWins bool) {
	const mostPieces = 4096 // Past this, what is buried is left, rather than take quadratic time.
	c.kept = c.kept[:0]
	for _, p := range b.pieces {
		if len(b.pieces) > mostPieces || !c.buried(p.corners, &b.planes[p.side], other.planes, otherWins) {
			c.kept = append(c.kept, p)
			continue
		}
		rest := p.corners
		for i := range other.planes {
			if plane := &other.planes[i]; rest.Reaches(plane) {
				outward := plane.Flipped()
				c.kept, rest = append(c.kept, piece{p.side, rest.Behind(nil, &outward)}), rest.Behind(nil, plane)
			}
		}
	}
	b.pieces = append(b.pieces[:0], c.kept...)
}

// buried reports whether some area of a face is inside a brush, or against it.
func (c *cutter) buried(face brush.Winding, own *brush.Plane, planes []brush.Plane, otherWins bool) bool {
	c.inside = append(c.inside[:0], face...)
	for i := range planes {
		plane, inward := &planes[i], planes[i].Flipped()
		switch outside, inside := c.inside.Reaches(plane), c.inside.Reaches(&inward); {
		case outside && inside:
			c.inside, c.spare = c.inside.Behind(c.spare[:0], plane), c.inside
		case outside:
			return false
		case !inside: // It lies in this plane, or only along its edge.
			if facing := plane.Normal.Dot(own.Normal); math.Abs(facing) < 0.999 || facing > 0 && !otherWins {
				return false
			}
		}
	}
	return true
}

// stitch welds the pieces' corners, and gives each edge a corner wherever another
// piece has one on it, so that no crack opens there.
func stitch(bodies []body) {
	var points []mgl64.Vec3
	var boxes []scene.Box
	owners := make([][2]int, len(bodies)) // the span of points that each body has
	for i := range bodies {
		b, first := &bodies[i], len(points)
		for j := range b.pieces {
			corners := b.pieces[j].corners
			for k := range corners {
				if corners[k] = weld(corners[k]); b.substance != air && !slices.Contains(points[max(first, len(points)-64):], corners[k]) {
					points = append(points, corners[k])
				}
			}
			b.pieces[j].corners = slices.Compact(corners)
		}
		margin := mgl32.Vec3{0.01, 0.01, 0.01}
		owners[i], boxes = [2]int{first, len(points)}, append(boxes, b.box.Grown(margin))
	}
	index := spatial.NewBoxes(boxes)
	parallel.Chunks(len(bodies), 256, func(first, end int) {
		var near []int
		var candidates, onFace []mgl64.Vec3
		for i := first; i < end; i++ {
			b := &bodies[i]
			near, candidates = index.Overlapping(near[:0], &boxes[i]), candidates[:0]
			for _, j := range near {
				for _, point := range points[owners[j][0]:owners[j][1]] {
					if at := camera.Narrow(point); boxes[i].Overlaps(&scene.Box{Min: at, Max: at}) {
						candidates = append(candidates, point)
					}
				}
			}
			for j := 0; j < len(b.pieces) && b.substance != air; j++ {
				p := &b.pieces[j]
				onFace = onFace[:0]
				for k := range candidates {
					if math.Abs(b.planes[p.side].Height(&candidates[k])) < onEdge {
						onFace = append(onFace, candidates[k])
					}
				}
				p.corners = withPoints(p.corners, onFace)
			}
		}
	})
}

// onEdge is how near an edge, in units, a welded point is on it.
const onEdge = 0.01

func withPoints(corners brush.Winding, points []mgl64.Vec3) brush.Winding {
	for i := 0; i < len(corners); i++ {
		from, to := &corners[i], &corners[(i+1)%len(corners)]
		ex, ey, ez := to[0]-from[0], to[1]-from[1], to[2]-from[2]
		length := math.Sqrt(ex*ex + ey*ey + ez*ez)
		nearest, least := -1, length-2*onEdge
		for k := range points {
			px, py, pz := points[k][0]-from[0], points[k][1]-from[1], points[k][2]-from[2]
			if along := (px*ex + py*ey + pz*ez) / length; along > 2*onEdge && along < least && px*px+py*py+pz*pz-along*along < onEdge*onEdge {
				nearest, least = k, along
			}
		}
		if nearest >= 0 { // The next turn goes on from it.
			corners = slices.Insert(corners, i+1, points[nearest])
		}
	}
	return corners
}
