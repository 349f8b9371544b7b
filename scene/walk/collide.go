package walk

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/scene/spatial"
)

// walkableNormalZ makes the steepest slope that one can stand on about 46°.
const walkableNormalZ = 0.69

func (w *Walker) half() mgl64.Vec3 {
	return mgl64.Vec3{w.body.Radius, w.body.Radius, w.body.Height / 2}
}

func (w *Walker) centre(feet mgl64.Vec3) mgl64.Vec3 {
	return feet.Add(mgl64.Vec3{2: w.body.Height / 2})
}

// sweep returns where the feet end up on a straight move, and what stopped them.
func (w *Walker) sweep(feet, move mgl64.Vec3) (mgl64.Vec3, spatial.Contact) {
	contact := w.solid().Sweep(w.centre(feet), w.half(), move)
	return feet.Add(move.Mul(contact.Fraction)), contact
}

// groundBelow returns where the feet would stand, at most reach metres down.
func (w *Walker) groundBelow(feet mgl64.Vec3, reach float64) (mgl64.Vec3, bool) {
	landed, contact := w.sweep(feet, mgl64.Vec3{2: -reach})
	return landed, contact.Normal.Z() >= walkableNormalZ
}

// slide moves for one tick, gliding along what it meets, and returns the new feet
// and velocity. On foot, a slope too steep to stand on is a wall.
func (w *Walker) slide(feet, velocity mgl64.Vec3, onFoot bool) (mgl64.Vec3, mgl64.Vec3) {
	var planes [4]mgl64.Vec3
	wanted, remaining := velocity, tickSeconds
	for met := range planes {
		var contact spatial.Contact
		if feet, contact = w.sweep(feet, velocity.Mul(remaining)); contact.Fraction == 1 {
			break
		}
		remaining *= 1 - contact.Fraction
		n := contact.Normal
		if onFoot && n.Z() < walkableNormalZ && n.Vec2().Len() > 1e-6 {
			n = n.Vec2().Normalize().Vec3(0)
		}
		planes[met] = n
		velocity = along(wanted, planes[:met+1])
	}
	return feet, velocity
}

// along returns what is left of a velocity that may enter none of the planes: it
// runs along one of them, along the crease of two, or stops.
func along(velocity mgl64.Vec3, planes []mgl64.Vec3) mgl64.Vec3 {
	clears := func(v mgl64.Vec3) bool {
		for _, n := range planes {
			if v.Dot(n) < -1e-11 {
				return false
			}
		}
		return true
	}
	for _, n := range planes {
		if v := velocity.Sub(n.Mul(min(velocity.Dot(n), 0))); clears(v) {
			return v
		}
	}
	for i, n := range planes {
		for _, other := range planes[:i] {
			crease := n.Cross(other)
			if size := crease.LenSqr(); size > 1e-12 {
				if v := crease.Mul(velocity.Dot(crease) / size); clears(v) {
					return v
				}
			}
		}
	}
	return mgl64.Vec3{}
}

func (w *Walker) moveThroughAir() {
	falling := w.velocity.Z() <= 0
	steered := w.velocity
	w.feet, w.velocity = w.slide(w.feet, w.velocity, false)
	// A steep slope must not turn a run into a climb.
	w.velocity[2] = min(w.velocity.Z(), max(steered.Z(), 0))
	if landed, ok := w.groundBelow(w.feet, 2*spatial.Skin); ok && falling {
		w.feet, w.grounded = landed, true
	}
}

// moveOverGround walks one tick, up a step if that gets further, and then down to
// the ground if it is within a step.
func (w *Walker) moveOverGround() {
	start, wanted := w.feet, w.velocity
	progress := func(feet mgl64.Vec3) float64 { return feet.Sub(start).Dot(wanted) }
	w.feet, w.velocity = w.slide(start, wanted, true)
	if w.velocity != wanted {
		raised, _ := w.sweep(start, mgl64.Vec3{2: w.body.Step})
		over, velocity := w.slide(raised, wanted, true)
		landed, ok := w.groundBelow(over, over.Z()-start.Z()+2*spatial.Skin)
		if ok && progress(landed) > progress(w.feet)+1e-9 {
			w.feet, w.velocity = landed, velocity
		}
	}
	w.velocity[2] = 0
	var landed mgl64.Vec3
	if landed, w.grounded = w.groundBelow(w.feet, w.body.Step+2*spatial.Skin); w.grounded {
		w.feet = landed
	}
	// The eye follows a slope at once, and a step gradually.
	if rise := w.feet.Z() - start.Z(); math.Abs(rise) > 1.1*wanted.Len()*tickSeconds {
		headroom := (w.body.Height - w.body.EyeHeight) / 2
		if w.eyeLag -= rise; w.eyeLag > headroom { // It may linger only in open air.
			above, _ := w.sweep(w.feet, mgl64.Vec3{2: w.eyeLag})
			w.eyeLag = min(w.eyeLag, above.Z()-w.feet.Z()+headroom)
		}
		w.eyeLag = mgl64.Clamp(w.eyeLag, -w.body.Step, w.body.Step)
	}
}
