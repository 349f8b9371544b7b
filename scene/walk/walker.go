// Package walk moves a walker through a level: gravity, steps, slopes, jumps,
// sliding along walls, swimming, flight, and the doors and lifts that it works.
package walk

import (
	"math"
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
)

// A Mode is a way of getting about.
type Mode uint8

// The modes. Only a ghost passes through walls.
const (
	Walking Mode = iota
	Flying
	Ghost
)

func (m Mode) String() string { return [...]string{"walking", "flying", "ghost"}[m] }

// Input is what the user asks for during one frame.
type Input struct {
	Forward, Right float64 // from −1 to 1
	Up             float64 // from −1 to 1; on foot, above zero jumps
	Run            bool
	Use            bool // work the lift or the switched movers within reach
}

func (in Input) moves() bool { return in.Forward != 0 || in.Right != 0 || in.Up != 0 }

const (
	// tick is the fixed step of the simulation, which makes it the same at any frame rate.
	tick        = 8 * time.Millisecond
	tickSeconds = float64(tick) / float64(time.Second)
	// longestFrame is the most that is simulated after a stall.
	longestFrame = time.Second

	fastestFall  = 50  // m/s
	runFactor    = 2   // times the walking speed
	flightFactor = 2   // the same
	groundGrip   = 14  // 1/s: how fast the velocity follows the input
	airGrip      = 3   // the same, off the ground
	eyeSettling  = 14  // 1/s: how fast the eye catches up after a step
	lostBelow    = 20  // metres under the level at which a fall is given up
	restSpeed    = 0.1 // m/s below which a coasting walker stops
)

// A Walker is a body in a level. It stays exactly where it was put until the
// first input that would move it.
type Walker struct {
	setting

	mode     Mode
	heading  camera.Pose // its Eye is unused
	feet     mgl64.Vec3
	velocity mgl64.Vec3
	grounded bool
	awake    bool
	launched bool // by a jump pad, and not yet landed

	swimming, submerged, climbing bool

	lastSafe mgl64.Vec3 // where the feet last stood

	eyeLag       float64 // metres added to the eye's height to smooth steps
	eye, prevEye mgl64.Vec3
	pending      time.Duration // not yet simulated
	jumpPending  bool          // asked for in a frame too short to hold a tick
	usePending   bool          // the same
}

// A setting is what a walker keeps wherever it is put.
type setting struct {
	// These two are made on first use, so that the first frame does not wait for them.
	solid   func() *spatial.Index
	volumes func() *volumes

	machinery *machinery
	tourist   bool
	body      scene.Body
	bottom    float64 // the level's lowest height
}

// New puts a walker's eye at a pose.
func New(level *scene.Level, pose camera.Pose) *Walker {
	m := newMachinery(level.Movers)
	w := &Walker{setting: setting{
		solid:   sync.OnceValue(func() *spatial.Index { return spatial.Solid(level).Shifted(m.shifts) }),
		volumes: sync.OnceValue(func() *volumes { return newVolumes(level) }), machinery: m, body: level.Body, bottom: float64(level.Bounds.Min.Z()),
	}}
	if w.body == (scene.Body{}) {
		w.body = scene.Human()
	}
	if level.StartsInFlight {
		w.mode = Flying
	}
	w.Place(pose)
	return w
}

// NewTourist is New for a walker that finds every door open, and that nothing carries
// or sends elsewhere. It changes nothing, so a copy of it goes on by itself.
func NewTourist(level *scene.Level, pose camera.Pose) *Walker {
	w := New(level, pose)
	w.tourist = true
	for i, mover := range level.Movers {
		if mover.Kind == scene.Door {
			w.machinery.shifts[i], w.machinery.drawn[i] = mover.Travel, mover.Travel
		}
	}
	return w
}

// Succeed returns a walker in another version of the level, with this one's pose and mode.
// If that is now inside a wall, the new one is beside it.
func (w *Walker) Succeed(level *scene.Level) *Walker {
	next := New(level, w.Pose())
	if next.mode = w.mode; next.mode == Ghost {
		return next
	}
	m := next.machinery
	m.notice(new(next.box()))
	for _, i := range m.active { // It may be in a doorway, or on a lift.
		if old := w.machinery; i < len(old.movers) && old.movers[i].Box == m.movers[i].Box {
			m.motions[i].at, m.motions[i].was, m.motions[i].goal = old.motions[i].at, old.motions[i].at, old.motions[i].goal
			m.motions[i].delivered, m.shifts[i] = old.motions[i].delivered, m.movers[i].Travel.Mul(old.motions[i].at)
		}
	}
	if next.escape(); w.awake || next.awake {
		next.awake = true
		next.free()
		next.eye = next.feet.Add(mgl64.Vec3{2: next.body.EyeHeight})
		next.prevEye = next.eye
	}
	return next
}

// Place puts the eye at a pose, at rest.
func (w *Walker) Place(pose camera.Pose) {
	feet := pose.Eye.Sub(mgl64.Vec3{2: w.body.EyeHeight})
	*w = Walker{
		setting: w.setting, mode: w.mode,
		heading: pose, feet: feet, lastSafe: feet, eye: pose.Eye, prevEye: pose.Eye,
	}
}

