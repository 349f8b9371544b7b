package route_test

import (
	"bytes"
	"image"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/internal/route"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/scene"
)

// version1 stands for what users have stored: never edit it.
const version1 = `{"version": 1, "map": "a.txt", "keys": [
	[5, 0, 0, 1, 350, 0], [7, 4, 2, 1, 30, 10], [7, 9, 9, 9, 0, 0]]}`

func TestAStoredPathIsFollowed(t *testing.T) {
	r := testkit.Must(route.Read(testkit.WriteFile(t, "a.json", []byte("\ufeff"+version1))))(t)
	for seconds, want := range map[float64]scene.FilePose{-1: {0, 0, 1, 350, 0}, 1: {2, 1, 1, 370, 5}, 2: {9, 9, 9, 0, 0}, 9: {9, 9, 9, 0, 0}} {
		if got := r.At(seconds); got != want {
			t.Errorf("after %v s: %v, want %v", seconds, got, want)
		}
	}
	var file bytes.Buffer
	testkit.Check(t, r.Write(&file, "a.txt"))
	if again := testkit.Must(route.Read(testkit.WriteFile(t, "b.json", file.Bytes())))(t); !reflect.DeepEqual(again, r) {
		t.Errorf("written and read, it is %v", again)
	}
}

func TestABrokenPathIsRefusedWithItsPlace(t *testing.T) {
	for change, want := range map[[2]string]string{
		{`"version": 1`, `"version": 2`}: "a.json: this camera path is version 2",
		{`"version": 1,`, ""}:            "a.json: this is not a camera path",
		{"350", "west"}:                  "a.json:2: malformed JSON",
		{"350", `"west"`}:                `a.json:2: "keys" cannot be this string`,
		{"350, ", ""}:                    "a.json: key 1: expected six numbers",
		{"[5,", "[8,"}:                   "a.json: key 2: its time is before",
		{"keys", "kays"}:                 "a.json: the camera path has no keys",
	} {
		_, err := route.Read(testkit.WriteFile(t, "a.json", []byte(strings.Replace(version1, change[0], change[1], 1))))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestATourExploresAMazeFromInside(t *testing.T) {
	text := testkit.Maze(41)
	m := testkit.Load(t, string(text))
	tour, seen := route.Tour(m.Level), map[image.Point]bool{}
	for i := range 3000 {
		pose := tour.At(tour.Seconds() * float64(i) / 3000)
		cell := image.Pt(int(pose[0]), int(pose[1]))
		if seen[cell] = true; text[cell.Y*42+cell.X] == '#' || pose[2] < 0.79 || pose[2] > 0.81 {
			t.Fatalf("the tour passes %v", pose)
		}
	}
	if len(seen) < 50 || route.Tour(m.Level).ID() != tour.ID() {
		t.Errorf("it sees %d cells, and the second tour is %s after %s", len(seen), route.Tour(m.Level).ID(), tour.ID())
	}
}

func TestATourDoesNotFallOffAPlatform(t *testing.T) {
	level := testkit.Level(scene.Material{}, testkit.Floor(-6, -6, 6, 6, 0))
	level.Starts = []camera.Pose{{Eye: mgl64.Vec3{2: 1.6}}}
	for _, key := range route.Tour(level) {
		if key[3] < 1.59 {
			t.Fatalf("it falls to %v", key)
		}
	}
}
