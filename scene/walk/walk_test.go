package walk_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/walk"
)

var forward = walk.Input{Forward: 1}

func hold(w *walk.Walker, in walk.Input, seconds float64) mgl64.Vec3 {
	for range int(seconds * 50) {
		w.Advance(in, 20*time.Millisecond)
	}
	return w.Pose().Eye
}

// corridor runs east from a start at x = 1 m. Its legend is TOML.
func corridor(t *testing.T, cells, legend string) *walk.Walker {
	m := testkit.Load(t, fmt.Sprintf("version = 1\ngrid = '@%s'\n[defaults]\nceiling = 9\nfacing = 'east'\n[legend]\n%s", cells, legend))
	return walk.New(m.Level, m.Starts[0])
}

func wantNear(t *testing.T, got, want mgl64.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 0.01) {
		t.Errorf("the eye is at %v, want %v", got, want)
	}
}

func TestWhereAWalkEnds(t *testing.T) {
	for name, test := range map[string]struct {
		cells, legend string
		in            walk.Input
		want          mgl64.Vec3
	}{
		"at a wall":          {"..", "", forward, mgl64.Vec3{5.7, 1, 1.6}},
		"up a step":          {"aa", "a = {floor = 0.5}", forward, mgl64.Vec3{5.7, 1, 2.1}},
		"at a high ledge":    {"aa", "a = {floor = 0.7}", forward, mgl64.Vec3{1.7, 1, 1.6}},
		"down a drop":        {"aa", "a = {floor = -5}", forward, mgl64.Vec3{5.7, 1, -3.4}},
		"at a low ceiling":   {"aa", "a = {ceiling = 1.7}", forward, mgl64.Vec3{1.7, 1, 1.6}},
		"up stairs":          {"ssa", "s = {type = 'stairs'}\na = {floor = 3}", forward, mgl64.Vec3{7.7, 1, 4.6}},
		"up a ramp":          {"ssa", "s = {type = 'ramp'}\na = {floor = 3}", forward, mgl64.Vec3{7.7, 1, 4.6}},
		"at a steep ramp":    {"sa", "s = {type = 'ramp'}\na = {floor = 4}", forward, mgl64.Vec3{1.7, 1, 1.6}},
		"through a door":     {"+.", "", forward, mgl64.Vec3{5.7, 1, 1.6}},
		"at bars":            {"b.", "b = {type = 'bars'}", forward, mgl64.Vec3{2.7, 1, 1.6}},
		"sliding along wall": {"...", "", walk.Input{Forward: 1, Right: 1}, mgl64.Vec3{7.7, 1.7, 1.6}},
	} {
		t.Run(name, func(t *testing.T) { wantNear(t, hold(corridor(t, test.cells, test.legend), test.in, 5), test.want) })
	}
}

func TestAJumpRisesByTheBodysJumpAndClearsALedge(t *testing.T) {
	w := corridor(t, "aa", "a = {floor = 0.9}")
	hold(w, forward, 1)
	w.Advance(walk.Input{Up: 1}, time.Millisecond) // a tap, shorter than a tick
	var peak float64
	for range 50 {
		peak = max(peak, hold(w, forward, 0.02).Z())
	}
	if want := 1.6 + scene.Human().Jump; math.Abs(peak-want) > 0.05 {
		t.Errorf("the eye rose to %v, want %v", peak, want)
	}
	wantNear(t, hold(w, forward, 3), mgl64.Vec3{5.7, 1, 2.5})
}

func TestSpeed(t *testing.T) {
	for in, want := range map[walk.Input]float64{forward: 4, {Forward: 1, Run: true}: 8, {Forward: 1, Right: 1}: 4} {
		w := walk.New(testkit.Level(scene.Material{}, testkit.Floor(-99, -99, 99, 99, 0)), camera.Pose{Eye: mgl64.Vec3{2: 1.6}})
		if got := hold(w, in, 1).Sub(hold(w, in, 1)).Len(); math.Abs(got-want) > 0.01 {
			t.Errorf("%+v goes %v m/s, want %v", in, got, want)
		}
	}
}

