package gpu_test

import (
	"fmt"
	"image"
	"strings"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/gpu/headless"
	"github.com/mapwalk/mapwalk/mapload"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func Example() {
	m := must(mapload.Read(strings.NewReader("####\n#@.#\n####"), "room.txt", mapload.Options{}))

	defer must(headless.Open()).Close() // It locks this goroutine to its thread.
	renderer := must(gpu.New(gpu.Config{}))
	defer renderer.Release()
	level := must(renderer.Upload(m.Level))
	defer level.Release()

	frame := gpu.Frame{Mode: gpu.Normals}
	frame.Pose, frame.Lens.Canvas = m.Starts[0], image.Pt(320, 200)
	must(renderer.Draw(level, &frame))
	fmt.Println("the wall ahead faces west:", must(renderer.Picture()).RGBAAt(160, 100).R == 0)
	// Output: the wall ahead faces west: true
}
