package gpu_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/projection"
	"github.com/mapwalk/mapwalk/scene"
)

// screenWall fills a square canvas exactly.
func screenWall(distance float32) []scene.Vertex {
	return testkit.NorthWall(-distance, -distance, distance, distance, -distance)
}

func TestATextureIsUprightAndItsBackIsCulled(t *testing.T) {
	testkit.OnBothPaths(t, gpu.Config{Filter: gpu.Point}, func(t *testing.T, r testkit.Rig) {
		wall := screenWall(1)
		picture := r.Shoot(r.Hold(testkit.Level(scene.Material{Texture: testkit.Texture(2, red, green, blue, white)}, wall)), testkit.Frame(2, 2))
		for i, want := range []color.RGBA{red, green, blue, white} {
			testkit.WantPixel(t, picture, i%2, i/2, want)
		}
		slices.Reverse(wall)
		frame := testkit.Frame(2, 2)
		frame.NoCull = true
		testkit.WantPixel(t, r.Shoot(r.Hold(testkit.Level(scene.Material{}, wall)), frame), 0, 0, black)
	})
}

func TestEachLayerOfAFullArray(t *testing.T) {
	r := testkit.NewRig(t, gpu.Config{})
	var builder scene.Builder
	for i := range 300 {
		builder.Materials = append(builder.Materials, scene.Material{Texture: testkit.Texture(1, testkit.Grey(float64(i*37%256)/255))})
		builder.AddPolygon(uint16(i), 0, testkit.NorthWall(float32(i-150), -1, float32(i-149), 1, -1))
	}
	picture := r.Shoot(r.Hold(&scene.Level{Mesh: builder.Build()}), testkit.Frame(300, 2))
	for i := range 300 {
		testkit.WantPixel(t, picture, i, 0, testkit.Grey(float64(i*37%256)/255))
	}
}

func TestViews(t *testing.T) {
	level := testkit.Level(scene.Material{Texture: testkit.Texture(1, testkit.Grey(0.8))}, painted(testkit.Grey(0.5), screenWall(30)))
	level.Lightmap = (*image.RGBA)(testkit.Texture(1, testkit.Grey(0.6)))
	level.Shading = &scene.Shading{ToSun: mgl32.Vec3{0, 0.6, 0.8}, Sun: mgl32.Vec3{0.5, 0.5, 0.5}, Sky: mgl32.Vec3{0.8, 0.8, 0.8}}
	level.Fog = &scene.Fog{Color: mgl32.Vec3{1, 1, 1}, Reach: 0.6}
	const lit, unfogged = 0.8 * 0.5 * 1.2 * (0.4 + 0.5*0.6 + 0.07), (1 - 0.5*0.5) * (1 - 0.5*0.5)
	testkit.OnBothPaths(t, gpu.Config{}, func(t *testing.T, r testkit.Rig) {
		uploaded := r.Hold(level)
		for mode, want := range map[gpu.Mode]color.RGBA{
			gpu.Lit: testkit.Grey(lit*unfogged + 1 - unfogged), gpu.Albedo: testkit.Grey(0.8 * 0.5),
			gpu.Normals: {128, 255, 128, 255}, gpu.Depth: testkit.Grey(1 - math.Sqrt(29.9/99.9)),
		} {
			frame := testkit.Frame(9, 9)
			frame.Mode = mode
			testkit.WantPixel(t, r.Shoot(uploaded, frame), 4, 4, want)
		}
	})
}

func TestFilters(t *testing.T) {
	stripes := testkit.Texture(8, slices.Repeat([]color.RGBA{black, white, white, white}, 16)...)
	level := testkit.Level(scene.Material{Texture: stripes}, screenWall(1))
	for filter, want := range map[gpu.Filter][2]color.RGBA{ // magnified four times, and shrunk to a pixel
		gpu.Point: {black, black}, gpu.Nearest: {black, testkit.Grey(0.75)}, gpu.Bilinear: {testkit.Grey(0.375), testkit.Grey(0.75)}, gpu.Trilinear: {testkit.Grey(0.375), testkit.Grey(0.75)},
	} {
		t.Run(filter.String(), func(t *testing.T) {
			r := testkit.NewRig(t, gpu.Config{Filter: filter})
			uploaded := r.Hold(level)
			testkit.WantPixel(t, r.Shoot(uploaded, testkit.Frame(32, 32)), 3, 9, want[0])
			frame := testkit.Frame(1, 1)
			frame.Pose.Eye[0] = 0.125 // The pixel's centre is then in the middle of a black texel.
			testkit.WantPixel(t, r.Shoot(uploaded, frame), 0, 0, want[1])
		})
	}
}

func TestAnisotropyKeepsStripesThatAreSeenEdgeOn(t *testing.T) {
	if testkit.Bare {
		t.Skip("it is an extension")
	}
	stripes := testkit.Texture(64, slices.Repeat(append(slices.Repeat([]color.RGBA{black}, 4), slices.Repeat([]color.RGBA{white}, 4)...), 512)...)
	level := testkit.Level(scene.Material{Texture: stripes}, testkit.NorthWall(-1, -0.125, 1, 0.125, -1))
	for anisotropy, sharp := range map[int]bool{1: false, 8: true} {
		t.Run("", func(t *testing.T) {
			r := testkit.NewRig(t, gpu.Config{Anisotropy: anisotropy})
			picture := r.Shoot(r.Hold(level), testkit.Frame(64, 64))
			if contrast := int(picture.RGBAAt(29, 32).R) - int(picture.RGBAAt(33, 32).R); (contrast > 100) != sharp {
				t.Errorf("at %d× the contrast is %d", anisotropy, contrast)
			}
		})
	}
}