func TestTheWalkIsTheSameAtAnyFrameRate(t *testing.T) {
	var ends []mgl64.Vec3
	for _, frame := range []time.Duration{time.Millisecond, 6250 * time.Microsecond, 20 * time.Millisecond, 250 * time.Millisecond} {
		w := corridor(t, "ssaaaaaaaa", "s = {type = 'stairs'}\na = {floor = 2}")
		for range 2500 * time.Millisecond / frame {
			w.Advance(walk.Input{Forward: 1, Right: 0.3, Up: 1}, frame)
		}
		if ends = append(ends, w.Pose().Eye); ends[len(ends)-1] != ends[0] || ends[0].X() < 5 {
			t.Errorf("the walks end at %v", ends)
		}
	}
}

func TestTheEyeStaysWhereItWasPutUntilTheFirstMove(t *testing.T) {
	for name, eye := range map[string]mgl64.Vec3{"in the air": {1, 1, 5}, "too low": {1, 1, 0.3}, "against a wall": {0.05, 1, 1.6}} {
		t.Run(name, func(t *testing.T) {
			w := corridor(t, "..", "")
			w.Place(camera.Pose{Eye: eye, Azimuth: camera.East})
			if got := hold(w, walk.Input{}, 1); got != eye {
				t.Errorf("it drifted to %v", got)
			}
			wantNear(t, hold(w, forward, 4), mgl64.Vec3{5.7, 1, 1.6})
		})
	}
}

func TestFlight(t *testing.T) {
	w := corridor(t, "#.", "")
	w.SetMode(walk.Flying)
	wantNear(t, hold(w, walk.Input{Forward: 1, Up: 1}, 3), mgl64.Vec3{1.7, 1, 8.8})
	wantNear(t, hold(w, walk.Input{}, 1), mgl64.Vec3{1.7, 1, 8.8})
	w.SetMode(walk.Ghost)
	if eye := hold(w, forward, 2); eye.X() < 6 {
		t.Errorf("a ghost stopped at %v", eye)
	}
}

func TestAFallOutOfTheLevelEndsOnTheLastFloor(t *testing.T) {
	w := walk.New(testkit.Level(scene.Material{}, testkit.Floor(-1, -1, 1, 1, 0)), camera.Pose{Eye: mgl64.Vec3{2: 1.6}})
	if eye := hold(w, forward, 1); eye.Z() > 0 {
		t.Fatalf("it did not fall: %v", eye)
	}
	if eye := hold(w, walk.Input{}, 5); math.Abs(eye.Z()-1.6) > 0.01 {
		t.Errorf("it is at %v", eye)
	}
}

func TestEyeAboveFindsTheFloorThatHasRoom(t *testing.T) {
	m := testkit.Load(t, "version = 1\ngrid = '@s#al'\n[legend]\ns = {type = 'ramp', facing = 'west', floor = -1}\na = {floor = 2}\nl = {ceiling = 1}")
	for x, want := range map[float64]float64{1: 1.6, 3: 1.1, 7: 3.6, 5: 0, 9: 0, 50: 0} {
		if eye, ok := walk.EyeAbove(m.Level, x, 1); ok != (want != 0) || math.Abs(eye.Z()-want) > 1e-4 {
			t.Errorf("at x = %v the eye is %v (%v), want height %v", x, eye, ok, want)
		}
	}
}

func TestEyeAboveIsNeverInsideAWall(t *testing.T) {
	if eye, ok := walk.EyeAbove(testkit.Load(t, "version = 1\ngrid = '@#.'").Level, 3, 1); ok {
		t.Errorf("the eye is at %v", eye)
	}
}

