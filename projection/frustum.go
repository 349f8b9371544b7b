package projection

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Frustum is the left, right, bottom, top, near and far planes of a view. A
// plane is a unit normal that points inward and an offset, so that
// plane.Dot(point.Vec4(1)) is the point's distance inside it, in metres.
type Frustum [6]mgl32.Vec4

// Frustum returns the lens's planes in the space that view takes to camera space.
func (l Lens) Frustum(view mgl32.Mat4) Frustum {
	l = l.WithDefaults()
	x, y, _, w := l.Matrix(DepthOrdinary).Mul4(view).Rows()
	// Near and far come from w: w − z would cancel to a few digits.
	frustum := Frustum{
		w.Add(x), w.Sub(x), w.Add(y), w.Sub(y),
		w.Sub(mgl32.Vec4{3: l.Near}), mgl32.Vec4{3: l.Far}.Sub(w),
	}
	for i, plane := range frustum {
		frustum[i] = plane.Mul(1 / plane.Vec3().Len())
	}
	return frustum
}

// Classify reports whether an axis-aligned box, given by its centre and half its size, lies wholly
// outside one plane, or wholly inside all. A box just past an edge of the frustum may be neither.
func (f *Frustum) Classify(centre, half mgl32.Vec3) (outside, inside bool) {
	abs := func(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
	x, y, z, halfX, halfY, halfZ := centre[0], centre[1], centre[2], half[0], half[1], half[2]
	inside = true
	for i := range f {
		p := &f[i]
		distance, reach := p[0]*x+p[1]*y+p[2]*z+p[3], abs(p[0])*halfX+abs(p[1])*halfY+abs(p[2])*halfZ
		if distance < -reach {
			return true, false
		}
		inside = inside && distance >= reach
	}
	return false, inside
}
