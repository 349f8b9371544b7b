package walk

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
)

// reachStride is the distance between the places that Reach tries, in radii of the body.
const reachStride = 1.5

// A survey spreads over a level from its starts, as far as a body can step, jump, drop or be sent.
type survey struct {
	*Walker
	level  *scene.Level
	stride float64
	seen   map[[3]int]bool
	places []mgl64.Vec3 // of feet
	eyes   []mgl64.Vec3 // of those that are there with the movers at rest
}

// Reach returns eyes on a lattice over all the floors that can be reached, the nearest
// to a start first. It stops at a limit, and reports whether it got everywhere.
func Reach(level *scene.Level, limit int) (eyes []mgl64.Vec3, whole bool) {
	s := survey{Walker: NewTourist(level, level.Starts[0]), level: level, seen: map[[3]int]bool{}}
	s.stride = reachStride * s.body.Radius
	for _, start := range level.Starts {
		s.arrive(start)
	}
	next := 0
	for ; next < len(s.places) && len(s.places) < limit; next++ {
		from := s.places[next]
		for _, moved := range [...]bool{false, true} { // Lifts and floors may be at either end.
			if s.shiftNear(from, moved) || !moved {
				s.spread(from)
			}
		}
		s.shiftNear(from, false)
	}
	return s.eyes, next == len(s.places)
}

// shiftNear puts the lifts and switched movers near some feet at one end, and reports whether there are any.
func (s *survey) shiftNear(feet mgl64.Vec3, moved bool) (some bool) {
	m := s.machinery
	s.feet = feet
	m.found = m.zones.Overlapping(m.found[:0], new(s.box()))
	for _, zone := range m.found {
		if i := m.owners[zone]; m.movers[i].Kind != scene.Door {
			if m.shifts[i], some = m.movers[i].Travel, true; !moved {
				m.shifts[i] = m.movers[i].Travel.Mul(0)
			}
		}
	}
	return some
}

func (s *survey) arrive(pose camera.Pose) {
	s.Place(pose)
	s.free()
	s.drop(s.feet)
}

func (s *survey) note(feet mgl64.Vec3, atRest bool) {
	key := [3]int{int(math.Round(feet[0] / s.stride)), int(math.Round(feet[1] / s.stride)), int(math.Floor(feet[2]/s.body.Height + 0.3))}
	if !s.seen[key] {
		s.seen[key], s.places = true, append(s.places, feet)
		if atRest {
			s.eyes = append(s.eyes, feet.Add(mgl64.Vec3{2: s.body.EyeHeight}))
		}
	}
}

func (s *survey) drop(feet mgl64.Vec3) {
	feet[2] = min(feet.Z(), float64(s.level.Bounds.Max.Z())+s.body.Height)
	for stage := 0; feet.Z() > s.bottom && stage < 1000; stage++ { // in stages, since a long sweep meets many triangles
		var ground spatial.Contact
		if feet, ground = s.sweep(feet, mgl64.Vec3{2: -2 * s.body.Height}); ground.Fraction == 1 {
			continue
		}
		if ground.Normal.Z() >= walkableNormalZ {
			s.note(feet, s.machinery.shifts.Of(ground.Mover) == mgl32.Vec3{})
			if ground.Mover > 0 {
				s.ride(feet, ground.Mover-1)
			}
		}
		return
	}
}

// ride notes a mover's other end, if the way there is clear.
func (s *survey) ride(feet mgl64.Vec3, mover uint32) {
	shift := &s.machinery.shifts[mover]
	here, there := *shift, s.level.Movers[mover].Travel.Sub(*shift)
	if there.Z() < here.Z() {
		*shift = there
	}
	end, contact := s.sweep(feet, camera.Widen(there.Sub(here)).Mul(0.9999))
	if *shift = here; contact.Fraction == 1 && s.level.Movers[mover].Kind != scene.Door {
		s.note(end, there == mgl32.Vec3{})
	}
}

func (s *survey) spread(from mgl64.Vec3) {
	if s.touches(from) {
		return
	}
	for side := range 4 {
		way := camera.Widen(camera.Forward(float32(side) * math.Pi / 2)).Mul(s.stride)
		for _, lift := range [...]float64{0, s.body.Step, s.body.Jump} {
			raised, _ := s.sweep(from, mgl64.Vec3{2: lift})
			if over, contact := s.sweep(raised, way); contact.Fraction == 1 {
				s.drop(over)
				break
			}
		}
	}
	v := s.volumes()
	s.feet = from
	reach := new(s.box()).Grown(camera.Narrow(mgl64.Vec3{s.stride, s.stride, 0}))
	for _, i := range v.index.Overlapping(nil, &reach) {
		switch volume := &v.all[i]; volume.Kind {
		case scene.Teleporter:
			s.arrive(volume.To)
		case scene.JumpPad:
			s.Place(camera.Pose{Eye: from.Add(mgl64.Vec3{2: s.body.EyeHeight})})
			for s.velocity = camera.Widen(volume.Velocity); !s.grounded && s.feet.Z() > s.bottom && s.velocity.Z() > -fastestFall; {
				s.velocity[2] -= scene.Gravity * tickSeconds
				if s.moveThroughAir(); s.velocity == (mgl64.Vec3{}) {
					break
				}
			}
			s.drop(s.feet)
		case scene.Liquid, scene.Ladder: // One can rise to its top, and get off there.
			top, _ := s.sweep(from, mgl64.Vec3{2: max(float64(volume.Box.Max.Z())-from.Z(), 0) + s.body.Step})
			for side := range 4 {
				if over, contact := s.sweep(top, camera.Widen(camera.Forward(float32(side)*math.Pi/2)).Mul(2*s.stride)); contact.Fraction == 1 {
					s.drop(over)
				}
			}
		}
	}
}
