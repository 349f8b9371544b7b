package gpu_test

import (
	"fmt"
	"image/color"
	"testing"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/projection"
	"github.com/mapwalk/mapwalk/scene"
)

var black, red, green, blue, white = testkit.Black, testkit.Red, testkit.Green, testkit.Blue, testkit.White

// onBothPaths runs a test with reversed depth, and on bare 4.1 core, where auto must choose w.
func onBothPaths(t *testing.T, config gpu.Config, test func(*testing.T, testkit.Rig)) {
	for _, want := range []projection.Depth{projection.DepthReversed, projection.DepthW} {
		t.Run(fmt.Sprint(want), func(t *testing.T) {
			config.CoreOnly = want == projection.DepthW
			r := testkit.NewRig(t, config)
			if r.Config().Depth != want {
				t.Fatalf("auto chose %v", r.Config().Depth)
			}
			test(t, r)
		})
	}
}

func painted(c color.RGBA, outline []scene.Vertex) []scene.Vertex {
	for i := range outline {
		outline[i].Color = c
	}
	return outline
}
