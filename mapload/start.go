package mapload

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
)

// findStart stands the walker on a large floor with headroom, facing open space.
// With no such floor, it looks at the level from outside.
func findStart(level *scene.Level) camera.Pose {
	type floor struct {
		centre mgl32.Vec3
		area   float32
	}
	var floors []floor
	for triangle := range uint32(level.TriangleCount()) {
		a, b, c := level.Triangle(triangle)
		if normal := scene.AreaVector([]scene.Vertex{*a, *b, *c}); normal.Z() > 0.9*normal.Len() && !level.Materials[level.SurfaceOf(triangle).Material].Sky {
			floors = append(floors, floor{a.Position.Add(b.Position).Add(c.Position).Mul(1.0 / 3), normal.Z()})
		}
	}
	slices.SortStableFunc(floors, func(a, b floor) int { return cmp.Compare(b.area, a.area) })

	solid, body := spatial.Solid(level), level.Body
	for _, f := range floors[:min(len(floors), 256)] {
		above := func(metres float64) mgl32.Vec3 { return f.centre.Add(mgl32.Vec3{2: float32(metres)}) }
		if solid.Touches(camera.Widen(above(body.Height/2+0.1)), camera.Widen(mgl32.Vec3{float32(body.Radius), float32(body.Radius), float32(body.Height/2 - 0.09)})) {
			continue
		}
		pose, furthest := camera.Pose{Eye: camera.Widen(above(body.EyeHeight))}, float32(0)
		for spoke := range 8 {
			azimuth := float32(spoke) * math.Pi / 4
			if hit, ok := solid.Cast(above(body.EyeHeight), camera.Forward(azimuth), math.MaxFloat32); ok && hit.Distance > furthest {
				pose.Azimuth, furthest = azimuth, hit.Distance
			}
		}
		return pose
	}
	pose := camera.Pose{Inclination: -0.5}
	pose.Eye = camera.Widen(level.Bounds.Centre().Sub(pose.LineOfSight().Mul(0.75*level.Bounds.Size().Len() + 0.2)))
	return pose
}
