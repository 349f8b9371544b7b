package quakemap

import (
	"fmt"
	"math"
	"slices"
	"sync/atomic"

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
	near   []int // the bodies that touch its box, and itself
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

// reach is the brush's box, with a margin within which others touch it.
func (b *body) reach() scene.Box { return b.box.Grown(mgl32.Vec3{onEdge, onEdge, onEdge}) }

// findNeighbours refuses a heap of brushes, whose carving would take quadratic time.
func findNeighbours(bodies []body) error {
	const mostEach, spare = 200, 1_000_000
	boxes := make([]scene.Box, len(bodies))
	for i := range bodies {
		boxes[i] = bodies[i].reach()
	}
	index, most := spatial.NewBoxes(boxes), int64(mostEach*len(bodies)+spare)
	var pairs atomic.Int64
	parallel.Chunks(len(bodies), 256, func(first, end int) {
		var near []int
		for i := first; i < end && pairs.Load() <= most; i++ {
			near = index.Overlapping(near[:0], &boxes[i])
			bodies[i].near = slices.Clone(near)
			pairs.Add(int64(len(near)))
		}
	})
	if pairs.Load() > most {
		return fmt.Errorf("the level is past the limit of %d brushes touching each one, on average", most/int64(len(bodies)))
	}
	return nil
}

// carve takes away what is buried in other brushes. Of two faces in one place, the later brush's stays.
func carve(bodies []body) {
	parallel.Chunks(len(bodies), 256, func(first, end int) {
		var c cutter
		for i := first; i < end; i++ {
			b := &bodies[i]
			slices.Sort(b.near)
			for _, j := range b.near {
				if other := &bodies[j]; j != i && other.model == b.model && other.substance != air && other.substance >= b.substance {
					c.subtract(b, other, j > i || other.substance > b.substance)
				}
			}
		}
	})
}

// A cutter keeps its memory from one cut to the next.
type cutter struct {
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
