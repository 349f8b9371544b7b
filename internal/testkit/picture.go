package testkit

import (
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/gpu/headless"
	"github.com/mapwalk/mapwalk/projection"
	"github.com/mapwalk/mapwalk/scene"
)

// Colours for pixel tests.
var (
	Black = color.RGBA{0, 0, 0, 255}
	Red   = color.RGBA{255, 0, 0, 255}
	Green = color.RGBA{0, 255, 0, 255}
	Blue  = color.RGBA{0, 0, 255, 255}
	White = color.RGBA{255, 255, 255, 255}
	Void  = color.RGBA{255, 0, 255, 255}
)

// A Rig is a renderer in a context of its own, for one test.
type Rig struct {
	*gpu.Renderer
	t testing.TB
}

// Bare says that every test is to run on OpenGL 4.1 with no extensions, as on macOS.
var Bare = os.Getenv("MAPWALK_BARE") != ""

// NewRig fails the test on any OpenGL error. It turns multisampling and anisotropy off unless asked, on a real GPU too.
func NewRig(t testing.TB, config gpu.Config) Rig {
	t.Helper()
	t.Cleanup(Must(headless.Open())(t).Close)
	config.Samples, config.Anisotropy = max(config.Samples, 1), max(config.Anisotropy, 1)
	config.CoreOnly = config.CoreOnly || Bare
	r := Rig{Must(gpu.New(config))(t), t}
	t.Cleanup(func() {
		r.Release()
		Must(r.Picture())(t)
	})
	return r
}

// Hold uploads a level until the test ends.
func (r Rig) Hold(level *scene.Level) *gpu.Level {
	uploaded := Must(r.Upload(level))(r.t)
	r.t.Cleanup(uploaded.Release)
	return uploaded
}

// Shoot draws a frame and reads it back. Any OpenGL error ends the test.
func (r Rig) Shoot(level *gpu.Level, frame gpu.Frame) *image.RGBA {
	r.t.Helper()
	Must(r.Draw(level, &frame))(r.t)
	return Must(r.Picture())(r.t)
}

// Frame returns a frame of a size, from the origin.
func Frame(width, height int) (frame gpu.Frame) {
	frame.Lens.Canvas = image.Pt(width, height)
	return frame
}

// Count returns how many pixels have a colour.
func Count(picture *image.RGBA, c color.RGBA) (total int) {
	for i := 0; i < len(picture.Pix); i += 4 {
		if [4]byte(picture.Pix[i:]) == [4]byte{c.R, c.G, c.B, c.A} {
			total++
		}
	}
	return total
}

// WantPixel allows 2 in 255 for rounding.
func WantPixel(t *testing.T, picture *image.RGBA, x, y int, want color.RGBA) (ok bool) {
	t.Helper()
	got := picture.RGBAAt(x, y)
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	if max(apart(got.R, want.R), apart(got.G, want.G), apart(got.B, want.B), apart(got.A, want.A)) > 2 {
		t.Errorf("pixel %d,%d is %v, want %v", x, y, got, want)
		return false
	}
	return true
}

// Grey returns the colour of a brightness from 0 to 1.
func Grey(level float64) color.RGBA {
	return color.RGBA{uint8(255*level + 0.5), uint8(255*level + 0.5), uint8(255*level + 0.5), 255}
}

// OnBothPaths runs a test with reversed depth, and on bare 4.1 core, where auto must choose w.
func OnBothPaths(t *testing.T, config gpu.Config, test func(*testing.T, Rig)) {
	for _, want := range []projection.Depth{projection.DepthReversed, projection.DepthW} {
		if config.CoreOnly = want == projection.DepthW; Bare && !config.CoreOnly {
			continue
		}
		t.Run(want.String(), func(t *testing.T) {
			r := NewRig(t, config)
			if r.Config().Depth != want {
				t.Fatalf("auto chose %v", r.Config().Depth)
			}
			test(t, r)
		})
	}
}
