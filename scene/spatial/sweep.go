package spatial

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/scene"
)

// Skin is the gap, in metres, that a sweep leaves between a box and what stops
// it. The gap lets the box slide over the seams between triangles.
const Skin = 1e-3

// A Contact is how far a sweep got.
type Contact struct {
	Fraction float64    // of the move; 1 if nothing was in the way
	Normal   mgl64.Vec3 // unit, from the obstacle toward the box
	Mover    uint32     // that the obstacle is part of
}

// Sweep moves an axis-aligned box, given by its centre and half its size, until
// it meets a triangle. A box that starts in a triangle may move only so that its
// centre comes no nearer to the triangle's plane.
func (x *Index) Sweep(centre, half, move mgl64.Vec3) Contact {
	contact := Contact{Fraction: 1}
	bounds := sweptBounds(centre, half, move)
	x.root.near(&bounds, func(t *triangle) {
		if c, _ := sweepTriangle(t, x.unshifted(t, centre), half, move); c.Fraction < contact.Fraction {
			contact = Contact{c.Fraction, c.Normal, t.mover}
		}
	})
	return contact
}

// Touches reports whether a triangle touches or passes through a box.
func (x *Index) Touches(centre, half mgl64.Vec3) (touches bool) {
	bounds := sweptBounds(centre, half, mgl64.Vec3{})
	x.root.near(&bounds, func(t *triangle) {
		_, inside := sweepTriangle(t, x.unshifted(t, centre), half, mgl64.Vec3{})
		touches = touches || inside
	})
	return touches
}

// unshifted returns where a point is, for a triangle at rest.
func (x *Index) unshifted(t *triangle, point mgl64.Vec3) mgl64.Vec3 {
	if t.mover == 0 {
		return point
	}
	return point.Sub(camera.Widen(x.shifts.Of(t.mover)))
}

func sweptBounds(centre, half, move mgl64.Vec3) (box scene.Box) {
	for axis := range 3 {
		margin := half[axis] + 2*Skin + math.Abs(centre[axis])*0x1p-22 // covers rounding to float32
		box.Min[axis] = float32(centre[axis] + min(move[axis], 0) - margin)
		box.Max[axis] = float32(centre[axis] + max(move[axis], 0) + margin)
	}
	return box
}

// A sweep narrows down, one separating axis at a time, the part of a move during
// which a box overlaps a triangle.
type sweep struct {
	corners      [3]mgl64.Vec3 // measured from the box's centre
	half, move   mgl64.Vec3
	enter, leave float64
	normal       mgl64.Vec3 // of the side entered last; zero while the box starts inside all
}

func sweepTriangle(t *triangle, centre, half, move mgl64.Vec3) (contact Contact, startsInside bool) {
	if t.grown {
		half = mgl64.Vec3{Skin / 4, Skin / 4, Skin / 4}
	}
	a, b, c := camera.Widen(t.a).Sub(centre), camera.Widen(t.b).Sub(centre), camera.Widen(t.c).Sub(centre)
	s := sweep{corners: [3]mgl64.Vec3{a, b, c}, half: half, move: move, enter: math.Inf(-1), leave: 1}
	face := b.Sub(a).Cross(c.Sub(a))
	free := Contact{Fraction: 1}
	if face == (mgl64.Vec3{}) || s.separates(face) {
		return free, false
	}
	for _, axis := range [...]mgl64.Vec3{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}} {
		if s.separates(axis) ||
			s.separates(axis.Cross(b.Sub(a))) || s.separates(axis.Cross(c.Sub(b))) || s.separates(axis.Cross(a.Sub(c))) {
			return free, false
		}
	}
	if s.normal != (mgl64.Vec3{}) {
		return Contact{Fraction: max(s.enter, 0), Normal: s.normal}, false
	}
	if face.Dot(a) > 0 {
		face = face.Mul(-1)
	}
	if face = face.Normalize(); face.Dot(move) < -parallel {
		return Contact{Normal: face}, true
	}
	return free, true
}

// parallel is the approach, in metres, below which a move only runs along a
// plane. It absorbs rounding, and is far too small to use up the skin.
const parallel = 1e-12

// separates reports whether the axes so far keep box and triangle apart throughout.
func (s *sweep) separates(axis mgl64.Vec3) bool {
	length := axis.Len()
	if length < 1e-12 {
		return false
	}
	axis = axis.Mul(1 / length)
	p, q, r := axis.Dot(s.corners[0]), axis.Dot(s.corners[1]), axis.Dot(s.corners[2])
	reach := math.Abs(axis[0])*s.half[0] + math.Abs(axis[1])*s.half[1] + math.Abs(axis[2])*s.half[2]
	return s.staysOutside(axis, -max(p, q, r)-reach) || s.staysOutside(axis.Mul(-1), min(p, q, r)-reach)
}

// staysOutside clips the move to one side, which the box starts gap metres outside.
func (s *sweep) staysOutside(normal mgl64.Vec3, gap float64) bool {
	approach := -normal.Dot(s.move)
	switch {
	case gap > 0 && (approach <= parallel || gap-approach >= Skin):
		return true
	case gap > 0:
		if enter := (gap - Skin) / approach; enter > s.enter+1e-9 { // On a tie the face, tried first, wins.
			s.enter, s.normal = enter, normal
		}
	case gap-approach > 0:
		s.leave = min(s.leave, gap/approach)
	}
	return s.enter > s.leave
}
