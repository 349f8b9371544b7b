package gpu_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/projection"
	"github.com/mapwalk/mapwalk/scene"
)

// A square two pixels wide around a point lights the four pixels that meet at the
// point's screen vector, and no others.
func TestAPointLandsOnThePixelThatProjectionPredicts(t *testing.T) {
	testkit.OnBothPaths(t, gpu.Config{}, func(t *testing.T, r testkit.Rig) {
		random := rand.New(rand.NewPCG(7, 8))
		for _, lens := range []projection.Lens{
			{Canvas: image.Pt(640, 360)}, {Canvas: image.Pt(360, 640)}, {Canvas: image.Pt(301, 200), FOVDegrees: 60, PixelAspect: 1.2},
		} {
			for trial := range 12 {
				pose := camera.Pose{Eye: mgl64.Vec3{3 + 2000*float64(trial%2), -7, 1.6}}.Turned(7*random.Float32(), 2*random.Float32()-1)
				origin := camera.Narrow(pose.Eye)
				toMap := pose.ViewFrom(origin).Inv()
				aim := projection.ScreenVector{
					Point: image.Pt(1+random.IntN(lens.Canvas.X-1), 1+random.IntN(lens.Canvas.Y-1)), W: 5 + 90*random.Float32(),
				}
				inMap := func(dx, dy int) mgl32.Vec3 {
					return origin.Add(mgl32.TransformCoordinate(lens.Unproject(projection.ScreenVector{Point: aim.Add(image.Pt(dx, dy)), W: aim.W}), toMap))
				}
				level := testkit.Level(scene.Material{}, testkit.Outline(inMap(-1, -1), inMap(1, -1), inMap(1, 1), inMap(-1, 1)))
				picture := r.Shoot(r.Hold(level), gpu.Frame{View: scene.View{Pose: pose, Lens: lens}})

				at, _ := lens.Project(mgl32.TransformCoordinate(inMap(0, 0), pose.View()))
				if lit := testkit.Count(picture, white); lit != 4 || picture.RGBAAt(at.X-1, at.Y-1) != white || picture.RGBAAt(at.X, at.Y) != white {
					t.Errorf("%+v: %d pixels are lit, and should be the 4 around %v", lens, lit, at.Point)
				}
			}
		}
	})
}

// wrongPixels draws two planes 0.1 mm apart that cross the line of sight at 90 m.
// It counts the pixels in which the farther shows, over several tilts and both orders.
func wrongPixels(t *testing.T, r testkit.Rig) (wrong int) {
	for _, tilt := range []mgl32.Vec2{{0.1, 0.2}, {-0.25, 0.05}, {0.02, -0.27}} {
		plane := func(distance float32) []scene.Vertex {
			outline := testkit.NorthWall(-30, -30, 30, 30, 0)
			for i := range outline {
				p := &outline[i].Position
				p[1] = -distance + tilt[0]*p[0] + tilt[1]*p[2]
			}
			return outline
		}
		for order := range uint16(2) {
			// Batches are drawn in the order of their materials.
			builder := scene.Builder{Materials: []scene.Material{{}, {Style: scene.Style{Unlit: true}}}}
			builder.AddPolygon(order, 0, painted(green, plane(90)))
			builder.AddPolygon(1-order, 0, painted(red, plane(90.0001)))
			picture := r.Shoot(r.Hold(&scene.Level{Mesh: builder.Build()}), testkit.Frame(1280, 720))
			if wrong += testkit.Count(picture, red); testkit.Count(picture, red)+testkit.Count(picture, green) < 50000 {
				t.Fatal("the planes are not in the picture")
			}
		}
	}
	return wrong
}

func TestPlanesATenthOfAMillimetreApartAt90m(t *testing.T) {
	testkit.OnBothPaths(t, gpu.Config{}, func(t *testing.T, r testkit.Rig) {
		if wrong := wrongPixels(t, r); wrong > 0 {
			t.Errorf("%d pixels are wrong", wrong)
		}
	})
	t.Run("ordinary z fails", func(t *testing.T) {
		if wrong := wrongPixels(t, testkit.NewRig(t, gpu.Config{Depth: projection.DepthOrdinary})); wrong < 10000 {
			t.Errorf("only %d pixels are wrong, so the test shows nothing", wrong)
		}
	})
}

func TestNearAndFarPlanesClip(t *testing.T) {
	testkit.OnBothPaths(t, gpu.Config{}, func(t *testing.T, r testkit.Rig) {
		for distance, want := range map[float32]int{0.099: 0, 0.101: 64, 99.9: 64, 100.1: 0, -5: 0} {
			frame := testkit.Frame(8, 8)
			frame.NoCull, frame.Lens.Far = true, 100
			level := testkit.Level(scene.Material{}, testkit.NorthWall(-200, -200, 200, 200, -distance))
			if got := testkit.Count(r.Shoot(r.Hold(level), frame), white); got != want {
				t.Errorf("at %v m, %d pixels are drawn", distance, got)
			}
		}
	})
}
