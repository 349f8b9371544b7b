package scene_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/scene"
)

func TestAWallHidesWhatIsBehindItButASlitDoesNot(t *testing.T) {
	drawn := func(slit float32, shift mgl32.Vec3) (triangles int) {
		builder := scene.Builder{Materials: make([]scene.Material, 1), Movers: []scene.Mover{{Travel: mgl32.Vec3{9, 0, 0}}}}
		for i := range 2000 {
			x, z := float32(i%50)/25-1, float32(i/50)/20-1
			builder.AddPolygon(0, 0, testkit.NorthWall(x, z, x+0.02, z+0.02, -20))
		}
		builder.AddPolygon(0, 0, testkit.NorthWall(-9, -9, 0, 9, -2))
		builder.Mover = 1
		builder.AddPolygon(0, 0, testkit.NorthWall(slit, -9, 9, 9, -2))
		list, view := scene.DrawList{SparePixels: true}, testkit.Frame(200, 100).View
		view.Shifts = scene.Shifts{shift}
		list.Choose(&scene.Level{Mesh: builder.Build()}, &view)
		for _, draw := range list.Draws {
			triangles += draw.Triangles
		}
		return triangles
	}
	const pixel = 2.0 / 50 // metres, at the wall
	if shut, ajar, open := drawn(0, mgl32.Vec3{}), drawn(pixel, mgl32.Vec3{}), drawn(0, mgl32.Vec3{3, 0, 0}); shut != 4 || ajar < 800 || open < 2000 {
		t.Errorf("shut, ajar and open, it draws %d, %d and %d triangles", shut, ajar, open)
	}
}
