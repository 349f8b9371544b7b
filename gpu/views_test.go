package gpu_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/scene"
)

func TestDebugViews(t *testing.T) {
	builder := scene.Builder{Materials: []scene.Material{
		{Texture: testkit.Texture(1, testkit.Red)}, {Style: scene.Style{Effect: &scene.Effect{Layers: []scene.Layer{{Blend: scene.Over}}}}},
	}}
	builder.AddPolygon(0, 0, testkit.NorthWall(-1, -1, 1, 1, -2))
	builder.AddPolygon(1, 0, testkit.NorthWall(0, 0, 1, 1, -1))
	r := testkit.NewRig(t, gpu.Config{})
	level := r.Hold(&scene.Level{Mesh: builder.Build(), Shading: &scene.Shading{Sky: mgl32.Vec3{0.33, 0.33, 0.33}, Ground: mgl32.Vec3{0.33, 0.33, 0.33}}})
	frame := testkit.Frame(128, 128)
	frame.Mode = gpu.Light
	testkit.WantPixel(t, r.Shoot(level, frame), 50, 70, testkit.Grey(0.2))

	frame.Mode = gpu.Overdraw
	picture, ink := r.Shoot(level, frame), gpu.OverdrawInk
	for count, at := range []image.Point{{5, 5}, {50, 70}, {70, 50}} {
		testkit.WantPixel(t, picture, at.X, at.Y, color.RGBA{uint8(count * ink[0]), uint8(count * ink[1]), uint8(count * ink[2]), 255})
	}

	frame.Mode = gpu.Wireframe
	picture = r.Shoot(level, frame)
	if edge, inside := max(picture.RGBAAt(31, 70).B, picture.RGBAAt(32, 70).B), picture.RGBAAt(40, 70).B; edge != 255 || inside == 0 || inside > 40 {
		t.Errorf("an edge is %d, and a face %d", edge, inside)
	}

	frame.Mode, frame.CullFrom = gpu.Albedo, &camera.Pose{Azimuth: math.Pi}
	testkit.WantPixel(t, r.Shoot(level, frame), 50, 70, testkit.Black)
}
