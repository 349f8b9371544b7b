package testkit

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene/walk"
)

// Files are a map and what it names, by path.
type Files map[string]string

// Open loads one of the files.
func (f Files) Open(name string, options mapload.Options) (*mapload.Map, error) {
	fsys := fstest.MapFS{}
	for path, content := range f {
		fsys[path] = &fstest.MapFile{Data: []byte(content)}
	}
	return mapload.OpenFS(fsys, name, options)
}

// Write puts the files in a new temporary folder, and returns its path.
func (f Files) Write(t testing.TB) string {
	files := map[string][]byte{}
	for path, content := range f {
		files[path] = []byte(content)
	}
	return WriteTree(t, files)
}

// Load is Open for a map that must give no warning.
func (f Files) Load(t testing.TB, name string) *mapload.Map {
	t.Helper()
	m := Must(f.Open(name, mapload.Options{}))(t)
	if len(m.Warnings) > 0 {
		t.Error(m.Warnings)
	}
	return m
}

// Quarters is a PNG whose corners, in reading order, are red, green, blue and white.
func Quarters(t testing.TB) string { return string(PNG(t, 2, Red, Green, Blue, White)) }

// WantQuarters checks the colours at some pixels each way from a picture's middle, in reading order.
func WantQuarters(t *testing.T, picture *image.RGBA, reach int, want ...color.RGBA) {
	t.Helper()
	middle := picture.Rect.Size().Div(2)
	for i, c := range want {
		WantPixel(t, picture, middle.X+reach*(i%2*2-1), middle.Y+reach*(i/2*2-1), c)
	}
}

// See draws a map at 128×128, over Void.
func (r Rig) See(m *mapload.Map, pose camera.Pose, mode gpu.Mode) *image.RGBA {
	r.t.Helper()
	frame := Frame(128, 128)
	frame.Pose, frame.Mode, frame.Void = pose, mode, &mgl32.Vec3{1, 0, 1}
	level := Must(r.Upload(m.Level))(r.t)
	defer level.Release()
	return r.Shoot(level, frame)
}

// Agreement returns the share of pixels whose channels are all within a tolerance.
func Agreement(a, b *image.RGBA, tolerance uint8) float64 {
	same := 0
	for i := 0; i < len(a.Pix); i += 4 {
		var worst uint8
		for c := i; c < i+3; c++ {
			worst = max(worst, max(a.Pix[c], b.Pix[c])-min(a.Pix[c], b.Pix[c]))
		}
		if worst <= tolerance {
			same++
		}
	}
	return float64(4*same) / float64(len(a.Pix))
}

// WalkAhead returns where the eye is, in the file's units, after some seconds' walk from the start.
func WalkAhead(m *mapload.Map, seconds int) mgl64.Vec3 {
	w := walk.New(m.Level, m.Starts[0])
	for range 10 * seconds {
		w.Advance(walk.Input{Forward: 1}, time.Second/10)
	}
	pose := m.Units.PoseToFile(w.Pose())
	return mgl64.Vec3(pose[:3])
}

// Brush writes a box in the .map format. Face is each side's texture and what follows it.
func Brush(x0, y0, z0, x1, y1, z1 int, face string) string {
	var text strings.Builder
	for _, p := range [][9]int{
		{x0, 0, 0, x0, 1, 0, x0, 0, 1}, {x1, 0, 0, x1, 0, 1, x1, 1, 0}, {0, y0, 0, 0, y0, 1, 1, y0, 0},
		{0, y1, 0, 1, y1, 0, 0, y1, 1}, {0, 0, z0, 1, 0, z0, 0, 1, z0}, {0, 0, z1, 0, 1, z1, 1, 0, z1},
	} {
		fmt.Fprintf(&text, "( %d %d %d ) ( %d %d %d ) ( %d %d %d ) %s\n", p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], face)
	}
	return "{\n" + text.String() + "}\n"
}

// OpenCorpus opens every map with one of some extensions in a corpus folder, and checks
// that it can be walked. Refusals gives, by a part of the path, what an error must name.
func OpenCorpus(t *testing.T, folder string, refusals map[string]string, extensions ...string) (opened int) {
	t.Helper()
	Check(t, filepath.WalkDir(Corpus(t, folder), func(path string, _ fs.DirEntry, err error) error {
		if !slices.Contains(extensions, filepath.Ext(path)) {
			return err
		}
		m, err := mapload.Open(path, mapload.Options{})
		for part, cause := range refusals {
			if strings.Contains(path, part) {
				if err == nil || !strings.Contains(strings.TrimPrefix(err.Error(), path), cause) {
					t.Errorf("%s gave %v, which does not name %s", path, err, cause)
				}
				return nil
			}
		}
		if opened++; err == nil {
			WantWalkable(t, m)
		}
		return err
	}))
	return opened
}
