package walk

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
)

const (
	doorReach   = 2.5  // metres from which a door opens
	useReach    = 1.5  // and from which anything else is called or used
	doorSeconds = 0.35 // to open
	doorPause   = 1    // seconds that it stays open behind the walker
	liftSpeed   = 4    // m/s
	liftPause   = 0.5  // seconds that it waits once it is boarded
)

// A motion is where a mover is and where it is going, from 0 at rest to 1.
type motion struct {
	at, was, goal float32
	waited        float32 // seconds
	active, near  bool
	delivered     bool // it has taken its rider, and stays until that steps off
}

// machinery is the state of a level's movers. A tick costs only what is near or moving.
type machinery struct {
	movers  []scene.Mover
	motions []motion
	zones   *spatial.Boxes
	owners  []int // the mover of each zone, from 0

	shifts, drawn scene.Shifts // at the last tick; and between the last two
	active, found []int
	busy          bool
}

func newMachinery(movers []scene.Mover) *machinery {
	m := &machinery{movers: movers, motions: make([]motion, len(movers)), shifts: make(scene.Shifts, len(movers)), drawn: make(scene.Shifts, len(movers))}
	var zones []scene.Box
	for i, mover := range movers {
		zone, reach := mover.Box, mgl32.Vec3{doorReach, doorReach, 1}
		if mover.Kind != scene.Door {
			zone.Merge(new(zone.Moved(mover.Travel)))
			reach = mgl32.Vec3{useReach, useReach, 1}
		}
		for _, box := range append([]scene.Box{zone}, mover.Switches...) {
			zones, m.owners = append(zones, box.Grown(reach)), append(m.owners, i)
		}
	}
	m.zones, m.active, m.found = spatial.NewBoxes(zones), make([]int, 0, 64), make([]int, 0, 64)
	return m
}

// notice marks the movers that are within reach of a box.
func (m *machinery) notice(box *scene.Box) {
	for _, i := range m.active {
		m.motions[i].near = false
	}
	m.found = m.zones.Overlapping(m.found[:0], box)
	for _, zone := range m.found {
		s := &m.motions[m.owners[zone]]
		if !s.active {
			m.active = append(m.active, m.owners[zone])
		}
		s.near, s.active = true, true
	}
}

// forget drops the movers that have nothing more to do.
func (m *machinery) forget() {
	m.active = slices.DeleteFunc(m.active, func(i int) bool {
		s := &m.motions[i]
		s.active = s.near || s.at != s.goal || s.was != s.at || s.at != 0 && m.movers[i].Kind != scene.Switched
		m.drawn[i] = m.shifts[i]
		return !s.active
	})
}

// Doors returns a function that opens the doors near an eye, shuts the others, and
// gives the shifts. It lets a recorded path be drawn with no walker.
func Doors(level *scene.Level) func(eye mgl64.Vec3) scene.Shifts {
	m := newMachinery(level.Movers)
	return func(eye mgl64.Vec3) scene.Shifts {
		m.notice(&scene.Box{Min: camera.Narrow(eye.Sub(mgl64.Vec3{2: level.Body.EyeHeight})), Max: camera.Narrow(eye)})
		for _, i := range m.active {
			if m.shifts[i] = (mgl32.Vec3{}); m.motions[i].near && m.movers[i].Kind == scene.Door {
				m.shifts[i] = m.movers[i].Travel
			}
		}
		m.forget()
		return m.shifts
	}
}

// Shifts returns where to draw the movers. It is valid until the next Advance.
func (w *Walker) Shifts() scene.Shifts {
	m := w.machinery
	for _, i := range m.active {
		s := &m.motions[i]
		m.drawn[i] = m.movers[i].Travel.Mul(s.was + (s.at-s.was)*float32(w.pending)/float32(tick))
	}
	return m.drawn
}

// Busy reports whether something will move even with no more input.
func (w *Walker) Busy() bool { return w.machinery.busy }

// CanUse reports whether a switched mover is within reach.
func (w *Walker) CanUse() bool {
	m := w.machinery
	return slices.ContainsFunc(m.active, func(i int) bool { return m.motions[i].near && m.movers[i].Kind == scene.Switched })
}

func (w *Walker) box() scene.Box {
	centre := camera.Narrow(w.centre(w.feet))
	return (&scene.Box{Min: centre, Max: centre}).Grown(camera.Narrow(w.half()))
}

func (w *Walker) touches(feet mgl64.Vec3) bool { return w.solid().Touches(w.centre(feet), w.half()) }

// runMachinery moves the movers for one tick.
func (w *Walker) runMachinery(used bool) {
	m := w.machinery
	m.notice(new(w.box()))
	m.busy = false
	var ground spatial.Contact
	if w.grounded && len(m.active) > 0 {
		_, ground = w.sweep(w.feet, mgl64.Vec3{2: -4 * spatial.Skin})
	}
	for _, i := range m.active {
		s, riding := &m.motions[i], ground.Mover == uint32(i+1)
		if s.was = s.at; w.aim(&m.movers[i], s, riding, used) || s.at != s.goal {
			m.busy = true
		}
		if s.at != s.goal {
			w.slideMover(i, riding)
		}
	}
	m.forget()
}

// aim sets a mover's goal, and reports whether it is counting down to another.
func (w *Walker) aim(mover *scene.Mover, s *motion, riding, used bool) (waiting bool) {
	otherEnd := 1 - float32(math.Round(float64(s.goal)))
	switch {
	case mover.Kind == scene.Switched:
		if used && s.near {
			s.goal = otherEnd
		}
	case !s.near:
		if s.waited += float32(tickSeconds); s.waited > doorPause {
			s.goal, s.delivered = 0, false
		}
		return s.goal != 0
	case mover.Kind == scene.Door:
		s.goal, s.waited = 1, 0
	case riding:
		if s.waited += float32(tickSeconds); used || !s.delivered && s.waited > liftPause {
			s.goal, s.delivered = otherEnd, true
		}
		return !s.delivered
	case w.grounded || w.swimming:
		s.waited, s.delivered = 0, false
		if rise := mover.Travel.Z(); rise != 0 {
			s.goal = mgl32.Clamp((float32(w.feet.Z()-spatial.Skin)-mover.Box.Max.Z())/rise, 0, 1)
		}
	}
	return false
}

// slideMover moves one toward its goal. It carries or pushes the walker, and stalls rather than crush it.
func (w *Walker) slideMover(i int, riding bool) {
	m := w.machinery
	mover, s, before := &m.movers[i], &m.motions[i], m.shifts[i]
	stride := float32(tickSeconds / doorSeconds)
	if mover.Kind != scene.Door {
		stride = liftSpeed * float32(tickSeconds) / max(mover.Travel.Len(), 1e-3)
	}
	meets := w.mode != Ghost && (s.near || riding) && !w.touches(w.feet)
	if s.at += mgl32.Clamp(s.goal-s.at, -stride, stride); mgl32.Abs(s.goal-s.at) < 1e-6 {
		s.at = s.goal
	}
	if m.shifts[i] = mover.Travel.Mul(s.at); !meets {
		return
	}
	carried, hit := w.feet.Add(camera.Widen(m.shifts[i]).Sub(camera.Widen(before))), w.touches(w.feet)
	if (riding || hit) && !w.touches(carried) {
		w.feet = carried
	} else if hit {
		s.at, m.shifts[i] = s.was, before
	}
	if w.grounded {
		_, w.grounded = w.groundBelow(w.feet, 4*spatial.Skin)
	}
}
