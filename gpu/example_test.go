package gpu_test

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/gpu/headless"
	"github.com/mapwalk/mapwalk/scene"
)

// This draws one triangle with no window. In a GLFW window, make its context current
// instead, and after Draw call Present and swap the buffers.
func Example() {
	check := func(err error) {
		if err != nil {
			panic(err)
		}
	}
	builder := scene.Builder{Materials: []scene.Material{{Name: "white"}}}
	builder.AddPolygon(0, 0, []scene.Vertex{ // 2 m north of the origin, and facing it
		{Position: mgl32.Vec3{1, -2, -1}}, {Position: mgl32.Vec3{-1, -2, -1}}, {Position: mgl32.Vec3{0, -2, 1}},
	})

	context, err := headless.Open() // It locks this goroutine to its thread.
	check(err)
	defer context.Close()
	renderer, err := gpu.New(gpu.Config{})
	check(err)
	defer renderer.Release()
	level, err := renderer.Upload(&scene.Level{Mesh: builder.Build()})
	check(err)
	defer level.Release()

	var frame gpu.Frame
	frame.Lens.Canvas = image.Pt(320, 200)
	_, err = renderer.Draw(level, &frame)
	check(err)
	picture, err := renderer.Picture()
	check(err)
	fmt.Println(picture.At(160, 100), picture.At(0, 0))
	// Output: {255 255 255 255} {0 0 0 255}
}
