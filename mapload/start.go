package mapload

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
)

const (
	spokes = 8
	// lookout is how far, in metres, a place's surroundings are surveyed. Longer rays
	// would have much of a large level indexed.
	lookout = 20
)

// findStart stands the walker on a floor with headroom, facing open space. With no
// such floor, it looks at the level from outside and reports false.
func findStart(level *scene.Level) (start camera.Pose, onFoot bool) {
	// In a large level each place that is tried costs a part of the index.
	patience, bestScore := 200_000_000/(level.TriangleCount()+1000)/1000+1, -1
	solid := spatial.Solid(level)
	for _, place := range floorPlaces(level) {
		if pose, score, ok := survey(solid, level, place); ok && score > bestScore {
			start, bestScore = pose, score
		}
		if patience--; bestScore >= 0 && patience <= 0 || patience < -64 {
			break
		}
	}
	if bestScore >= 0 {
		return start, true
	}
	return frame(level.Bounds), false
}

// frame looks at a box from the front, a little to the right and above, from as near as shows all of it.
func frame(box scene.Box) camera.Pose {
	const slope, clearance = 0.6, 0.15 // The lens's slope is 1, and its near plane is at 0.1 m.
	pose := camera.Pose{}.Turned(camera.Azimuth(mgl32.Vec3{-0.6, -1, 0}), -0.45)
	ahead := pose.LineOfSight()
	side := ahead.Cross(mgl32.Vec3{0, 0, 1}).Normalize()
	half, distance := box.Size().Mul(0.5), float32(0)
	for corner := range 8 {
		var p mgl32.Vec3
		for axis := range p {
			p[axis] = half[axis] * float32(corner>>axis&1*2-1)
		}
		across := max(mgl32.Abs(p.Dot(side)), mgl32.Abs(p.Dot(side.Cross(ahead))))
		distance = max(distance, max(across/slope, clearance)-p.Dot(ahead))
	}
	pose.Eye = camera.Widen(box.Centre().Sub(ahead.Mul(distance)))
	return pose
}

// floorPlaces returns the middles of a sample of level triangles, the most central first.
func floorPlaces(level *scene.Level) (places []mgl32.Vec3) {
	const sample, mostPlaces = 4096, 512
	for triangle := 0; triangle < level.TriangleCount(); triangle += level.TriangleCount()/sample + 1 {
		a, b, c := level.Triangle(uint32(triangle))
		normal := scene.AreaVector([]scene.Vertex{*a, *b, *c})
		if normal.Z() > 0.85*normal.Len() && !level.Materials[level.SurfaceOf(uint32(triangle)).Material].Sky {
			places = append(places, a.Position.Add(b.Position).Add(c.Position).Mul(1.0/3))
		}
	}
	centre := level.Bounds.Centre().Vec2()
	slices.SortStableFunc(places, func(a, b mgl32.Vec3) int {
		return cmp.Compare(a.Vec2().Sub(centre).LenSqr(), b.Vec2().Sub(centre).LenSqr())
	})
	return places[:min(len(places), mostPlaces)]
}

// survey reports whether there is room to stand and to walk at a place, which is no mere ledge.
// It scores higher indoors than on a roof, and with walls in sight but not close.
func survey(solid *spatial.Index, level *scene.Level, floor mgl32.Vec3) (pose camera.Pose, score int, ok bool) {
	body, inward := level.Body, level.Bounds.Centre().Sub(floor).Mul(1/level.Bounds.Size().Len())
	up, eye := mgl32.Vec3{0, 0, 1}, floor.Add(mgl32.Vec3{2: float32(body.EyeHeight)})
	clearance := (body.Height - body.Step) / 2
	if solid.Touches(camera.Widen(floor).Add(mgl64.Vec3{2: body.Step + clearance}), mgl64.Vec3{body.Radius, body.Radius, clearance}) {
		return pose, 0, false
	}
	if above, roofed := solid.Cast(floor.Add(up.Mul(0.01)), up, lookout); roofed && above.Behind {
		return pose, 0, false // It is inside something.
	} else if roofed {
		score = spokes / 2
	}
	footings, drops, longest := 0, 0, float32(-1)
	for spoke := range spokes {
		azimuth := float32(spoke) * 2 * math.Pi / spokes
		ahead := camera.Forward(azimuth)
		hit, walled := solid.Cast(eye, ahead, lookout)
		// A view counts for as far as there is floor to walk on.
		reach := float32(0)
		for _, metres := range [...]float32{1.2, 2.5, 5, 10, 19} {
			if metres > hit.Distance {
				break
			}
			if below, ground := solid.Cast(eye.Add(ahead.Mul(metres)), up.Mul(-1), float32(body.EyeHeight)+metres/2); !ground || below.Behind {
				if metres < 3 {
					drops++
				}
				break
			}
			reach = metres
		}
		if reach > 0 {
			footings++
		}
		if walled && !hit.Behind && reach > 0 {
			score++
		}
		if view := reach + (hit.Distance+ahead.Dot(inward))/100; view > longest {
			pose.Azimuth, longest = azimuth, view
		}
	}
	pose.Eye = camera.Widen(eye)
	return pose, score + footings, footings >= 2 && drops <= 2 && longest >= 2.5
}
