package obj_test

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
)

// The wall is 2 m north of the origin, and fills half of the view.
const (
	corners     = "v -1 -1 -2\nv 1 -1 -2\nv 1 1 -2\nv -1 1 -2\n" + coordinates
	coordinates = "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
	wall        = "mtllib a.mtl\n" + corners + face
	face        = "usemtl stone\nf 1/1 2/2 3/3 4/4\n"
	stone       = "newmtl stone\nKd 1 1 1\nmap_Kd art/q.png\n"
)

var r, g, b, w = testkit.Red, testkit.Green, testkit.Blue, testkit.White

func TestPictures(t *testing.T) {
	for name, c := range map[string]struct {
		obj, mtl string
		options  mapload.Options
		want     []color.RGBA
	}{
		"plain":            {obj: wall, mtl: stone},
		"negative indices": {obj: strings.Replace(wall, "1/1 2/2 3/3 4/4", "-4/-4 -3/-3 \\\n -2/-2 -1/-1", 1), mtl: stone},
		"Windows":          {obj: "\ufeff" + strings.ReplaceAll(wall, "\n", "\r\n"), mtl: strings.Replace(stone, "art/q.png", `C:\My Art\ART\Q.PNG`, 1)},
		"z up":             {obj: "mtllib a.mtl\nv -.5 1 -.5\nv .5 1 -.5\nv .5 1 .5\nv -.5 1 .5\n" + coordinates + face, mtl: stone, options: mapload.Options{ZUp: true, Scale: 2}},
		"options":          {obj: wall, mtl: strings.Replace(stone, "art/", "-bm 2 -o 0.5 0 0 -s 1 -1 art/", 1), want: []color.RGBA{w, b, g, r}},
		"dissolved":        {obj: wall, mtl: stone + "d 0.4\n", want: []color.RGBA{{255, 0, 153, 255}, {153, 102, 153, 255}}},
		"vertex colours":   {obj: strings.ReplaceAll(corners, "-2\n", "-2 0 1 0\n") + "f 1 2 3 4\n", want: []color.RGBA{g, g, g, g}},
		"from behind":      {obj: corners + "f 4 3 2 1\n", want: []color.RGBA{testkit.Void}},
		"concave":          {obj: strings.Replace(wall, "f 1/1", "v 0.5 0 -2\nvt 0.75 0.5\nf 5/5 1/1", 1), mtl: stone, want: []color.RGBA{testkit.Void, g, testkit.Void, w}},
	} {
		t.Run(name, func(t *testing.T) {
			m := testkit.Must(testkit.Files{"a.obj": c.obj, "a.mtl": c.mtl, "art/q.png": testkit.Quarters(t)}.Open("a.obj", c.options))(t)
			if c.want == nil {
				c.want = []color.RGBA{r, g, b, w}
			}
			testkit.WantQuarters(t, testkit.NewRig(t, gpu.Config{Filter: gpu.Point}).See(m, camera.Pose{}, gpu.Albedo), 12, c.want...)
		})
	}
}

func TestMissingNormalsFaceTheFront(t *testing.T) {
	rig := testkit.NewRig(t, gpu.Config{})
	for _, smoothing := range []string{"s off\n", "s 1\n"} {
		m := testkit.Files{"a.obj": corners + smoothing + "f 1 2 3 4\n"}.Load(t, "a.obj")
		testkit.WantQuarters(t, rig.See(m, camera.Pose{}, gpu.Normals), 12, color.RGBA{128, 255, 128, 255}) // south
	}
}

func TestStartsOnAFloorOrFramesAProp(t *testing.T) {
	const hall = "v -3 0 9\nv 3 0 9\nv 3 0 -9\nv -3 0 -9\nv 3 3 -9\nv -3 3 -9\nv 3 3 9\nv -3 3 9\nf 1 2 3 4\nf 4 3 5 6\nf 2 1 8 7\nf 3 2 7 5\nf 1 4 6 8\n"
	m := testkit.Files{"a.obj": hall}.Load(t, "a.obj")
	if end := testkit.WalkAhead(m, 9); m.StartsInFlight || math.Abs(math.Abs(end.Z())+m.Body.Radius-9) > 0.02 || math.Abs(end.Y()-m.Body.EyeHeight) > 0.02 {
		t.Errorf("a walk down the hall ends at %v", end)
	}
	rig := testkit.NewRig(t, gpu.Config{})
	for _, scale := range []float64{0.01, 0.1} {
		m = testkit.Must(testkit.Files{"a.obj": hall}.Open("a.obj", mapload.Options{Scale: scale}))(t)
		picture := rig.See(m, m.Starts[0], gpu.Albedo)
		if covered := 128*128 - testkit.Count(picture, testkit.Void); !m.StartsInFlight || covered < 400 {
			t.Errorf("at scale %v the prop covers %d pixels", scale, covered)
		}
		for i := range 128 {
			testkit.WantPixel(t, picture, i, 127, testkit.Void)
			testkit.WantPixel(t, picture, 0, i, testkit.Void)
		}
	}
}

func TestFaultsNameTheirLines(t *testing.T) {
	long := strings.Repeat("# "+strings.Repeat("-", 997)+"\n", 3000) // It takes several chunks.
	m := testkit.Must(testkit.Files{"a.obj": corners + long + "f -4 -3 -2\nf 1 2 9\n"}.Open("a.obj", mapload.Options{}))(t)
	if got := fmt.Sprint(m.Warnings); m.TriangleCount() != 1 || !strings.Contains(got, "a.obj:3010: this face") {
		t.Error(m.TriangleCount(), got)
	}
	if _, err := (testkit.Files{"a.obj": corners + long + "v 1,5 2 3\n"}).Open("a.obj", mapload.Options{}); err == nil || !strings.Contains(err.Error(), `a.obj:3009: "1,5" is not`) {
		t.Error(err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(wall+"vn 0 0 1\ns 1\nf -1//1 1//1 2//1\n", stone+"d 0.5\nKe 1 0 0\nmap_Kd -s 2 2 -clamp on q.png\n")
	f.Fuzz(func(t *testing.T, obj, mtl string) {
		testkit.Survive((testkit.Files{"a.obj": obj, "a.mtl": mtl}).Open("a.obj", mapload.Options{}))(t)
	})
}
