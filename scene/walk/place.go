package walk

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
)

// EyeAbove returns the eye of a walker who stands at (x, y) in map space, on the
// lowest floor there that has headroom. It reports false if there is none.
func EyeAbove(level *scene.Level, x, y float64) (mgl64.Vec3, bool) {
	solid := spatial.Solid(level)
	up := mgl32.Vec3{0, 0, 1}
	from := mgl32.Vec3{float32(x), float32(y), level.Bounds.Min.Z() - 1}
	for {
		floor, ok := solid.Cast(from, up, math.MaxFloat32)
		if !ok {
			return mgl64.Vec3{}, false
		}
		z := from.Z() + floor.Distance
		from[2] = math.Nextafter32(z+spatial.Skin, math.MaxFloat32)
		// Going up, a floor is met from behind. If another follows, this one is buried.
		next, roofed := solid.Cast(from, up, math.MaxFloat32)
		eye := mgl64.Vec3{x, y, float64(z) + level.Body.EyeHeight}
		if floor.Behind && (!roofed || !next.Behind && float64(next.Distance) >= level.Body.Height) && !WalledIn(solid, eye) {
			return eye, true
		}
	}
}

// WalledIn reports whether a point is inside a wall: all around, it sees the backs of faces or nothing.
// Inside a shut door it sees the frame, so there one back is enough.
func WalledIn(solid *spatial.Index, point mgl64.Vec3) bool {
	var backs, fronts bool
	for spoke := range 8 {
		hit, ok := solid.Cast(camera.Narrow(point), camera.Forward(0.1+float32(spoke)*math.Pi/4), math.MaxFloat32)
		if ok && hit.Behind && hit.Mover > 0 {
			return true
		}
		backs, fronts = backs || ok && hit.Behind, fronts || ok && !hit.Behind && hit.Mover == 0 // A mover may reach into walls.
	}
	return backs && !fronts
}

// escape moves a body that is wholly inside a wall, or whose eye is, to just outside the nearest face.
func (w *Walker) escape() {
	eye, best, way := camera.Narrow(w.eye), float32(math.MaxFloat32), mgl32.Vec3{}
	if !WalledIn(w.solid(), w.eye) {
		return
	}
	for spoke := range 8 {
		ahead := camera.Forward(float32(spoke) * math.Pi / 4)
		hit, ok := w.solid().Cast(eye, ahead, best)
		beyond := camera.Widen(ahead).Mul(float64(hit.Distance) + 1.5*w.body.Radius)
		if _, floored := w.solid().Cast(eye.Add(camera.Narrow(beyond)), mgl32.Vec3{2: -1}, 100); ok && floored && !WalledIn(w.solid(), w.eye.Add(beyond)) {
			best, way = hit.Distance, camera.Narrow(beyond)
		}
	}
	w.feet, w.eye, w.awake = w.feet.Add(camera.Widen(way)), w.eye.Add(camera.Widen(way)), way != mgl32.Vec3{}
}

// free moves a body that overlaps the level to the nearest clear place that the
// eye can see. Where there is none it stays, and can still back out.
func (w *Walker) free() {
	if w.mode == Ghost || !w.touches(w.feet) {
		return
	}
	eye := camera.Narrow(w.eye)
	fits := func(offset mgl64.Vec3) bool {
		centre := w.centre(w.feet.Add(offset))
		return !w.solid().Touches(centre, w.half()) && !w.solid().Blocked(eye, camera.Narrow(centre))
	}
	if lift := (mgl64.Vec3{2: spatial.Skin}); fits(lift) { // It stands exactly on a floor.
		w.feet = w.feet.Add(lift)
		return
	}
	const rings = 24
	stride := w.body.Height / 16
	best, bestDistance := mgl64.Vec3{}, math.Inf(1)
	for z := -rings; z <= rings; z++ {
		for ring := range rings / 2 {
			for spoke := range min(8, 1+8*ring) {
				sideways := camera.Widen(camera.Forward(float32(spoke) * math.Pi / 4)).Mul(float64(ring))
				offset := sideways.Add(mgl64.Vec3{2: float64(z)}).Mul(stride).Add(mgl64.Vec3{2: spatial.Skin})
				if offset.Len() < bestDistance && fits(offset) {
					best, bestDistance = offset, offset.Len()
				}
			}
		}
	}
	w.feet = w.feet.Add(best)
}
