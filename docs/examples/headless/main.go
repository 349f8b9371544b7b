// Headless draws a polygon of its own with no window, and writes a PNG to standard output.
package main

import (
	"image"
	"image/color"
	"image/png"
	"log"
	"os"
	"runtime"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/gpu/headless"
	"github.com/mapwalk/mapwalk/projection"
	"github.com/mapwalk/mapwalk/scene"
)

func init() { runtime.LockOSThread() } // macOS gives a context only to the main thread.

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	orange := color.RGBA{255, 128, 0, 255}
	builder := scene.Builder{Materials: []scene.Material{{Name: "paint"}}}
	builder.AddPolygon(0, 0, []scene.Vertex{ // 2 m north of the origin, and facing it
		{Position: mgl32.Vec3{1, -2, -1}, Color: orange}, {Position: mgl32.Vec3{-1, -2, -1}, Color: orange}, {Position: mgl32.Vec3{0, -2, 1}, Color: orange},
	})

	defer must(headless.Open()).Close()
	renderer := must(gpu.New(gpu.Config{}))
	level := must(renderer.Upload(&scene.Level{Mesh: builder.Build()}))
	must(renderer.Draw(level, &gpu.Frame{View: scene.View{Lens: projection.Lens{Canvas: image.Pt(320, 200)}}}))
	if err := png.Encode(os.Stdout, must(renderer.Picture())); err != nil {
		log.Print(err)
	}
}