// Pose returns the eye, between the last two ticks so that motion is smooth.
func (w *Walker) Pose() camera.Pose {
	pose := w.heading
	pose.Eye = w.prevEye.Add(w.eye.Sub(w.prevEye).Mul(float64(w.pending) / float64(tick)))
	return pose
}

// Turn turns the head to the right and upward, in radians.
func (w *Walker) Turn(right, up float32) { w.heading = w.heading.Turned(right, up) }

// Mode returns how the walker gets about.
func (w *Walker) Mode() Mode { return w.mode }

// Grounded reports whether the walker is standing on something.
func (w *Walker) Grounded() bool { return w.grounded }

// Airborne reports whether the walker is in a jump or a fall.
func (w *Walker) Airborne() bool {
	return w.awake && w.mode == Walking && !w.grounded && !w.swimming && !w.climbing
}

// SetMode changes how the walker gets about. A ghost that turns solid inside a
// wall is moved clear of it.
func (w *Walker) SetMode(mode Mode) {
	w.mode, w.grounded = mode, false
	if w.awake {
		w.free()
	}
}

// Advance simulates a frame that took elapsed.
func (w *Walker) Advance(in Input, elapsed time.Duration) {
	if !w.awake {
		if !in.moves() && !in.Use {
			return
		}
		w.awake = true
		w.free()
	}
	w.jumpPending, w.usePending = w.jumpPending || in.Up > 0, w.usePending || in.Use
	for w.pending += min(max(elapsed, 0), longestFrame); w.pending >= tick; w.pending -= tick {
		if !w.tourist {
			w.runMachinery(w.usePending)
		}
		from := w.feet
		if w.usePending = false; w.mode == Walking {
			w.walk(in)
		} else {
			w.fly(in)
		}
		if !w.tourist && w.mode != Ghost {
			w.meetVolumes(from)
		}
		w.jumpPending = in.Up > 0 && w.pending >= 2*tick
		if w.eyeLag *= 1 - eyeSettling*tickSeconds; math.Abs(w.eyeLag) < 1e-4 {
			w.eyeLag = 0
		}
		w.prevEye, w.eye = w.eye, w.feet.Add(mgl64.Vec3{2: w.body.EyeHeight + w.eyeLag})
	}
}

// steer returns the velocity after one tick of easing toward a direction.
func (w *Walker) steer(velocity, direction mgl64.Vec3, in Input, grip float64) mgl64.Vec3 {
	if direction == (mgl64.Vec3{}) && velocity.Len() < restSpeed {
		return mgl64.Vec3{}
	}
	speed := w.body.Speed / max(direction.Len(), 1) // A diagonal is no faster.
	if in.Run {
		speed *= runFactor
	}
	if w.mode != Walking {
		speed *= flightFactor
	}
	return velocity.Add(direction.Mul(speed).Sub(velocity).Mul(grip * tickSeconds))
}

// direction returns where the input points, with forward along ahead.
func (w *Walker) direction(in Input, ahead camera.Pose) mgl64.Vec3 {
	return camera.Widen(ahead.LineOfSight()).Mul(in.Forward).Add(camera.Widen(camera.Right(ahead.Azimuth)).Mul(in.Right))
}

func (w *Walker) fly(in Input) {
	w.velocity = w.steer(w.velocity, w.direction(in, w.heading).Add(mgl64.Vec3{2: in.Up}), in, groundGrip)
	if w.mode == Ghost {
		w.feet = w.feet.Add(w.velocity.Mul(tickSeconds))
		return
	}
	w.feet, w.velocity = w.slide(w.feet, w.velocity, false)
}

func (w *Walker) walk(in Input) {
	if w.swim(in) {
		return
	}
	grip, rising := float64(airGrip), max(w.velocity.Z()-scene.Gravity*tickSeconds, -fastestFall)
	if w.grounded {
		grip, rising, w.launched = groundGrip, 0, false
		if w.jumpPending {
			w.grounded, rising = false, math.Sqrt(2*scene.Gravity*w.body.Jump)
		}
	}
	w.velocity[2] = 0
	if direction := w.direction(in, camera.Pose{Azimuth: w.heading.Azimuth}); w.launched {
		// It can turn and brake, but not overshoot the place that the pad aims at.
		steered, most := w.velocity.Add(direction.Mul(launchThrust*tickSeconds)), max(w.velocity.Len(), w.body.Speed/2)
		w.velocity = steered.Mul(most / max(steered.Len(), most))
	} else {
		w.velocity = w.steer(w.velocity, direction, in, grip)
	}
	w.velocity[2] = rising

	switch {
	case !w.grounded:
		w.moveThroughAir()
	case w.velocity != mgl64.Vec3{}:
		w.moveOverGround()
	}
	if w.grounded {
		w.lastSafe = w.feet
	} else if w.feet.Z() < w.bottom-lostBelow {
		w.feet, w.velocity = w.lastSafe, mgl64.Vec3{}
		w.eye = w.feet.Add(mgl64.Vec3{2: w.body.EyeHeight})
		if _, ok := w.groundBelow(w.feet, w.body.Step); !ok {
			w.mode = Flying // It never stood anywhere, and would only fall again.
		}
	}
}
