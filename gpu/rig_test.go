package gpu_test

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/gpu/headless"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/projection"
	"github.com/mapwalk/mapwalk/scene"
)

var (
	black = color.RGBA{0, 0, 0, 255}
	red   = color.RGBA{255, 0, 0, 255}
	green = color.RGBA{0, 255, 0, 255}
	blue  = color.RGBA{0, 0, 255, 255}
	white = color.RGBA{255, 255, 255, 255}
)

// A rig is a renderer in a context of its own, for one test.
type rig struct {
	*gpu.Renderer
	t testing.TB
}

// newRig turns multisampling and anisotropy off unless asked, on a real GPU too.
func newRig(t testing.TB, config gpu.Config) rig {
	t.Helper()
	t.Cleanup(testkit.Must(headless.Open())(t).Close)
	config.Samples, config.Anisotropy = max(config.Samples, 1), max(config.Anisotropy, 1)
	r := rig{testkit.Must(gpu.New(config))(t), t}
	t.Cleanup(r.Release)
	return r
}

// onBothPaths runs a test with reversed depth, and on bare 4.1 core, where auto must choose w.
func onBothPaths(t *testing.T, config gpu.Config, test func(*testing.T, rig)) {
	for _, want := range []projection.Depth{projection.DepthReversed, projection.DepthW} {
		t.Run(fmt.Sprint(want), func(t *testing.T) {
			config.CoreOnly = want == projection.DepthW
			r := newRig(t, config)
			if r.Config().Depth != want {
				t.Fatalf("auto chose %v", r.Config().Depth)
			}
			test(t, r)
		})
	}
}

func (r rig) upload(level *scene.Level) *gpu.Level {
	uploaded := testkit.Must(r.Upload(level))(r.t)
	r.t.Cleanup(uploaded.Release)
	return uploaded
}

func (r rig) shoot(level *gpu.Level, frame gpu.Frame) *image.RGBA {
	r.t.Helper()
	testkit.Must(r.Draw(level, &frame))(r.t)
	return testkit.Must(r.Picture())(r.t)
}

func frameOf(width, height int) gpu.Frame {
	return gpu.Frame{View: scene.View{Lens: projection.Lens{Canvas: image.Pt(width, height)}}}
}

func painted(c color.RGBA, outline []scene.Vertex) []scene.Vertex {
	for i := range outline {
		outline[i].Color = c
	}
	return outline
}

func texture(width int, texels ...color.RGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, len(texels)/width))
	for i, texel := range texels {
		picture.SetNRGBA(i%width, i/width, color.NRGBA(texel))
	}
	return picture
}

func count(picture *image.RGBA, c color.RGBA) (total int) {
	for i := range len(picture.Pix) / 4 {
		if picture.RGBAAt(i%picture.Rect.Dx(), i/picture.Rect.Dx()) == c {
			total++
		}
	}
	return total
}

// wantPixel allows 2 in 255 for rounding.
func wantPixel(t *testing.T, picture *image.RGBA, x, y int, want color.RGBA) {
	t.Helper()
	got := picture.RGBAAt(x, y)
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	if max(apart(got.R, want.R), apart(got.G, want.G), apart(got.B, want.B), apart(got.A, want.A)) > 2 {
		t.Errorf("pixel %d,%d is %v, want %v", x, y, got, want)
	}
}

func grey(level float64) color.RGBA {
	return color.RGBA{uint8(255*level + 0.5), uint8(255*level + 0.5), uint8(255*level + 0.5), 255}
}
