package check

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
	"github.com/mapwalk/mapwalk/scene/walk"
)

// leak looks for the outside from where a walker can go. A gap that no such line of sight passes through is missed.
func (c *checker) leak() {
	const places, rays = 20_000, 48
	eyes, _ := walk.Reach(c.Level, places)
	for i, eye := range append(eyes, c.Starts[0].Eye) {
		for ray := range rays { // on a spiral over the sphere, which differs from place to place
			share := (float64(ray) + math.Mod(0.618034*float64(i), 1)) / rays
			pose := camera.Pose{Eye: eye}.Turned(float32(math.Mod(2.39996*float64(ray+i*rays), 2*math.Pi)), float32(math.Asin(2*share-1)))
			if _, met := c.solid.Cast(camera.Narrow(eye), pose.LineOfSight(), math.MaxFloat32); !met {
				c.add(true, c.name, &pose, "the map leaks: the outside is under the crosshair")
				return
			}
		}
	}
}

// flicker finds faces of different materials that lie in one plane and overlap.
func (c *checker) flicker() {
	const mostFindings, perMetre = 20, 500
	planes := map[[4]int32][]uint32{}
	var order [][4]int32
	for triangle := range uint32(c.TriangleCount()) {
		surface := c.SurfaceOf(triangle)
		a, b, d := c.Triangle(triangle)
		normal, m := scene.AreaVector([]scene.Vertex{*a, *b, *d}), &c.Materials[surface.Material]
		if normal.Len() < 1e-3 || m.Phase() != scene.OpaquePhase || m.Decal || m.Sprite != scene.NoSprite || surface.Mover > 0 {
			continue
		}
		var key [4]int32
		for i, value := range normal.Normalize().Vec4(normal.Normalize().Dot(a.Position)) {
			key[i] = int32(math.Round(float64(value) * perMetre))
		}
		if planes[key] = append(planes[key], triangle); len(planes[key]) == 2 {
			order = append(order, key)
		}
	}
	told := map[[2]uint32]bool{}
	for _, key := range order {
		group := planes[key]
		if material := c.SurfaceOf(group[0]).Material; !slices.ContainsFunc(group, func(t uint32) bool { return c.SurfaceOf(t).Material != material }) {
			continue
		}
		boxes := make([]scene.Box, len(group))
		for i, triangle := range group {
			boxes[i] = scene.EmptyBox()
			for _, corner := range c.corners(triangle) {
				boxes[i].Include(&corner)
			}
		}
		index := spatial.NewBoxes(boxes)
		for i, first := range group {
			for _, j := range index.Overlapping(nil, new(boxes[i].Grown(mgl32.Vec3{0.002, 0.002, 0.002}))) {
				a, b := c.SurfaceOf(first), c.SurfaceOf(group[j])
				if pair := [2]uint32{a.Source, b.Source}; a.Material < b.Material && !told[pair] && overlap(c.corners(first), c.corners(group[j])) {
					place, pose := c.behold(first)
					c.add(false, place, pose, "%s and %s overlap in one plane, and will flicker", c.Materials[a.Material].Name, c.Materials[b.Material].Name)
					if told[pair] = true; len(told) == mostFindings {
						c.add(false, c.name, nil, "only the first %d overlaps are listed", mostFindings)
						return
					}
				}
			}
		}
	}
}

func (c *checker) corners(triangle uint32) [3]mgl32.Vec3 {
	a, b, d := c.Triangle(triangle)
	return [3]mgl32.Vec3{a.Position, b.Position, d.Position}
}

// overlap reports whether no edge of either of two coplanar triangles parts them, to within a centimetre.
func overlap(a, b [3]mgl32.Vec3) bool {
	for range 2 {
		normal := a[1].Sub(a[0]).Cross(a[2].Sub(a[0]))
		for i, from := range a {
			inward := normal.Cross(a[(i+1)%3].Sub(from)).Normalize()
			if max(inward.Dot(b[0].Sub(from)), inward.Dot(b[1].Sub(from)), inward.Dot(b[2].Sub(from))) < 0.01 {
				return false
			}
		}
		a, b = b, a
	}
	return true
}