func TestMultisamplingBlendsAnEdge(t *testing.T) {
	testkit.OnBothPaths(t, gpu.Config{Samples: 4}, func(t *testing.T, r testkit.Rig) {
		picture := r.Shoot(r.Hold(testkit.Level(scene.Material{}, testkit.NorthWall(-2, -2, 0, 2, -1))), testkit.Frame(3, 3))
		for x, want := range []color.RGBA{white, testkit.Grey(0.5), black} {
			testkit.WantPixel(t, picture, x, 1, want)
		}
	})
}

func TestCutoutsAndThings(t *testing.T) {
	builder := scene.Builder{Materials: []scene.Material{{}, {Texture: testkit.Texture(2, color.RGBA{R: 255}, red), Style: scene.Style{Cutout: true, Thing: true}}}}
	builder.AddPolygon(0, 0, screenWall(2))
	builder.AddPolygon(1, 0, screenWall(1))
	level := &scene.Level{Mesh: builder.Build()}
	testkit.OnBothPaths(t, gpu.Config{}, func(t *testing.T, r testkit.Rig) {
		uploaded, frame := r.Hold(level), testkit.Frame(8, 8)
		picture := r.Shoot(uploaded, frame)
		testkit.WantPixel(t, picture, 3, 4, white)
		testkit.WantPixel(t, picture, 4, 4, red)
		frame.NoThings = true
		testkit.WantPixel(t, r.Shoot(uploaded, frame), 4, 4, white)
	})
}

func TestTheSkyLiesBehindEverythingAndAboveTheVoid(t *testing.T) {
	level := testkit.Level(scene.Material{}, testkit.NorthWall(-10, 50, 10, 99, -99.9))
	level.Sky = image.NewRGBA(image.Rect(0, 0, 64, 64))
	for i := range 64 * 64 {
		level.Sky.SetRGBA(i%64, i/64, color.RGBA{uint8(4*(i%64) + 2), uint8(4*(i/64) + 2), 0, 255})
	}
	testkit.OnBothPaths(t, gpu.Config{}, func(t *testing.T, r testkit.Rig) {
		uploaded, frame := r.Hold(level), testkit.Frame(101, 101)
		frame.Void = &mgl32.Vec3{0, 0, 1}
		picture := r.Shoot(uploaded, frame)
		testkit.WantPixel(t, picture, 50, 10, white)
		testkit.WantPixel(t, picture, 50, 60, blue)
		frame.Pose = camera.Pose{Azimuth: 2, Inclination: 0.7}
		sight := frame.Pose.LineOfSight()
		place := sight.Mul(128 / (1 + sight.Z()))
		testkit.WantPixel(t, r.Shoot(uploaded, frame), 50, 50, color.RGBA{uint8(128 + place.X()), uint8(128 + place.Y()), 0, 255})
	})
}

func TestOverlayBlendsOnWholePixels(t *testing.T) {
	testkit.OnBothPaths(t, gpu.Config{Samples: 4}, func(t *testing.T, r testkit.Rig) {
		overlay := gpu.NewOverlay(&image.Alpha{Pix: []byte{255, 0, 128}, Stride: 3, Rect: image.Rect(0, 0, 3, 1)})
		defer overlay.Release()
		r.Shoot(r.Hold(testkit.Level(scene.Material{})), testkit.Frame(4, 4))
		testkit.Check(t, r.DrawOverlay(overlay, []gpu.Quad{{Screen: image.Rect(1, 0, 4, 1), Atlas: image.Rect(0, 0, 3, 1), Color: color.NRGBA(white)}}))
		picture := testkit.Must(r.Picture())(t)
		for x, want := range []color.RGBA{black, white, black, testkit.Grey(0.5)} {
			testkit.WantPixel(t, picture, x, 0, want)
			testkit.WantPixel(t, picture, x, 1, black)
		}
	})
}

func TestWhatTheDriverCannotDoIsRefused(t *testing.T) {
	r := testkit.NewRig(t, gpu.Config{})
	for _, config := range []gpu.Config{{Samples: 999}, {Anisotropy: 999}, {Depth: projection.DepthReversed, CoreOnly: true}} {
		if _, err := gpu.New(config); err == nil {
			t.Errorf("%+v was accepted", config)
		}
	}
	if _, err := r.Draw(r.Hold(testkit.Level(scene.Material{})), new(testkit.Frame(1<<20, 1))); err == nil {
		t.Error("a huge canvas was accepted")
	}
}

func TestAPictureTooWideForTheDriverIsScaled(t *testing.T) {
	const half = 1 << 16
	wide := testkit.Texture(2*half, append(slices.Repeat([]color.RGBA{red}, half), slices.Repeat([]color.RGBA{green}, half)...)...)
	level := testkit.Level(scene.Material{Texture: wide}, screenWall(1))
	level.Sky = (*image.RGBA)(wide)
	testkit.OnBothPaths(t, gpu.Config{Filter: gpu.Point}, func(t *testing.T, r testkit.Rig) {
		picture := r.Shoot(r.Hold(level), testkit.Frame(2, 2))
		testkit.WantPixel(t, picture, 0, 0, red)
		testkit.WantPixel(t, picture, 1, 0, green)
	})
}
