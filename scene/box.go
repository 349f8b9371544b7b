package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/projection"
)

// A Box is an axis-aligned box.
type Box struct{ Min, Max mgl32.Vec3 }

// EmptyBox returns the box that holds nothing, from which others are grown.
func EmptyBox() Box {
	const far = math.MaxFloat32
	return Box{mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}}
}

// Include grows the box to hold a point.
func (b *Box) Include(point *mgl32.Vec3) { b.grow(point, point) }

// Merge grows the box to hold another.
func (b *Box) Merge(other *Box) { b.grow(&other.Min, &other.Max) }

// grow compares, because the built-in min and max pay to propagate NaN.
func (b *Box) grow(low, high *mgl32.Vec3) {
	for axis := range 3 {
		if low[axis] < b.Min[axis] {
			b.Min[axis] = low[axis]
		}
		if high[axis] > b.Max[axis] {
			b.Max[axis] = high[axis]
		}
	}
}

// Moved returns the box after a shift.
func (b *Box) Moved(by mgl32.Vec3) Box { return Box{b.Min.Add(by), b.Max.Add(by)} }

// Grown returns the box with a margin on each side.
func (b *Box) Grown(margin mgl32.Vec3) Box { return Box{b.Min.Sub(margin), b.Max.Add(margin)} }

// Size returns the lengths of the box's sides.
func (b *Box) Size() mgl32.Vec3 { return b.Max.Sub(b.Min) }

// Centre returns the middle of the box.
func (b *Box) Centre() mgl32.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Overlaps reports whether two boxes share a point.
func (b *Box) Overlaps(o *Box) bool {
	return b.Min[0] <= o.Max[0] && b.Max[0] >= o.Min[0] &&
		b.Min[1] <= o.Max[1] && b.Max[1] >= o.Min[1] &&
		b.Min[2] <= o.Max[2] && b.Max[2] >= o.Min[2]
}

// DistanceSquared returns the square of the distance to a point: zero inside the box.
func (b *Box) DistanceSquared(point mgl32.Vec3) (sum float32) {
	for axis := range 3 {
		gap := max(b.Min[axis]-point[axis], point[axis]-b.Max[axis], 0)
		sum += gap * gap
	}
	return sum
}

// furthestAlong returns how far the box reaches from a point, in a unit direction.
func (b *Box) furthestAlong(direction, from *mgl32.Vec3) (sum float32) {
	for axis, d := range direction {
		end := &b.Max
		if d < 0 {
			end = &b.Min
		}
		sum += d * (end[axis] - from[axis])
	}
	return sum
}

// within classifies the box against a frustum whose space is measured from an origin.
func (b *Box) within(frustum *projection.Frustum, origin *mgl32.Vec3) (outside, inside bool) {
	x, y, z := (b.Max[0]-b.Min[0])/2, (b.Max[1]-b.Min[1])/2, (b.Max[2]-b.Min[2])/2
	return frustum.Classify(mgl32.Vec3{b.Min[0] - origin[0] + x, b.Min[1] - origin[1] + y, b.Min[2] - origin[2] + z}, mgl32.Vec3{x, y, z})
}
