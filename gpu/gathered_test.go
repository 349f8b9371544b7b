package gpu_test

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/scene"
)

func noise(width, height int, grey bool) *image.NRGBA {
	random, texels := rand.New(rand.NewPCG(1, 1)), make([]color.RGBA, width*height)
	for i := range texels {
		if texels[i] = testkit.Grey(random.Float64()); !grey {
			texels[i].R, texels[i].B = uint8(random.IntN(256)), uint8(random.IntN(256))
		}
	}
	return testkit.Texture(width, texels...)
}

// The floor runs from magnified texels to the last mip level.
func TestOurOwnFiltersAgreeWithTheDrivers(t *testing.T) {
	floor := testkit.Floor(-30, -60, 30, 0, -1)
	for i := range floor {
		at := floor[i].Position
		floor[i].UV, floor[i].LightUV = mgl32.Rotate2D(0.3).Mul2x1(at.Vec2().Mul(0.4)), scene.PackLightUV((at[0]+30)/60, -at[1]/60)
	}
	for _, grey := range []bool{false, true} {
		light := scene.NewLayer()
		light.Lightmap, light.Blend = true, scene.Multiply
		level := testkit.Level(scene.Material{Style: scene.Style{Effect: &scene.Effect{Layers: []scene.Layer{scene.NewLayer(noise(32, 8, true)), light}}}}, floor)
		level.Lightmap = (*image.RGBA)(noise(37, 21, grey))
		var pictures [2]*image.RGBA
		for i := range pictures {
			t.Run(fmt.Sprint("grey ", grey), func(t *testing.T) {
				r := testkit.NewRig(t, gpu.Config{CoreOnly: i == 1})
				pictures[i] = r.Shoot(r.Hold(level), testkit.Frame(256, 256))
			})
		}
		if same, dark := testkit.Agreement(pictures[0], pictures[1], 4), testkit.Count(pictures[0], black); same < 0.999 || dark > 256*135 {
			t.Errorf("%.4f of the pixels agree, and %d are black", same, dark)
		}
	}
}
