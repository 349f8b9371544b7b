package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene"
)

var r, g, b, w, black = testkit.Red, testkit.Green, testkit.Blue, testkit.White, testkit.Black

const (
	// Tile 1 has four colours; tile 2 is green, and collides.
	tileset = `<tileset firstgid="1" name="t" tilewidth="2" tileheight="2" margin="1" spacing="1" columns="2" tilecount="2">
<image source="t.png" width="7" height="4"/><tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>`
	start = `<objectgroup name="o"><object name="Player" x="3" y="5"/></objectgroup>`
)

func open(t testing.TB, name, text string, options mapload.Options) (*mapload.Map, error) {
	k := black
	sheet := testkit.PNG(t, 7, k, k, k, k, k, k, k, k, r, g, k, g, g, k, k, b, w, k, g, g, k, k, k, k, k, k, k, k)
	return testkit.Files{name: text, "t.png": string(sheet), "sets/t.tsx": strings.Replace(tileset, "t.png", "../t.png", 1), "q.png": testkit.Quarters(t)}.Open(name, options)
}

// tmx is a map of 3×3 cells.
func tmx(parts ...string) string {
	return `<?xml version="1.0"?><map orientation="orthogonal" width="3" height="3" tilewidth="2" tileheight="2">` + strings.Join(parts, "\n") + "</map>"
}

func layer(name, csv string) string {
	return fmt.Sprintf(`<layer name=%q width="3" height="3"><data encoding="csv">%s</data></layer>`, name, csv)
}

func middle(gid uint32) string { return layer("ground", fmt.Sprintf("0,0,0,\n0,%d,0,\n0,0,0", gid)) }

func load(t testing.TB, text string) *mapload.Map {
	return testkit.Must(open(t, "a.tmx", text, mapload.Options{}))(t)
}

// wantMiddle looks down on the middle cell, with north up.
func wantMiddle(t *testing.T, rig testkit.Rig, m *mapload.Map, want ...color.RGBA) {
	t.Helper()
	testkit.WantQuarters(t, rig.See(m, m.Units.PoseToMap(scene.FilePose{1.5, 1.5, 1, 0, -90}), gpu.Albedo), 16, want...)
}

func TestEveryEncodingGivesOnePicture(t *testing.T) {
	gids := testkit.Pack(0, 0, 0, 0, 1, 0, 0, 0, 0)
	const json = `{"type": "map", "orientation": "orthogonal", "width": 3, "height": 3, "tilewidth": 2, "tileheight": 2,
"tilesets": [{"firstgid": 1, "source": "sets\\t.tsx"}], "layers": [{"type": "tilelayer", "width": 3, "height": 3, %s}]}`
	data := func(attributes, text string) string {
		return tmx(tileset, `<layer width="3" height="3"><data `+attributes+">"+text+"</data></layer>")
	}
	maps := map[string]string{
		"csv.tmx":        tmx(tileset, middle(1)),
		"xml.tmx":        data("", strings.Repeat("<tile/>", 4)+`<tile gid="1"/>`+strings.Repeat("<tile/>", 4)),
		"infinite.tmx":   data(`encoding="csv"`, `<chunk x="-2" y="1" width="4" height="1">0,0,0,1</chunk>`),
		"group.tmx":      tmx(`<tileset firstgid="5" source="sets/t.tsx"/><group offsetx="2">`, layer("", "0,0,0,5,0,0,0,0,0"), "</group>"),
		"collection.tmx": tmx(`<tileset firstgid="1" tilewidth="2" tileheight="2"><tile id="7"><image source="q.png" width="2" height="2"/></tile></tileset>`, middle(8)),
		"list.tmj":       fmt.Sprintf(json, `"data": [0, 0, 0, 0, 1, 0, 0, 0, 0]`),
		"chunks.json":    fmt.Sprintf(json, `"chunks": [{"x": 1, "y": -1, "width": 1, "height": 3, "data": [0, 0, 1]}]`),
	}
	var packed bytes.Buffer
	for name, packer := range map[string]io.WriteCloser{"": nil, "gzip": gzip.NewWriter(&packed), "zlib": zlib.NewWriter(&packed), "zstd": testkit.Must(zstd.NewWriter(&packed))(t)} {
		if packed.Reset(); packer == nil {
			packed.Write(gids)
		} else {
			testkit.Must(packer.Write(gids))(t)
			testkit.Check(t, packer.Close())
		}
		text := base64.StdEncoding.EncodeToString(packed.Bytes())
		maps["base64"+name+".tmx"] = data(`encoding="base64" compression="`+name+`"`, "\n  "+text+"\n")
		maps["base64"+name+".tmj"] = fmt.Sprintf(json, fmt.Sprintf(`"encoding": "base64", "compression": %q, "data": %q`, name, text))
	}
	for name, text := range maps {
		t.Run(name, func(t *testing.T) {
			wantMiddle(t, testkit.NewRig(t, gpu.Config{Filter: gpu.Point}), testkit.Must(open(t, name, text, mapload.Options{}))(t), r, g, b, w)
		})
	}
}

