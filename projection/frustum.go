package projection

import "github.com/go-gl/mathgl/mgl32"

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

// Excludes reports whether an axis-aligned box lies wholly outside one plane.
// A box just past an edge of the frustum may be kept; one in view always is.
func (f *Frustum) Excludes(low, high mgl32.Vec3) bool {
	for i := range f {
		p := &f[i]
		inmost := max(p[0]*low[0], p[0]*high[0]) + max(p[1]*low[1], p[1]*high[1]) + max(p[2]*low[2], p[2]*high[2])
		if inmost+p[3] < 0 {
			return true
		}
	}
	return false
}
