package quakemap_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene"
)

const (
	plain = "q 0 0 0 1 1"
	// The eye is at the origin, and looks north.
	player = "{\n\"classname\" \"info_player_start\"\n\"origin\" \"0 0 -22\"\n\"angle\" \"90\"\n}\n"
)

var floor = testkit.Brush(-512, -512, -62, 512, 512, -46, plain)

func entity(brushes string, pairs ...string) string {
	text := "{\n"
	for i := 0; i < len(pairs); i += 2 {
		text += fmt.Sprintf("%q %q\n", pairs[i], pairs[i+1])
	}
	return text + brushes + "}\n"
}

func world(brushes ...string) string {
	return entity(strings.Join(brushes, ""), "classname", "worldspawn") + player
}

func wall(face string) string { return testkit.Brush(-256, 64, -46, 256, 80, 256, face) }

func files(t testing.TB, text string) testkit.Files {
	return testkit.Files{"maps/a.map": text, "textures/q.png": testkit.Quarters(t), "textures/white.png": string(testkit.PNG(t, 1, testkit.Grey(0.5)))}
}

func load(t testing.TB, text string) *mapload.Map { return files(t, text).Load(t, "maps/a.map") }

// Each dialect puts one repeat, 64 units wide, on the middle of the wall.
func TestEveryDialectAlignsItsTexture(t *testing.T) {
	primitive := strings.ReplaceAll(wall("( ( 0.015625 0 0.5 ) ( 0 0.015625 0.5 ) ) q 0 0 0"), "{\n", "{\nbrushDef\n{\n") + "}\n"
	patch := "{\npatchDef2\n{\nq\n( 3 3 0 0 0 )\n(\n"
	for column := range 3 {
		patch += "( "
		for row := range 3 {
			patch += fmt.Sprintf("( %d 64 %d %v %v ) ", 32*column-32, 32*row-32, float64(column)/2, 1-float64(row)/2)
		}
		patch += ")\n"
	}
	for name, brush := range map[string]string{
		"Standard": wall("q 1 1 0 32 32"), "turned twice": wall("q 1 1 180 -32 -32"), "Quake II": wall("q 1 1 0 32 32 0 0 0"),
		"Valve 220": wall("Q [ 1 0 0 1 ] [ 0 0 -1 1 ] 45 32 32"), "brushDef": primitive, "patchDef2": patch + ")\n}\n}\n",
	} {
		t.Run(name, func(t *testing.T) {
			r, m := testkit.NewRig(t, gpu.Config{Filter: gpu.Point}), load(t, "// a comment\r\n"+world(floor, brush))
			pose := m.Units.PoseToMap(scene.FilePose{3: m.Units.Yaw(90)})
			testkit.WantQuarters(t, r.See(m, pose, gpu.Albedo), 16, testkit.Red, testkit.Green, testkit.Blue, testkit.White)
			if got := testkit.WalkAhead(m, 2).Y(); math.Abs(64-got-m.Body.Radius/m.Units.MapFromFile[0]) > 0.5 {
				t.Errorf("the walker stopped at y = %v, which is not its radius from the wall", got)
			}
		})
	}
}

func TestWhatIsSeenAndWhatStops(t *testing.T) {
	bare := load(t, world(floor)).TriangleCount()
	layer := func(omit string) string {
		return world(floor) + entity("", "classname", "func_group", "_tb_type", "_tb_layer", "_tb_id", "1", "_tb_layer_omit_from_export", omit) +
			entity(wall(plain), "classname", "func_group", "_tb_type", "_tb_group", "_tb_id", "2", "_tb_layer", "1")
	}
	for name, c := range map[string]struct {
		text        string
		seen, stops bool
	}{
		"clip":          {world(floor, wall("CLIP 0 0 0 1 1")), false, true},
		"hint":          {world(floor, wall("common/hint 0 0 0 1 1")), false, false},
		"trigger":       {world(floor) + entity(wall(plain), "classname", "trigger_once"), false, false},
		"water":         {world(floor, wall("q 0 0 0 1 1 32 8 0")), true, false},
		"illusionary":   {world(floor) + entity(wall(plain), "classname", "func_illusionary"), true, false},
		"group":         {layer("0"), true, true},
		"omitted layer": {layer("1"), false, false},
	} {
		m := load(t, c.text)
		if seen, stops := m.TriangleCount() > bare, testkit.WalkAhead(m, 1).Y() < 64; seen != c.seen || stops != c.stops {
			t.Errorf("%s: seen %v, stops %v", name, seen, stops)
		}
	}
}

func TestBuriedFacesAreDropped(t *testing.T) {
	m := load(t, world(testkit.Brush(0, 0, 0, 64, 64, 64, plain), testkit.Brush(32, 0, 0, 128, 64, 64, plain), testkit.Brush(8, 8, 8, 16, 16, 16, plain)))
	area := 0.0
	for i := range uint32(m.TriangleCount()) {
		a, b, c := m.Triangle(i)
		area += float64(scene.AreaVector([]scene.Vertex{*a, *b, *c}).Len()) / 2 / m.Units.MapFromFile[0] / m.Units.MapFromFile[0]
	}
	if want := 2.0*64*64 + 4*128*64; math.Abs(area/want-1) > 1e-4 {
		t.Errorf("the area is %v, want %v", area, want)
	}
}