func TestFlipsAndColourKeys(t *testing.T) {
	const across, down, diagonal = 1 << 31, 1 << 30, 1 << 29
	rig := testkit.NewRig(t, gpu.Config{Filter: gpu.Point})
	for flags, want := range map[uint32][]color.RGBA{across: {g, r, w, b}, down: {b, w, r, g}, diagonal: {r, b, g, w}, diagonal | across: {b, r, w, g}} {
		wantMiddle(t, rig, load(t, tmx(tileset, middle(flags|1))), want...)
	}
	keyed := strings.Replace(tileset, "<image", `<image trans="ff0000"`, 1)
	wantMiddle(t, rig, load(t, tmx(keyed, middle(down|1), middle(1))), b, g, b, w)
}

func TestWhatMakesAWall(t *testing.T) {
	ground, top := layer("ground", "0,1,0,0,1,0,0,1,0"), "0,%d,0,0,0,0,0,0,0"
	green := []color.RGBA{g, g, g, g}
	for name, c := range map[string]struct {
		layer, option string
		wears         []color.RGBA // nil if there is no wall
	}{
		"nothing":         {},
		"tile property":   {layer("things", fmt.Sprintf(top, 2)), "", green},
		"wall layer":      {layer("Walls", fmt.Sprintf(top, 1)), "", []color.RGBA{r, g, b, w}},
		"collision layer": {layer("Collision", fmt.Sprintf(top, 2)), "", []color.RGBA{r, g, b, w}},
		"overhead":        {layer: layer("Above Player", fmt.Sprintf(top, 2))},
		"named layer":     {layer("Rocks", fmt.Sprintf(top, 1)), "rocks", []color.RGBA{r, g, b, w}},
		"named tile":      {layer("things", fmt.Sprintf(top, 2)), "7,1", green},
		"height":          {strings.Replace(layer("a", fmt.Sprintf(top, 1)), "<data", `<properties><property name="height" value="3"/></properties><data`, 1), "", []color.RGBA{r, g, b, w}},
	} {
		t.Run(name, func(t *testing.T) {
			m := testkit.Must(open(t, "a.tmx", tmx(tileset, ground, c.layer, start), mapload.Options{Walls: c.option}))(t)
			row := testkit.WalkAhead(m, 2).Y()
			if stopped := math.Abs(row-1-m.Body.Radius/2) < 0.01; stopped != (c.wears != nil) || stopped == (len(m.Notes) == 1) {
				t.Errorf("the walker got to row %v, with notes %q", row, m.Notes)
			}
			testkit.WantQuarters(t, testkit.NewRig(t, gpu.Config{Filter: gpu.Point}).See(m, m.Units.PoseToMap(scene.FilePose{1.5, 2, 0.75}), gpu.Albedo), 16, c.wears...)
		})
	}
}

func TestStartsAndSprites(t *testing.T) {
	m := load(t, tmx(tileset, layer("ground", "2,1,1,1,1,1,1,1,1"), `<objectgroup><object name="maggot" type="spawn" x="5" y="1"/>
<object name="start" x="1" y="1"/><object type="PlayerStart" x="1" y="5"/><object gid="1" x="2" y="4" width="2" height="2"/></objectgroup>`))
	if got := m.Units.PoseToFile(m.Starts[0]); len(m.Starts) != 1 || got[0] != 0.5 || got[1] != 2.5 {
		t.Errorf("the first of %d starts is %v", len(m.Starts), got)
	}
	rig := testkit.NewRig(t, gpu.Config{Filter: gpu.Point})
	for _, pose := range []scene.FilePose{{1.5, 2.5, 0.5, 0}, {0.5, 1.5, 0.5, 90}} {
		testkit.WantQuarters(t, rig.See(m, m.Units.PoseToMap(pose), gpu.Albedo), 16, r, g, b, w)
	}
}

func TestRefusals(t *testing.T) {
	for want, text := range map[string]string{
		"is isometric": strings.Replace(tmx(tileset, middle(1)), "orthogonal", "isometric", 1),
		"a.tmx:3":      tmx(tileset, "<layer></group>"),
		"limit":        strings.ReplaceAll(tmx(tileset, middle(1)), `"3"`, `"2000000"`),
	} {
		if _, err := open(t, "a.tmx", text, mapload.Options{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(tmx(tileset, `<group offsetx="1">`, middle(2), "</group>", start, `<objectgroup><object gid="1" x="2" y="4"/></objectgroup>`))
	f.Add(tmx(`<tileset firstgid="5" source="sets/t.tsx"/><layer name="walls"><data encoding="base64"><chunk x="-2" y="1" width="1" height="1">BQAAgA==</chunk></data></layer>`))
	f.Add(`{"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2, "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "image": "q.png"}]}],
"layers": [{"type": "tilelayer", "name": "roof", "width": 2, "height": 1, "data": [1, 0], "opacity": 0.5}, {"type": "objectgroup", "name": "solid", "objects": [{"width": 2, "height": 2}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		testkit.Survive(open(t, "a.tmx", text, mapload.Options{}))(t)
	})
}

func BenchmarkEveryWay(bench *testing.B) {
	testkit.TimeEveryWay(bench, "a.tmx", func(times int) testkit.Files {
		side := map[int]int{1: 101, 10: 319}[times]
		ids := strings.NewReplacer("#", "2,", " ", "1,", "S", "1,").Replace(string(testkit.Maze(side)))
		text := strings.ReplaceAll(tmx(tileset, layer("ground", ids)), `width="3" height="3"`, fmt.Sprintf(`width="%d" height="%[1]d"`, side))
		return testkit.Files{"a.tmx": text, "t.png": string(testkit.PNG(bench, 7, slices.Repeat([]color.RGBA{r, g, b, w}, 7)...))}
	})
}
