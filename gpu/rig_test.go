package gpu_test

import (
	"image/color"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/scene"
)

var black, red, green, blue, white = testkit.Black, testkit.Red, testkit.Green, testkit.Blue, testkit.White

func painted(c color.RGBA, outline []scene.Vertex) []scene.Vertex {
	for i := range outline {
		outline[i].Color = c
	}
	return outline
}
