package projection_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/projection"
)

var landscape, portrait = image.Pt(1280, 720), image.Pt(720, 1280)

func TestWorkedValues(t *testing.T) {
	for _, test := range []struct {
		eye                  mgl64.Vec3
		azimuth, inclination float32
		point                mgl32.Vec3
		canvas, want         image.Point
		w                    float32
	}{
		{mgl64.Vec3{}, 0, 0, mgl32.Vec3{5, -5, 0}, landscape, image.Pt(1000, 360), 5},
		{mgl64.Vec3{}, 0, 0, mgl32.Vec3{0, -5, 5}, landscape, image.Pt(640, 0), 5},
		{mgl64.Vec3{}, 90, 0, mgl32.Vec3{4, 2, -1}, landscape, image.Pt(820, 450), 4},
		{mgl64.Vec3{}, 90, 0, mgl32.Vec3{4, 2, -1}, portrait, image.Pt(540, 730), 4},
		{mgl64.Vec3{2, 3, 1.6}, 225, 30, mgl32.Vec3{-1, 9, 4}, image.Pt(800, 600), image.Pt(305, 349), 6.7114},
	} {
		pose := camera.Pose{Eye: test.eye}.Turned(mgl32.DegToRad(test.azimuth), mgl32.DegToRad(test.inclination))
		got, ok := projection.Lens{Canvas: test.canvas}.Project(mgl32.TransformCoordinate(test.point, pose.View()))
		if !ok || got.Point != test.want || mgl32.Abs(got.W-test.w) > 1e-4 {
			t.Errorf("%+v: got %v, w %v", test, got.Point, got.W)
		}
	}
}

func TestLensAgreesWithThePrintedMatrix(t *testing.T) {
	const n, f = 0.1, 100
	for _, canvas := range []image.Point{landscape, portrait, {500, 500}} {
		l := float32(min(canvas.X, canvas.Y))
		printed := mgl32.Mat4FromRows(
			mgl32.Vec4{2 * n / (float32(canvas.X) / l), 0, 0, 0},
			mgl32.Vec4{0, 2 * n / (float32(canvas.Y) / l), 0, 0},
			mgl32.Vec4{0, 0, (f + n) / (f - n), 1},
			mgl32.Vec4{0, 0, 2 * f * n / (f - n), 0},
		)
		for _, point := range []mgl32.Vec4{{1, 2, 3, 1}, {-40, 9, 99, 1}, {0.05, -0.02, 0.1, 1}} {
			want := projection.DivideByW(printed.Mul4x1(point))
			got := projection.DivideByW(projection.Lens{Canvas: canvas}.Matrix(projection.DepthW).Mul4x1(point))
			if mgl32.Abs(got.X()/want.X()-1) > 0.0011 || mgl32.Abs(-got.Y()/want.Y()-1) > 0.0011 {
				t.Errorf("%v on %v: got %v, printed %v", point, canvas, got, want)
			}
		}
	}
}

func TestPixelAspectAndFieldOfView(t *testing.T) {
	for _, test := range []struct {
		lens projection.Lens
		want image.Point
	}{
		{projection.Lens{Canvas: landscape, PixelAspect: 2}, image.Pt(640+90, 360+180)},
		{projection.Lens{Canvas: landscape, FOVDegrees: 53.130102}, image.Pt(640+360, 720)}, // 2·atan(1/2)
	} {
		if got, _ := test.lens.Project(mgl32.Vec3{1, 1, 2}); got.Point != test.want {
			t.Errorf("%+v: got %v, want %v", test.lens, got.Point, test.want)
		}
	}
}

func TestDepthRowsSpanTheClipRange(t *testing.T) {
	for depth, want := range map[projection.Depth][2]float32{projection.DepthReversed: {1, 0}, projection.DepthW: {-1, 1}} {
		for i, distance := range []float32{0.1, 100} {
			got := projection.DivideByW(projection.Lens{Canvas: landscape}.Matrix(depth).Mul4x1(mgl32.Vec4{0, 0, distance, 1}))
			if mgl32.Abs(got.Z()-want[i]) > 1e-6 || got.W() != distance {
				t.Errorf("%v at %v m: %v", depth, distance, got)
			}
		}
	}
}

func TestUnprojectUndoesProject(t *testing.T) {
	lens := projection.Lens{Canvas: portrait, PixelAspect: 1.2, FOVDegrees: 70}
	want := projection.ScreenVector{Point: image.Pt(13, 1100), W: 42}
	if got, ok := lens.Project(lens.Unproject(want)); !ok || got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, ok := lens.Project(mgl32.Vec3{0, 0, -1}); ok {
		t.Error("a point behind the eye was projected")
	}
}

func TestFrustumHoldsWhatIsOnTheCanvas(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	lens := projection.Lens{Canvas: image.Pt(128000, 72000)}
	view := camera.Pose{Eye: mgl64.Vec3{5, -7, 2}, Azimuth: 2, Inclination: 0.4}.View()
	frustum := lens.Frustum(view)
	for range 5000 {
		point := mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(250)
		s, ok := lens.Project(mgl32.TransformCoordinate(point, view))
		inView := ok && s.In(image.Rectangle{Max: lens.Canvas}) && s.W >= 0.1 && s.W <= 100
		if outside, inside := frustum.Classify(point, mgl32.Vec3{}); outside == inView || inside != inView {
			t.Errorf("%v at %v, w %v: in view is %v", point, s.Point, s.W, inView)
		}
	}
}
