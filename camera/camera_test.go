package camera_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
)

func headings(count int) []camera.Pose {
	random := rand.New(rand.NewPCG(1, 2))
	poses := make([]camera.Pose, count)
	for i := range poses {
		poses[i] = camera.Pose{
			Eye:         mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(10),
			Azimuth:     (2*random.Float32() - 1) * math.Pi,
			Inclination: (2*random.Float32() - 1) * 1.5,
		}
	}
	return poses
}

func wantNear(t *testing.T, what string, got, want mgl32.Vec3, tolerance float32) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestLookMatchesFloat64(t *testing.T) {
	for _, h := range headings(400) {
		yaw, pitch := float64(h.Azimuth), float64(h.Inclination)
		want := mgl64.Vec3{math.Cos(pitch) * math.Sin(yaw), math.Sin(pitch), math.Cos(pitch) * math.Cos(yaw)}
		for axis, got := range camera.Look(h.Azimuth, h.Inclination) {
			if math.Abs(float64(got)-want[axis]) > 8*0x1p-24 {
				t.Errorf("Look(%v, %v)[%d] = %v, want %v", yaw, pitch, axis, got, want[axis])
			}
		}
	}
}

func TestLookIsUnitAndGivesBackItsHeading(t *testing.T) {
	for _, h := range headings(400) {
		d := camera.Widen(camera.Look(h.Azimuth, h.Inclination))
		if math.Abs(d.Len()-1) > 4e-7 ||
			math.Abs(math.Asin(d.Y())-float64(h.Inclination)) > 2e-6 ||
			math.Abs(math.Atan2(d.X(), d.Z())-float64(h.Azimuth)) > 2e-6 {
			t.Errorf("Look(%v, %v) = %v", h.Azimuth, h.Inclination, d)
		}
	}
}

func TestLookAlongTheAxes(t *testing.T) {
	wantNear(t, "ahead", camera.Look(0, 0), mgl32.Vec3{0, 0, 1}, 1e-6)
	wantNear(t, "a quarter turn", camera.Look(math.Pi/2, 0), mgl32.Vec3{1, 0, 0}, 1e-6)
	wantNear(t, "straight up", camera.Look(0.3, math.Pi/2), mgl32.Vec3{0, 1, 0}, 1e-6)
}

func TestViewLooksAlongTheLineOfSight(t *testing.T) {
	for _, pose := range headings(1000) {
		seen := func(offset mgl32.Vec3) mgl32.Vec3 {
			return mgl32.TransformCoordinate(camera.Narrow(pose.Eye).Add(offset), pose.View())
		}
		sight := pose.LineOfSight()
		wantNear(t, "eye + look", seen(sight), mgl32.Vec3{0, 0, 1}, 2e-5)
		wantNear(t, "eye + right", seen(camera.Right(pose.Azimuth)), mgl32.Vec3{1, 0, 0}, 2e-5)
		errors := mgl32.Vec3{camera.TurnBetween(pose.Azimuth, camera.Azimuth(sight)), camera.Inclination(sight) - pose.Inclination}
		wantNear(t, "error in the heading read back", errors, mgl32.Vec3{}, 2e-6)
	}
}

func TestViewFromKeepsMicrometresKilometresOut(t *testing.T) {
	pose := camera.Pose{Eye: mgl64.Vec3{4000.00001, 4000, 0}}
	origin := camera.Narrow(pose.Eye)
	got := mgl32.TransformCoordinate(mgl32.Vec3{4000, 3999, 0}.Sub(origin), pose.ViewFrom(origin))
	wantNear(t, "a point 1 m ahead", got, mgl32.Vec3{-0.00001, 0, 1}, 1e-7)
}

func TestTransformsHaveTheirPrintedRows(t *testing.T) {
	const angle = 0.7
	s, c := float32(math.Sin(angle)), float32(math.Cos(angle))
	for name, test := range map[string]struct{ got, rows mgl32.Mat4 }{
		"T": {camera.Translate(mgl32.Vec3{2, 3, 4}), mgl32.Mat4{1, 0, 0, 2, 0, 1, 0, 3, 0, 0, 1, 4, 0, 0, 0, 1}},
		"X": {camera.RotateX(angle), mgl32.Mat4{1, 0, 0, 0, 0, c, s, 0, 0, -s, c, 0, 0, 0, 0, 1}},
		"Y": {camera.RotateY(angle), mgl32.Mat4{c, 0, -s, 0, 0, 1, 0, 0, s, 0, c, 0, 0, 0, 0, 1}},
		"Z": {camera.RotateZ(angle), mgl32.Mat4{c, s, 0, 0, -s, c, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}},
		"M": {camera.SwapAxes(), mgl32.Mat4{1, 0, 0, 0, 0, 0, -1, 0, 0, -1, 0, 0, 0, 0, 0, 1}},
	} {
		if !test.got.ApproxEqualThreshold(test.rows.Transpose(), 1e-6) {
			t.Errorf("%s =\n%v", name, test.got)
		}
	}
}

func TestCompass(t *testing.T) {
	for _, test := range []struct {
		azimuth float32
		point   string
		forward mgl32.Vec3
	}{
		{camera.North, "N", mgl32.Vec3{0, -1, 0}},
		{camera.East, "E", mgl32.Vec3{1, 0, 0}},
		{camera.South, "S", mgl32.Vec3{0, 1, 0}},
		{camera.West, "W", mgl32.Vec3{-1, 0, 0}},
		{-math.Pi / 4, "NW", mgl32.Vec3{-1, -1, 0}.Normalize()},
		{-1e-9, "N", mgl32.Vec3{0, -1, 0}},
	} {
		wantNear(t, test.point, camera.Forward(test.azimuth), test.forward, 1e-6)
		if got := camera.CompassPoint(test.azimuth); got != test.point {
			t.Errorf("CompassPoint(%v) = %s, want %s", test.azimuth, got, test.point)
		}
	}
}

func TestTurningKeepsAnglesInRange(t *testing.T) {
	for _, turn := range []float32{-1e-9, 2 * math.Pi, -2 * math.Pi, 100, -100, math.Pi / 2} {
		p := camera.Pose{}.Turned(turn, turn)
		if p.Azimuth < 0 || float64(p.Azimuth) >= 2*math.Pi || math.Abs(float64(p.Inclination)) >= math.Pi/2 {
			t.Errorf("a turn of %v gives %+v", turn, p)
		}
		if off := camera.TurnBetween(turn, p.Azimuth); mgl32.Abs(off) > 1e-6 {
			t.Errorf("a turn of %v ends %v off", turn, off)
		}
	}
}