func TestLightFallsOffAndCastsShadows(t *testing.T) {
	r, surface := testkit.NewRig(t, gpu.Config{}), wall("white 0 0 0 1 1")
	const least, one = 0.25, 255.0 // the light that is everywhere, and a map's light that leaves a texture as it is
	middle := func(text string) float64 {
		m := load(t, text)
		return float64(r.See(m, m.Starts[0], gpu.Lit).RGBAAt(64, 64).G) / 128
	}
	lamp := func(delay string) string {
		return entity("", "classname", "light", "origin", "0 -192 0", "light", "400", "delay", delay)
	}
	for delay, want := range map[string]float64{"0": 400 - 256, "1": 400 * 128 / 256, "2": 400 * 128 * 128 / 256 / 256, "3": 400, "5": 400 * 128 * 128 / 384. / 384} {
		if got := middle(world(surface) + lamp(delay)); math.Abs(got-least-want/one) > 0.04 {
			t.Errorf("delay %s gives %.3f, want %.3f", delay, got, least+want/one)
		}
	}
	if got := middle(world(surface, testkit.Brush(-32, -64, -32, 32, -48, 32, plain)) + lamp("3")); math.Abs(got-least) > 0.02 {
		t.Errorf("a shadow has %.3f of light", got)
	}
	sun := entity(surface, "classname", "worldspawn", "_sunlight", "100", "_sun_mangle", "90 0 0", "_minlight", "128")
	sun = strings.Replace(sun, surface, surface+testkit.Brush(-512, -128, -512, 512, -112, 512, "sky1 0 0 0 1 1"), 1)
	m := testkit.Must(files(t, sun+player).Open("maps/a.map", mapload.Options{}))(t)
	if got := float64(r.See(m, m.Starts[0], gpu.Lit).RGBAAt(64, 64).G) / 128; math.Abs(got-228/one) > 0.04 {
		t.Errorf("the sun and the minimum give %.3f", got)
	}
	if got := middle(world(surface)); got < 0.5 {
		t.Errorf("a map with no lights has %.3f", got)
	}
}

func TestFaultsNameTheirLines(t *testing.T) {
	m := testkit.Must(files(t, world(floor, testkit.Brush(0, 0, 0, -8, 8, 8, plain))).Open("maps/a.map", mapload.Options{}))(t)
	if got := fmt.Sprint(m.Warnings); !strings.Contains(got, "a.map:11: this brush encloses no volume") {
		t.Error(got)
	}
	_, err := files(t, strings.Replace(world(floor), "( 512 0 0 )", "( 512 zero 0 )", 1)).Open("maps/a.map", mapload.Options{})
	if err == nil || !strings.Contains(err.Error(), "a.map:5") {
		t.Error(err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(world(floor, wall("q [ 1 0 0 1 ] [ 0 0 -1 1 ] 45 32 32")) + entity("", "classname", "light"))
	f.Add(world(floor, "{ brushDef { ( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) ( ( 1 0 0 ) ( 0 1 0 ) ) q 0 0 0 } }\n",
		"{ patchDef2 { q ( 3 3 0 0 0 ) ( "+strings.Repeat("( ( 0 0 0 0 0 ) ( 9 9 0 1 0 ) ( 9 0 9 1 1 ) ) ", 2)+"( ( 0 5 0 0 0 ) ( 9 5 0 1 0 ) ( 9 5 9 1 1 ) ) ) } }\n") +
		entity(wall(plain), "classname", "func_door", "angle", "-1", "lip", "4") + entity(floor, "classname", "trigger_push", "target", "a") +
		entity("", "classname", "light", "targetname", "a", "origin", "0 0 99", "delay", "2", "wait", "1", "mangle", "0 -90 0"))
	f.Fuzz(func(t *testing.T, text string) {
		testkit.Survive(files(t, text).Open("maps/a.map", mapload.Options{LightLater: true}))(t)
	})
}

// BenchmarkEveryWay loads a town of brushes that touch and overlap.
func BenchmarkEveryWay(b *testing.B) {
	testkit.TimeEveryWay(b, "maps/a.map", func(times int) testkit.Files {
		var brushes, lamps strings.Builder
		for i := range 1000 * times {
			x, y := i%100*128, i/100*128
			brushes.WriteString(testkit.Brush(x, y, -64, x+128, y+128, -48+i%3*8, plain) + testkit.Brush(x+16, y-8, -56, x+48, y+72+i%5*16, i%7*32, plain))
			if i%20 == 0 {
				lamps.WriteString(entity("", "classname", "light", "origin", fmt.Sprint(x+90, y, 64)))
			}
		}
		return files(b, world(brushes.String())+lamps.String())
	})
}
