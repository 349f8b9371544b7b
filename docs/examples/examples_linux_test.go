package examples_test

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/mapwalk/mapwalk/internal/testkit"
)

// buildApart builds an example as a module of its own, which cannot reach our internal packages.
func buildApart(t *testing.T, name string) (program string) {
	const ours = "github.com/mapwalk/mapwalk"
	read := func(path string) string { return string(testkit.Must(os.ReadFile(path))(t)) }
	folder := testkit.Files{
		"main.go": read(name + "/main.go"), "go.sum": read("../../go.sum"),
		"go.mod": strings.Replace(read("../../go.mod"), ours, "example", 1) +
			"require " + ours + " v0.0.0\nreplace " + ours + " => " + strconv.Quote(testkit.Must(filepath.Abs("../.."))(t)) + "\n",
	}.Write(t)
	if said, err := exec.Command("go", "build", "-C", folder, "-o", name).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	return filepath.Join(folder, name)
}

func TestTheHeadlessExampleDrawsItsTriangle(t *testing.T) {
	picture := testkit.Must(png.Decode(bytes.NewReader(testkit.Must(exec.Command(buildApart(t, "headless")).Output())(t))))(t)
	// The lens has 50 pixels to a metre at 2 m, so the triangle is 100 wide at its foot.
	for x, want := range map[int]color.RGBA{105: testkit.Black, 115: {255, 128, 0, 255}, 205: {255, 128, 0, 255}, 215: testkit.Black} {
		if got := picture.At(x, 148); got != want {
			t.Errorf("pixel %d is %v, want %v", x, got, want)
		}
	}
}

func TestTheWindowExampleShowsSkyOverGround(t *testing.T) {
	program := buildApart(t, "window")
	screen := testkit.Display(t)
	testkit.Start(t, exec.Command(program))
	testkit.Eventually(t, "blue is above the wall and none below", func() bool {
		top, foot := screen.At(t, 2, 2), screen.At(t, 320, 390)
		return top.B > top.R+20 && foot.R >= foot.B && foot.R > 30
	})
}
