package walk

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
)

const (
	swimGrip     = 5   // 1/s
	swimFactor   = 0.7 // times the walking speed, on a ladder too
	sinking      = 0.2 // of that, with no input
	launchThrust = 6   // m/s² of steering after a jump pad
	handReach    = 0.1 // metres from the body to a ladder
)

// volumes finds those of a level that are near the walker.
type volumes struct {
	all   []scene.Volume
	index *spatial.Boxes
	found []int
}

func newVolumes(level *scene.Level) *volumes {
	v := &volumes{found: make([]int, 0, 64)}
	if level.Volumes != nil {
		v.all = level.Volumes()
	}
	boxes := make([]scene.Box, len(v.all))
	for i := range boxes {
		boxes[i] = v.all[i].Box
	}
	v.index = spatial.NewBoxes(boxes)
	return v
}

// meetVolumes acts on a walker whose feet have just come from a place.
func (w *Walker) meetVolumes(from mgl64.Vec3) {
	v, box := w.volumes(), w.box()
	centre, was, hands := box.Centre(), camera.Narrow(w.centre(from)), mgl32.Vec3{handReach, handReach, 0}
	w.swimming, w.submerged, w.climbing = false, false, false
	v.found = v.index.Overlapping(v.found[:0], new(box.Grown(hands)))
	for _, i := range v.found {
		volume, half := &v.all[i], camera.Narrow(w.half())
		directed := volume.Entry != mgl32.Vec3{}
		if directed {
			half = mgl32.Vec3{}
		}
		switch volume.Kind {
		case scene.Liquid:
			w.swimming = w.swimming || volume.Meets(centre, mgl32.Vec3{})
			w.submerged = w.submerged || volume.Meets(centre.Add(mgl32.Vec3{2: 0.15}), mgl32.Vec3{})
		case scene.Ladder:
			w.climbing = w.climbing || volume.Meets(centre, half.Add(hands))
		case scene.JumpPad:
			if volume.Meets(centre, half) && w.mode == Walking {
				w.velocity, w.grounded, w.launched = camera.Widen(volume.Velocity), false, true
				w.velocity[2] += scene.Gravity * tickSeconds / 2 // Ticks then follow the true arc.
			}
		case scene.Teleporter: // Only on the way in, so that arriving in one goes no further.
			if volume.Meets(centre, half) && !volume.Meets(was, half) && (!directed || centre.Sub(was).Dot(volume.Entry) > 0) {
				safe, pending := w.lastSafe, w.pending
				w.Place(volume.To)
				w.awake, w.lastSafe, w.pending = true, safe, pending
				w.free()
				return
			}
		}
	}
}

// swim moves one tick through liquid or on a ladder. It reports false if the walker has a hold on neither.
func (w *Walker) swim(in Input) bool {
	level := w.direction(in, camera.Pose{Azimuth: w.heading.Azimuth})
	switch {
	case w.swimming && !w.submerged && in.Up > 0: // A leap from the surface clears the bank.
		w.velocity[2] = math.Sqrt(2 * scene.Gravity * (w.body.Jump + w.body.Height/4))
	case w.swimming:
		direction := w.direction(in, w.heading).Add(mgl64.Vec3{2: in.Up})
		if !in.moves() && !w.grounded {
			direction[2] = -sinking
		}
		w.velocity = w.steer(w.velocity, direction.Mul(swimFactor/max(direction.Len(), 1)), in, swimGrip)
	case w.climbing && !w.launched:
		rise := in.Forward
		if w.heading.Inclination < -0.6 { // Looking down, forward is down.
			rise = -rise
		}
		if rise += in.Up; rise <= 0 && w.grounded {
			return false
		}
		level = level.Mul(0.25)
		w.velocity = w.steer(w.velocity, level.Add(mgl64.Vec3{2: swimFactor * mgl64.Clamp(rise, -1, 1)}), in, groundGrip)
	default:
		return false
	}
	w.launched = false
	if w.grounded && w.velocity.Z() <= 0.01 {
		w.velocity[2] = 0
		w.moveOverGround()
		return true
	}
	w.grounded = false
	w.moveThroughAir()
	return true
}