// stumble gives a walker random input, at random frame times, and checks it after each frame.
func stumble(t *rapid.T, w *walk.Walker, check func(eye mgl64.Vec3)) {
	axis := rapid.SampledFrom([]float64{1, 1, 0, -1})
	frame := rapid.SampledFrom([]time.Duration{0, 100 * time.Microsecond, 7 * time.Millisecond, 33 * time.Millisecond, 400 * time.Millisecond, time.Hour})
	for range 25 {
		w.Turn(rapid.Float32Range(-3, 3).Draw(t, "right"), rapid.Float32Range(-1, 1).Draw(t, "up"))
		w.SetMode(rapid.SampledFrom([]walk.Mode{walk.Walking, walk.Walking, walk.Flying}).Draw(t, "mode"))
		in := walk.Input{Forward: axis.Draw(t, "forward"), Right: axis.Draw(t, "side"), Up: axis.Draw(t, "rise"), Run: rapid.Bool().Draw(t, "run")}
		elapsed := frame.Draw(t, "frame")
		for range 4 {
			w.Advance(in, elapsed)
			check(w.Pose().Eye)
		}
	}
}

// The check knows the grid, and nothing of triangles or sweeps.
func TestNoInputLeadsThroughAGridsWallsOrFloors(t *testing.T) {
	const side = 6
	rooms := map[rune][2]float64{'.': {0, 3}, 'a': {0.5, 5}, 'b': {1.4, 4}, 'c': {-3, 3}, 'd': {0, 1.9}, 'e': {0.2, 1.2}, '@': {0, 3}}
	legend := ""
	for symbol, room := range rooms {
		legend += fmt.Sprintf("'%c' = {floor = %v, ceiling = %v}\n", symbol, room[0], room[1])
	}
	outer := t
	testkit.Property(t, func(t *rapid.T) {
		cells := rapid.SliceOfN(rapid.RuneFrom([]rune("...abcde##")), side*side, side*side).Draw(t, "cells")
		cells[2*side+2] = '@'
		var rows []string
		for y := range side {
			rows = append(rows, string(cells[y*side:][:side]))
		}
		m := testkit.Load(outer, "version = 1\ngrid = '''\n"+strings.Join(rows, "\n")+"'''\n[legend]\n"+legend)
		stumble(t, walk.New(m.Level, m.Starts[0]), func(eye mgl64.Vec3) {
			const reach = 0.25 // the radius, less what rounding a corner between two ticks can cut
			for _, corner := range []mgl64.Vec2{{reach, reach}, {reach, -reach}, {-reach, reach}, {-reach, -reach}} {
				x, y := int(math.Floor((eye[0]+corner[0])/2)), int(math.Floor((eye[1]+corner[1])/2))
				if x < 0 || y < 0 || x >= side || y >= side {
					t.Fatalf("%v is outside the grid", eye)
				}
				// After a step up, the eye lags by up to that step.
				if room, open := rooms[cells[y*side+x]]; !open || eye[2] < room[0]+1.6-0.551 || eye[2] > room[1]-0.09 {
					t.Fatalf("%v is inside cell %d,%d (%c)", eye, x, y, cells[y*side+x])
				}
			}
		})
	})
}

// A leaning tent of single triangles, far from the origin, has sharp creases and no thickness.
func TestNoInputLeadsOutOfASlantedRoom(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		centre := mgl32.Vec3{rapid.SampledFrom([]float32{0, 3000}).Draw(t, "place"), 0, 0}
		jitter := rapid.Float32Range(-2, 2)
		corners := []mgl32.Vec3{{-14, -9, -4}, {14, -9, -4}, {0, 16, -4}, {0, 0, 12}}
		for i := range corners {
			corners[i] = corners[i].Add(centre).Add(mgl32.Vec3{jitter.Draw(t, "x"), jitter.Draw(t, "y"), jitter.Draw(t, "z")})
		}
		var faces [][]scene.Vertex
		for _, f := range [][3]int{{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}} {
			faces = append(faces, testkit.Outline(corners[f[0]], corners[f[1]], corners[f[2]]))
		}
		stumble(t, walk.New(testkit.Level(scene.Material{}, faces...), camera.Pose{Eye: camera.Widen(centre).Add(mgl64.Vec3{2: 1})}), func(eye mgl64.Vec3) {
			for i, face := range faces {
				if inward := camera.Widen(scene.AreaVector(face).Normalize()); inward.Dot(eye.Sub(camera.Widen(face[0].Position))) < 0.05 {
					t.Fatalf("%v is through face %d", eye, i)
				}
			}
		})
	})
}
