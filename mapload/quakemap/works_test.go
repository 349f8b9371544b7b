package quakemap_test

import (
	"math"
	"testing"
	"time"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/walk"
)

// A stroll is a walker that a test steers.
type stroll struct {
	*walk.Walker
	m *mapload.Map
}

func setOut(t *testing.T, text string) stroll {
	m := load(t, text)
	return stroll{walk.New(m.Level, m.Starts[0]), m}
}

// hold returns the pose, in the file's units, after some input.
func (s stroll) hold(in walk.Input, seconds float64) scene.FilePose {
	for range int(seconds * 50) {
		s.Advance(in, time.Second/50)
		in.Use = false
	}
	return s.m.Units.PoseToFile(s.Pose())
}

var forward, still = walk.Input{Forward: 1}, walk.Input{}

func wantNear(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if math.Abs(got-want) > within {
		t.Errorf("%s is %.2f, want %v", what, got, want)
	}
}

func TestADoorOpensInViewAndShutsBehind(t *testing.T) {
	s := setOut(t, world(floor)+entity(testkit.Brush(-32, 64, -46, 32, 72, 50, plain), "classname", "func_door", "angle", "0", "targetname", "locked"))
	rig, frame := testkit.NewRig(t, gpu.Config{}), testkit.Frame(128, 128)
	s.hold(walk.Input{Use: true}, 1)
	frame.Pose, frame.Shifts, frame.Mode = s.Pose(), s.Shifts(), gpu.Normals
	picture := rig.Shoot(rig.Hold(s.m.Level), frame)
	// It has gone east by its width less the lip of 8, and a unit there is a pixel.
	testkit.WantPixel(t, picture, 64+20, 50, testkit.Black)
	if picture.RGBAAt(64+26, 50).G != 255 {
		t.Errorf("the open door is %v", picture.RGBAAt(64+26, 50))
	}
	if y := s.hold(forward, 2)[1]; y < 300 {
		t.Errorf("the walker stopped at %v", y)
	}
	if s.hold(still, 2); s.Shifts()[0].Len() != 0 || s.Busy() {
		t.Errorf("the door stays at %v", s.Shifts())
	}
}

func TestALiftCarriesUpAndDownButNeverCrushes(t *testing.T) {
	lift := entity(testkit.Brush(-32, 64, 74, 32, 128, 82, plain), "classname", "func_plat", "height", "120")
	back := testkit.Brush(-32, 128, -46, 32, 136, 256, plain)
	s := setOut(t, world(floor, back)+lift)
	wantNear(t, "the eye at the top", s.hold(forward, 4)[2], 128, 0.1)
	wantNear(t, "the eye after E", s.hold(walk.Input{Use: true}, 3)[2], 8, 0.1)

	s = setOut(t, world(floor, back, testkit.Brush(-32, 64, 100, 32, 128, 108, plain))+lift)
	wantNear(t, "the eye under a roof", s.hold(forward, 4)[2], 100-10, 1.5)
}

func TestABridgeWaitsForE(t *testing.T) {
	s := setOut(t, world(floor)+entity(testkit.Brush(-64, 32, -46, 64, 160, -38, plain), "classname", "func_door", "angle", "0"))
	if s.hold(forward, 0.1); s.Shifts()[0].Len() != 0 || !s.CanUse() {
		t.Errorf("it is at %v", s.Shifts())
	}
	s.hold(walk.Input{Use: true}, 2)
	wantNear(t, "its shift", float64(s.Shifts()[0].X())*32, 120, 0.01)
}

func TestTeleporterAndJumpPad(t *testing.T) {
	trigger := testkit.Brush(-32, 64, -46, 32, 96, -30, "trigger 0 0 0 1 1")
	s := setOut(t, world(floor)+entity(trigger, "classname", "trigger_teleport", "target", "a")+
		entity("", "classname", "info_teleport_destination", "targetname", "a", "origin", "300 -200 -46", "angle", "180"))
	pose := s.hold(forward, 1)
	wantNear(t, "y on arrival", pose[1], -200, 0.1)
	wantNear(t, "the yaw on arrival", pose[3], 270, 0.1)

	s = setOut(t, world(floor)+entity(trigger, "classname", "trigger_push", "target", "a")+
		entity("", "classname", "target_position", "targetname", "a", "origin", "200 80 162"))
	for !s.Airborne() || s.m.Units.PoseToFile(s.Pose())[1] < 40 {
		s.hold(forward, 0.02)
	}
	var apex scene.FilePose
	for range 100 {
		if pose := s.hold(still, 0.02); pose[2] > apex[2] {
			apex = pose
		}
	}
	// The pad pushes until the feet have left it, 16 units up, to within a tick.
	wantNear(t, "the rise", apex[2], 214, 2.1)
	wantNear(t, "x at the top", apex[0], 208, 8)
}

func TestSwimmingAndClimbingReachALedge(t *testing.T) {
	ledge := testkit.Brush(-64, 64, -46, 64, 512, 154, plain)
	water := testkit.Brush(-256, -256, -46, 256, 64, 138, "q 0 0 0 1 1 32 8 0")
	ladder := entity(testkit.Brush(-16, 60, -46, 16, 64, 154, plain), "classname", "func_ladder")
	for name, c := range map[string]struct {
		text string
		in   walk.Input
		eye  float64
	}{
		"water":   {world(floor, ledge, water), walk.Input{Forward: 1, Up: 1}, 200},
		"ladder":  {world(floor, ledge) + ladder, forward, 200},
		"neither": {world(floor, ledge), walk.Input{Forward: 1, Up: 1}, 0},
	} {
		s := setOut(t, c.text)
		s.hold(c.in, 3)
		wantNear(t, name, s.hold(still, 1)[2], c.eye, 0.2)
	}
}
