package check_test

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mapwalk/mapwalk/internal/check"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
)

// room is sealed, less one wall if it has a gap.
func room(gap bool, more, start string) string {
	const face = "q 0 0 0 1 1"
	text := "{\n\"classname\" \"worldspawn\"\n" + testkit.Brush(-128, -128, -16, 128, 128, 0, face) + testkit.Brush(-128, -128, 128, 128, 128, 144, face) +
		testkit.Brush(-144, -128, 0, -128, 128, 128, face) + testkit.Brush(128, -128, 0, 144, 128, 128, face) + testkit.Brush(-128, -144, 0, 128, -128, 128, face) +
		testkit.Brush(-128, 128, 0, 128, 144, map[bool]int{true: 112, false: 128}[gap], face) + more + "}\n"
	if start != "" {
		text += "{\n\"classname\" \"info_player_start\"\n\"origin\" \"" + start + "\"\n}\n"
	}
	return text
}

// openSector is a WAD whose one sector lacks a side.
func openSector() string {
	text := `namespace="zdoom"; vertex{x=0;y=0;} vertex{x=0;y=99;} vertex{x=99;y=99;} vertex{x=99;y=0;} sidedef{sector=0;} sector{heightceiling=99;}
linedef{v1=0;v2=1;sidefront=0;} linedef{v1=1;v2=2;sidefront=0;} linedef{v1=2;v2=3;sidefront=0;} thing{x=50;y=50;type=1;}`
	return string(testkit.Pack([]byte("PWAD"), 3, 12+len(text), []byte(text),
		0, 0, testkit.Padded("MAP01", 8), 12, len(text), testkit.Padded("TEXTMAP", 8), 0, 0, testkit.Padded("ENDMAP", 8)))
}

func TestEachPlantedFaultIsFound(t *testing.T) {
	const start, square = "0 0 24", "v 0 0 0\nv 4 0 0\nv 0 0 -4\nv 1 0 -1\nusemtl a\nf 1 2 3\nusemtl b\n"
	pillar := func(texture string) string { return testkit.Brush(64, 64, 0, 120, 120, 100, texture+" 0 0 0 1 1") }
	for _, c := range []struct{ name, text, want string }{
		{"a.map", room(false, "", start), ""},
		{"a.map", room(true, "", start), "error: the map leaks"},
		{"a.map", room(false, pillar("gone"), start), "a.map: line 51: error: the texture gone is missing"},
		{"a.map", room(false, pillar("q"), "90 90 24"), "error: start 1 is inside a wall"},
		{"a.map", room(false, "", ""), "error: the level has no start"},
		{"a.map", room(false, testkit.Brush(0, 0, 0, -8, 8, 8, "q 0 0 0 1 1"), start), "a.map:51: warning: this brush encloses no volume"},
		{"a.map", strings.Replace(room(false, "", start), "( 128 0 0 )", "( x 0 0 )", 1), "a.map:5"},
		{"a.obj", square + "f 4 2 3\n", "faces from line 6: warning: a and b overlap in one plane"},
		{"a.obj", "mtllib M.mtl\n" + square, "m.mtl: warning: it is named as"},
		{"a.wad", openSector(), "MAP01 sector 0: warning: it is not closed, so its gaps are bridged with straight lines (--pose="},
		{"a.txt", "#######\n#@.#..#\n#######\n", "cell 4,1: warning: this room of 2 cells cannot be reached (--pose=4.5,1.5,0.8,0,0)"},
		{"a.txt", "#######\n#@.+..#\n#######\n", ""},
	} {
		folder := testkit.WriteTree(t, map[string][]byte{c.name: []byte(c.text), "textures/q.png": []byte(testkit.Quarters(t)), "m.mtl": nil})
		findings := check.File(filepath.Join(folder, c.name), mapload.Options{})
		if got := fmt.Sprint(findings); !strings.Contains(got, c.want) || c.want == "" && len(findings) > 0 {
			t.Errorf("got %s, want %q", got, c.want)
		}
		if strings.HasSuffix(c.want, "leaks") && len(findings) == 1 && math.Abs(math.Remainder(findings[0].Pose[3], 360)) > 90 {
			t.Errorf("the gap is to the north, and not from %v", findings[0].Pose)
		}
	}
}
