// Window turns on the spot in a map, in a GLFW window of its own.
package main

import (
	"image"
	"log"
	"runtime"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/mapload"
)

func init() { runtime.LockOSThread() } // GLFW and the renderer stay on the main thread.

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	m := must(mapload.Read(strings.NewReader("#####\n#.@.#\n#####\n"), "room.txt", mapload.Options{}))

	must(0, glfw.Init())
	defer glfw.Terminate()
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	window := must(glfw.CreateWindow(640, 400, "A room", nil, nil))
	window.MakeContextCurrent()

	renderer := must(gpu.New(gpu.Config{}))
	level := must(renderer.Upload(m.Level))
	for frame := (gpu.Frame{}); !window.ShouldClose(); glfw.PollEvents() {
		frame.Pose = camera.Pose{Eye: m.Starts[0].Eye}.Turned(float32(glfw.GetTime()), 0)
		if frame.Lens.Canvas = image.Pt(window.GetFramebufferSize()); frame.Lens.Canvas.X*frame.Lens.Canvas.Y > 0 {
			must(renderer.Draw(level, &frame))
			renderer.Present()
			window.SwapBuffers()
		}
	}
}
