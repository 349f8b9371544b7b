package scene

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/projection"
)

const (
	// Distance is cut into shells, eight to each doubling, from 1/16 m.
	shells = 160
	// fewestToOcclude is the triangles in view below which drawing them costs less than hiding them.
	fewestToOcclude = 500
)

func shellOf(metres float32) int {
	const first = 123 << 3 // the top bits of 1/16
	return min(max(int(int32(math.Float32bits(metres))>>20)-first, 0), shells-1)
}

// An occlusion drops the clusters that opaque triangles hide. It sweeps outward from the
// eye, and a triangle covers its pixels only once the sweep has passed all of it.
// One bit a pixel is therefore enough, and only what shows through a crack can change.
type occlusion struct {
	coverage
	rows [3]mgl32.Vec3 // from the eye to x × w, y × w and w, in pixels and metres
	eye  mgl32.Vec3
	near float32

	// Each shell has a list of the clusters that begin in it, and of the triangles that end in it.
	firstKey, firstOccluder [shells]int32 // from 1
	nextKey                 []int32
	occluders               []occluder
	seen                    []bool // of each key
}

type occluder struct {
	corners     [4][2]float32
	count, next int32
}

// project takes a point that is measured from the eye.
func (o *occlusion) project(x, y, z float32) (px, py, w float32) {
	r := &o.rows
	return r[0][0]*x + r[0][1]*y + r[0][2]*z, r[1][0]*x + r[1][1]*y + r[1][2]*z, r[2][0]*x + r[2][1]*y + r[2][2]*z
}

// sift returns the keys of the clusters that may be seen, in the same order.
func (o *occlusion) sift(level *Level, view *View, lens projection.Lens, keys []uint64) []uint64 {
	clusterOf := func(key uint64) *cluster { return &level.clusters[key&(1<<clusterBits-1)] }
	o.eye, o.near, o.nextKey = view.Origin(), lens.Near, o.nextKey[:0]
	clip, triangles, lastShell := lens.Matrix(projection.DepthW).Mul4(view.Pose.ViewFrom(o.eye)), 0, 0
	w, width, height := clip.Row(3).Vec3(), float32(lens.Canvas.X), float32(lens.Canvas.Y)
	o.rows = [3]mgl32.Vec3{w.Add(clip.Row(0).Vec3()).Mul(width / 2), w.Sub(clip.Row(1).Vec3()).Mul(height / 2), w}
	o.firstKey, o.firstOccluder, o.occluders = [shells]int32{}, [shells]int32{}, o.occluders[:0]
	behind := w.Mul(-1)
	for i, key := range keys {
		c := clusterOf(key)
		shell := shellOf(-0.99 * c.box.furthestAlong(&behind, &o.eye)) // A decal is drawn a little nearer.
		o.nextKey, o.firstKey[shell] = append(o.nextKey, o.firstKey[shell]), int32(i+1)
		triangles, lastShell = triangles+int(c.Count), max(lastShell, shell)
	}
	if triangles < fewestToOcclude {
		return keys
	}
	o.reset(lens.Canvas)
	o.seen = slices.Grow(o.seen[:0], len(keys))[:len(keys)]
	clear(o.seen)
	budget := 4000 + triangles/8 // of occluders, so that a view with nothing hidden loses little
	for shell := 0; shell <= lastShell && o.openRows > 0; shell++ {
		for i := o.firstKey[shell]; i > 0; i = o.nextKey[i-1] {
			c := clusterOf(keys[i-1])
			if o.hides(&c.box) {
				continue
			}
			o.seen[i-1] = true
			if style := &level.Batches[c.batch].Style; budget > 0 && style.occludes() {
				budget -= int(c.Count)
				o.queue(level.Mesh, c, o.eye.Sub(view.Shifts.Of(c.mover)), style.TwoSided)
			}
		}
		for i := o.firstOccluder[shell]; i > 0 && shell < lastShell; i = o.occluders[i-1].next {
			o.fill(o.occluders[i-1].corners[:o.occluders[i-1].count])
		}
	}
	kept := keys[:0]
	for i, key := range keys {
		if o.seen[i] {
			kept = append(kept, key)
		}
	}
	return kept
}

func (s *Style) occludes() bool {
	return (s.Phase() == OpaquePhase || s.Sky) && s.Drawn() && !s.shifts()
}

func (o *occlusion) hides(box *Box) bool {
	left, top, right, bottom := float32(math.MaxFloat32), float32(math.MaxFloat32), float32(-math.MaxFloat32), float32(-math.MaxFloat32)
	ends := [2]mgl32.Vec3{box.Min.Sub(o.eye), box.Max.Sub(o.eye)}
	for corner := range 8 {
		x, y, w := o.project(ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2])
		if w < o.near {
			return false
		}
		x, y = x/w, y/w
		left, right, top, bottom = min(left, x), max(right, x), min(top, y), max(bottom, y)
	}
	// A pixel's margin covers the ways in which the driver rounds differently.
	return o.covers(image.Rectangle{
		image.Pt(firstAfter(float64(left-1), o.size.X), firstAfter(float64(top-1), o.size.Y)),
		image.Pt(firstAfter(float64(right+1), o.size.X), firstAfter(float64(bottom+1), o.size.Y)),
	})
}

// queue projects a cluster's triangles, cuts them at the near plane, and files those that face the eye.
func (o *occlusion) queue(m *Mesh, c *cluster, eye mgl32.Vec3, twoSided bool) {
	for triangle := c.First; triangle < c.First+c.Count; triangle++ {
		var p [3][3]float32
		for i, index := range m.Indices[3*triangle:][:3] {
			at := &m.Vertices[index].Position
			p[i][0], p[i][1], p[i][2] = o.project(at[0]-eye[0], at[1]-eye[1], at[2]-eye[2])
		}
		facing := p[0][0]*(p[1][1]*p[2][2]-p[1][2]*p[2][1]) - p[0][1]*(p[1][0]*p[2][2]-p[1][2]*p[2][0]) + p[0][2]*(p[1][0]*p[2][1]-p[1][1]*p[2][0])
		if facing < 0 && twoSided {
			p[1], p[2] = p[2], p[1]
		} else if facing <= 0 {
			continue
		}
		var out occluder
		for i := range p {
			inside, outside := &p[(i+2)%3], &p[i]
			if inside[2] < o.near {
				inside, outside = outside, inside
			}
			if inside[2] >= o.near && outside[2] < o.near {
				t := (inside[2] - o.near) / (inside[2] - outside[2])
				out.corners[out.count] = [2]float32{(inside[0] + t*(outside[0]-inside[0])) / o.near, (inside[1] + t*(outside[1]-inside[1])) / o.near}
				out.count++
			}
			if p[i][2] >= o.near {
				out.corners[out.count] = [2]float32{p[i][0] / p[i][2], p[i][1] / p[i][2]}
				out.count++
			}
		}
		if shell := shellOf(max(p[0][2], p[1][2], p[2][2])); out.count > 2 {
			out.next = o.firstOccluder[shell]
			o.occluders = append(o.occluders, out)
			o.firstOccluder[shell] = int32(len(o.occluders))
		}
	}
}
