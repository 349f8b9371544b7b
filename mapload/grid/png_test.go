package grid_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
)

func encode(t *testing.T, size image.Point, paint func(x, y int) color.Color) string {
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		picture.Set(i%size.X, i/size.X, paint(i%size.X, i/size.X))
	}
	var file bytes.Buffer
	testkit.Check(t, png.Encode(&file, picture))
	return file.String()
}

func TestPNGMazes(t *testing.T) {
	rows := strings.Fields("#######.# #o......# #o#####.# #o#...#.# #o#.#.#.# #ooo#...# #########")
	red := color.RGBA{255, 0, 0, 255}
	for name, test := range map[string]struct {
		wall, floor, path color.Color
		scale, margin     int
	}{
		"black walls":        {color.Black, color.White, color.White, 1, 0},
		"white walls":        {color.White, color.Black, color.Black, 1, 0},
		"large cells":        {color.Black, color.White, color.White, 6, 0},
		"on a page":          {color.Black, color.White, color.White, 4, 10},
		"with its solution":  {color.Black, color.White, red, 1, 0},
		"white on nothing":   {color.White, color.Transparent, color.Transparent, 2, 0},
		"in two dim colours": {color.RGBA{30, 40, 90, 255}, color.RGBA{90, 120, 60, 255}, color.RGBA{92, 118, 61, 255}, 1, 0},
	} {
		size := image.Pt(9, 7).Mul(test.scale)
		file := encode(t, size.Add(image.Pt(2*test.margin, 2*test.margin)), func(x, y int) color.Color {
			p := image.Pt(x-test.margin, y-test.margin)
			if !p.In(image.Rectangle{Max: size}) {
				return test.floor
			}
			return map[byte]color.Color{'#': test.wall, '.': test.floor, 'o': test.path}[rows[p.Y/test.scale][p.X/test.scale]]
		})
		if got := digest(testkit.Load(t, file)); got != "plain 9x7 38+0 7.5,0.5,0.8,180,0" {
			t.Errorf("%s: got %s", name, got)
		}
		if got := testkit.Detail(testkit.Must(read(file, mapload.Options{Invert: true}))(t), "walls"); got != 9*7-38 {
			t.Errorf("%s, inverted: %v walls", name, got)
		}
	}
}

func TestPicturesThatAreNoMazeAreRefused(t *testing.T) {
	gradient := encode(t, image.Pt(64, 64), func(x, y int) color.Color { return color.RGBA{uint8(4 * x), uint8(4 * y), 0, 255} })
	for file, want := range map[string]string{
		gradient:      "not a maze",
		gradient[:60]: "map: ",
		encode(t, image.Pt(4, 4), func(int, int) color.Color { return color.White }):     "all one tone",
		encode(t, image.Pt(20000, 1), func(int, int) color.Color { return color.White }): "outside the limits",
	} {
		if _, err := read(file, mapload.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
