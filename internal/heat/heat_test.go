package heat_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/mapwalk/mapwalk/internal/bench"
	"github.com/mapwalk/mapwalk/internal/heat"
	"github.com/mapwalk/mapwalk/internal/stage"
	"github.com/mapwalk/mapwalk/internal/testkit"
)

// field is a floor 24 m square, with a screen of many triangles at x = 20, y = 1, z = −4.
func field(triangles int) []byte {
	text := bytes.NewBufferString("v 0 0 0\nv 24 0 0\nv 24 0 -24\nv 0 0 -24\nf 1 2 3 4\n")
	for i := range triangles {
		x, y := 19.5+float64(i%100)/100, 0.5+float64(i/100)/float64(triangles/100)
		fmt.Fprintf(text, "v %f %f -4\nv %f %f -4\nv %f %f -4\nf -3 -2 -1\n", x, y, x+0.005, y, x, y+0.001)
	}
	return text.Bytes()
}

func survey(t *testing.T, triangles int, o heat.Options) (views []heat.View, picture image.Image, err error) {
	var out bytes.Buffer
	request := &stage.Request{Path: testkit.WriteFile(t, "a.obj", field(triangles)), Log: io.Discard, Frame: testkit.Frame(96, 96)}
	o.Spacing, o.JSON, o.Out, o.Log, o.Picture = 6, true, &out, io.Discard, filepath.Join(t.TempDir(), "heat.png")
	err = heat.Run(request, o)
	var report struct{ Views []heat.View }
	testkit.Check(t, json.Unmarshal(out.Bytes(), &report))
	return report.Views, testkit.Must(png.Decode(bytes.NewReader(testkit.Must(os.ReadFile(o.Picture))(t))))(t), err
}

func TestTheWorstViewsLookAtWhatIsCostly(t *testing.T) {
	views, _, err := survey(t, 5000, heat.Options{Metric: heat.Triangles})
	testkit.Check(t, err)
	for _, v := range views[:3] {
		bearing := math.Atan2(20-v.Pose[0], v.Pose[2]+4) * 180 / math.Pi
		if off := math.Remainder(bearing-v.Pose[3], 360); math.Abs(off) > 45 || v.Triangles < 5000 || v.Overdraw == 0 {
			t.Errorf("%+v looks %v° away", v, off)
		}
	}
	if len(views) != 25*8 || views[len(views)-1].Triangles > 2 {
		t.Errorf("the least of %d views is %+v", len(views), views[len(views)-1])
	}
}

func TestAnEvenLevelIsOneColourAndABudgetIsJudged(t *testing.T) {
	_, picture, err := survey(t, 0, heat.Options{Metric: heat.DrawCalls, Budget: time.Nanosecond})
	if !errors.Is(err, bench.ErrNotMet) {
		t.Error(err)
	}
	same, middle := 0, picture.Bounds().Size().Div(2)
	for i := range 400 {
		if picture.At(middle.X+i%20*30-300, middle.Y+i/20*30-300) == picture.At(middle.X+100, middle.Y+100) {
			same++
		}
	}
	if same < 390 { // The rest are under numbers.
		t.Errorf("%d of 400 pixels have one colour", same)
	}
}
