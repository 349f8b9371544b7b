package spatial

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/scene"
)

// A Hit is where a ray meets a triangle.
type Hit struct {
	Distance float32 // in lengths of the ray's direction
	Triangle uint32  // in the mesh
	Material uint16
	U, V     float32 // the weights of its second and third corners
	Behind   bool    // the ray met the triangle's back
	Mover    uint32
}

// Cast returns the nearest hit from origin up to reach lengths of direction.
func (x *Index) Cast(origin, direction mgl32.Vec3, reach float32) (Hit, bool) {
	r := x.newRay(origin, direction, reach)
	x.root.trace(&r)
	return r.hit, r.found
}

// Blocked reports whether anything lies between two points. It is faster than Cast.
func (x *Index) Blocked(from, to mgl32.Vec3) bool {
	r := x.newRay(from, to.Sub(from), 1)
	r.anyHit = true
	x.root.trace(&r)
	return r.found
}

// A ray's arithmetic is written out in scalars, which Go keeps in registers:
// baking spends most of its time here.
type ray struct {
	origin, direction, inverse mgl32.Vec3
	first                      [3]uint8 // on each axis, the end of a box that the ray meets first
	hit                        Hit      // its distance is the reach until something is found
	shifts                     scene.Shifts
	found, anyHit              bool
}

func (x *Index) newRay(origin, direction mgl32.Vec3, reach float32) ray {
	r := ray{shifts: x.shifts, origin: origin, direction: direction, hit: Hit{Distance: reach}}
	for axis, d := range direction {
		if r.inverse[axis] = 1 / cmp.Or(d, 1e-20); d < 0 {
			r.first[axis] = 1
		}
	}
	return r
}

const missed = math.MaxInt32

// entry returns the distance at which the ray enters a box, or missed. Distances
// are compared by their bits, which sort as positive floats do and need no branch.
func (r *ray) entry(ends *[2]mgl32.Vec3) int32 {
	at := func(end uint8, axis int) int32 {
		return int32(math.Float32bits((ends[end&1][axis] - r.origin[axis]) * r.inverse[axis]))
	}
	x, y, z := r.first[0], r.first[1], r.first[2]
	enter := max(at(x, 0), at(y, 1), at(z, 2), 0)
	leave := min(at(x^1, 0), at(y^1, 1), at(z^1, 2), int32(math.Float32bits(r.hit.Distance)))
	if enter-8 > leave { // The margin covers rounding in flat boxes.
		enter = missed
	}
	return enter
}

func (t *tree) trace(r *ray) {
	if len(t.nodes) == 0 {
		return
	}
	var stack [maxDepth + 2]uint32 // starts with the root, node 0
	for top := 1; top > 0; {
		top--
		n := &t.nodes[stack[top]]
		if n.count == 0 {
			near, far := n.first, n.first+1
			toNear, toFar := r.entry(&t.nodes[near].ends), r.entry(&t.nodes[far].ends)
			if toFar < toNear {
				near, far = far, near
			}
			if stack[top] = far; max(toNear, toFar) != missed {
				top++
			}
			if stack[top] = near; min(toNear, toFar) != missed {
				top++
			}
			continue
		}
		for i := n.first; i < n.first+n.count; i++ {
			if t.regions != nil {
				t.regions[i]().trace(r)
			} else {
				r.meet(&t.triangles[i])
			}
		}
		if r.found && r.anyHit {
			return
		}
	}
}

// meet is the Möller–Trumbore test, widened a little so that no ray slips
// between two triangles.
func (r *ray) meet(t *triangle) {
	const margin = 1e-5
	dx, dy, dz := r.direction[0], r.direction[1], r.direction[2]
	ux, uy, uz := t.b[0]-t.a[0], t.b[1]-t.a[1], t.b[2]-t.a[2]
	vx, vy, vz := t.c[0]-t.a[0], t.c[1]-t.a[1], t.c[2]-t.a[2]
	px, py, pz := dy*vz-dz*vy, dz*vx-dx*vz, dx*vy-dy*vx
	determinant := ux*px + uy*py + uz*pz
	if determinant == 0 || t.grown {
		return
	}
	inverse := 1 / determinant
	sx, sy, sz := r.origin[0]-t.a[0], r.origin[1]-t.a[1], r.origin[2]-t.a[2]
	if t.mover > 0 {
		shift := r.shifts.Of(t.mover)
		sx, sy, sz = sx-shift[0], sy-shift[1], sz-shift[2]
	}
	u := (sx*px + sy*py + sz*pz) * inverse
	if u < -margin || u > 1+margin {
		return
	}
	qx, qy, qz := sy*uz-sz*uy, sz*ux-sx*uz, sx*uy-sy*ux
	v := (dx*qx + dy*qy + dz*qz) * inverse
	distance := (vx*qx + vy*qy + vz*qz) * inverse
	if v >= -margin && u+v <= 1+margin && distance >= 0 && distance < r.hit.Distance {
		r.hit, r.found = Hit{distance, t.number, t.material, u, v, determinant < 0, t.mover}, true
	}
}
