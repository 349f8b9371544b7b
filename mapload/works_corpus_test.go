//go:build corpus

package mapload_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
	"github.com/mapwalk/mapwalk/scene/walk"
)

const frameTime = 16 * time.Millisecond

func eachLevel(t testing.TB, file string, visit func(*mapload.Map)) {
	for _, name := range testkit.Must(mapload.Open(file, mapload.Options{}))(t).Levels {
		visit(testkit.Must(mapload.Open(file, mapload.Options{Level: name}))(t))
	}
}

// fromAnySide stands a walker on a floor beside a box and near a height, facing the
// box, until a script succeeds. Entry, if not zero, picks the side.
// Tried is false if there is no such floor.
func fromAnySide(m *mapload.Map, solid *spatial.Index, box scene.Box, z float32, entry mgl32.Vec3, script func(*walk.Walker) bool) (tried, done bool) {
	for side := range 4 {
		ahead, body := camera.Forward(float32(side)*math.Pi/2), m.Body
		if entry != (mgl32.Vec3{}) && ahead.Dot(entry) < 0.7 {
			continue
		}
		from := box.Centre().Vec2().Vec3(z + 1).Sub(ahead.Mul(mgl32.Abs(ahead.Dot(box.Size()))/2 + 1))
		floor, ok := solid.Cast(from, mgl32.Vec3{2: -1}, 1+float32(body.Step))
		feet := camera.Widen(from).Sub(mgl64.Vec3{2: float64(floor.Distance) - 0.01})
		if ok && !floor.Behind && !solid.Touches(feet.Add(mgl64.Vec3{2: body.Height / 2}), mgl64.Vec3{body.Radius, body.Radius, body.Height / 2}) {
			start := camera.Pose{Eye: feet.Add(mgl64.Vec3{2: body.EyeHeight}), Azimuth: camera.Azimuth(ahead)}
			w := walk.New(m.Level, start)
			if tried = true; script(w) {
				return true, true
			}
		}
	}
	return tried, false
}

func holdUntil(w *walk.Walker, in walk.Input, done func() bool) bool {
	for range 8 * time.Second / frameTime {
		if w.Advance(in, frameTime); done() {
			return true
		}
	}
	return false
}

// A score is how many of one kind of thing were tried, and worked.
type score struct{ tried, done int }

func (s *score) add(tried, done bool) {
	if tried {
		s.tried++
	}
	if done {
		s.done++
	}
}

// want asks for less than all, since the approach is blind: a monster's closet or a barred door has no way in.
func (s *score) want(t *testing.T, what string, share float64) {
	if t.Logf("%s: %d of %d", what, s.done, s.tried); s.tried < 20 || float64(s.done) < share*float64(s.tried) {
		t.Errorf("too few %s work", what)
	}
}

func (s *score) addTeleporter(m *mapload.Map, solid *spatial.Index, v *scene.Volume) {
	s.add(fromAnySide(m, solid, v.Box, v.Box.Min.Z(), v.Entry, func(w *walk.Walker) bool {
		return holdUntil(w, walk.Input{Forward: 1}, func() bool { return w.Pose().Eye.Sub(v.To.Eye).Len() < 0.7 && w.Pose().Azimuth == v.To.Azimuth })
	}))
}

func TestCorpusFreedoomDoorsLiftsAndTeleporters(t *testing.T) {
	var doors, lifts, teleporters score
	rig, worstLeak := testkit.NewRig(t, gpu.Config{}), 0
	for _, file := range []string{"/usr/share/games/doom/freedoom1.wad", "/usr/share/games/doom/freedoom2.wad"} {
		eachLevel(t, file, func(m *mapload.Map) {
			solid, level := spatial.Solid(m.Level), testkit.Must(rig.Upload(m.Level))(t)
			defer level.Release()
			for i, mover := range m.Movers {
				frames, centre := 0, camera.Widen(mover.Box.Centre())
				past := func(w *walk.Walker, metres float64) bool {
					if frames++; frames%12 == 0 && frames < 80 {
						frame := testkit.Frame(64, 64)
						frame.Pose, frame.Shifts, frame.Void = w.Pose(), w.Shifts(), &mgl32.Vec3{1, 0, 1}
						if leak := testkit.Count(rig.Shoot(level, frame), testkit.Void); leak > worstLeak {
							worstLeak = leak
							t.Log(leak, "pixels leak in", m.LevelName, "at", m.Units.PoseToFile(frame.Pose), "by mover", i)
						}
					}
					return w.Pose().Eye.Sub(centre).Dot(camera.Widen(w.Pose().LineOfSight())) > metres
				}
				switch size := mover.Box.Size(); {
				case mover.Kind == scene.Door && max(size[0], size[1]) > 1.1 && min(size[0], size[1]) < 1.1 && size[2] > 1.8:
					doors.add(fromAnySide(m, solid, mover.Box, mover.Box.Min.Z(), mgl32.Vec3{}, func(w *walk.Walker) bool {
						return holdUntil(w, walk.Input{Forward: 1}, func() bool { return past(w, 0.5) })
					}))
				case mover.Kind == scene.Lift && min(size[0], size[1]) >= 2 && max(size[0], size[1]) <= 4 && mover.Travel.Z() < -1:
					top := float64(mover.Box.Max.Z()) + m.Body.EyeHeight
					lifts.add(fromAnySide(m, solid, mover.Box, mover.Box.Max.Z()+mover.Travel.Z(), mgl32.Vec3{}, func(w *walk.Walker) bool {
						return holdUntil(w, walk.Input{Forward: 0.5}, func() bool { return past(w, -0.3) }) &&
							holdUntil(w, walk.Input{}, func() bool { return past(w, -9) && math.Abs(w.Pose().Eye.Z()-top) < 0.02 })
					}))
				}
			}
			for _, v := range m.Volumes() {
				teleporters.addTeleporter(m, solid, &v)
			}
		})
	}
	doors.want(t, "doors", 0.9)
	lifts.want(t, "lifts", 0.85)
	teleporters.want(t, "teleporters", 0.8)
	if worstLeak > 8 { // 0.2 %
		t.Errorf("%d pixels leak", worstLeak)
	}
}

func TestCorpusOpenArenaTeleportersAndJumpPads(t *testing.T) {
	var teleporters, pads score
	eachLevel(t, "/usr/share/games/openarena/baseoa", func(m *mapload.Map) {
		solid := spatial.Solid(m.Level)
		for _, v := range m.Volumes() {
			if v.Kind == scene.Teleporter {
				teleporters.addTeleporter(m, solid, &v)
			} else if rise := float64(v.Velocity.Z()); v.Kind == scene.JumpPad && rise > 7 {
				apex := float64(v.Box.Min.Z()) + rise*rise/(2*scene.Gravity)
				pads.add(fromAnySide(m, solid, v.Box, v.Box.Min.Z(), v.Entry, func(w *walk.Walker) bool {
					level := w.Pose().Eye.Z()
					return holdUntil(w, walk.Input{Forward: 1}, func() bool { return w.Airborne() && w.Pose().Eye.Z() > level+0.2 }) &&
						holdUntil(w, walk.Input{}, func() bool { return w.Pose().Eye.Z() > apex })
				}))
			}
		}
	})
	teleporters.want(t, "teleporters", 0.9)
	pads.want(t, "jump pads", 0.9)
}
