package q1bsp_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/walk"
)

// shoot has a pixel to each unit of the wall.
func (l *level) shoot(t *testing.T, r testkit.Rig) *image.RGBA {
	return r.Shoot(r.Hold(l.load(t).Level), testkit.Frame(128, 128))
}

func lit(c color.RGBA, red, green, blue float64) color.RGBA {
	channel := func(value uint8, light float64) uint8 { return uint8(min(float64(value)*light/127.5, 255) + 0.5) }
	return color.RGBA{channel(c.R, red), channel(c.G, green), channel(c.B, blue), 255}
}

func TestEveryVariantGivesOnePicture(t *testing.T) {
	r := testkit.NewRig(t, gpu.Config{Filter: gpu.Point})
	for _, magic := range magics {
		l := newLevel(magic)
		for i := range l.light {
			l.light[i] = byte(16*(i%9) + 8*(i/9)) // a unit of light to a unit across, and half of one down
		}
		picture := l.shoot(t, r)
		for _, p := range []image.Point{{100, 19}, {12, 68}, {35, 108}} {
			light := float64(p.X) + 0.5 + (float64(p.Y)+0.5)/2
			if !testkit.WantPixel(t, picture, p.X, p.Y, lit(shade(int(l.quarters[p.X%16/8+p.Y%16/8*2])), light, light, light)) {
				t.Logf("in %q", magic)
			}
		}

		m, frame := l.load(t), testkit.Frame(8, 8)
		frame.Pose = m.Units.PoseToMap(scene.FilePose{1: -20})
		if hidden := testkit.Must(r.Draw(r.Hold(m.Level), &frame))(t); hidden.Triangles != 0 || len(m.Warnings) > 0 {
			t.Errorf("in %q, the other leaf sees %d triangles; warnings %v", magic, hidden.Triangles, m.Warnings)
		}
	}
}

func TestLightAndSpecialTextures(t *testing.T) {
	r := testkit.NewRig(t, gpu.Config{Filter: gpu.Point})
	file := func(l *level, name string, data []byte) { l.files["id1/"+name] = &fstest.MapFile{Data: data} }
	wad := func(magic string) []byte {
		texture := miptex("WALL", 16, [4]byte{77})
		return pack(magic, 1, 12+len(texture), texture, 12, len(texture), len(texture), 0, testkit.Padded("WALL", 16))
	}
	twoStyles := func(l *level) { l.light, l.styles[1] = append(l.light, bytes.Repeat([]byte{30}, 81)...), 32 }
	for name, test := range map[string]struct {
		change func(*level)
		want   color.RGBA // in a first quarter
	}{
		"a .lit":                  {func(l *level) { file(l, "maps/A.LIT", pack("QLIT", 1, bytes.Repeat([]byte{200, 100, 50}, 81))) }, lit(shade(10), 200, 100, 50)},
		"a .lit of another level": {func(l *level) { file(l, "maps/a.lit", pack("QLIT", 1, "abc")) }, lit(shade(10), 64, 64, 64)},
		"BSPX":                    {func(l *level) { l.extension = pack(uint16(2), uint16(1), 0, [8]float32{}) }, lit(shade(10), 128, 0, 64)},
		"two styles":              {twoStyles, lit(shade(10), 94, 94, 94)},
		"a light switched off":    {func(l *level) { twoStyles(l); l.entities = `{"classname" "light" "style" "32" "spawnflags" "1"}` }, lit(shade(10), 64, 64, 64)},
		"a fullbright colour":     {func(l *level) { l.quarters[0] = 230 }, shade(230)},
		"none in Half-Life":       {func(l *level) { l.quarters[0], l.magic = 230, halfLife }, lit(shade(230), 64, 64, 64)},
		"a cut-out":               {func(l *level) { l.quarters[0], l.texture = 255, "{fence" }, testkit.Black},
		"a liquid":                {func(l *level) { l.texture = "*water" }, shade(10)},
		"a sky's clear clouds":    {func(l *level) { l.texture, l.quarters = "sky4", [4]byte{0, 99, 0, 99} }, shade(99)},
		"a sky's solid clouds":    {func(l *level) { l.texture, l.quarters = "sky4", [4]byte{5, 99, 5, 99} }, shade(5)},
		"a WAD2":                  {func(l *level) { l.embedded = false; file(l, "ART.wad", wad("WAD2")) }, lit(shade(77), 64, 64, 64)},
		"a WAD3, own palette": {func(l *level) {
			l.embedded, l.magic, l.files = false, halfLife, fstest.MapFS{}
			file(l, "art.wad", wad("WAD3"))
		}, lit(shade(77), 64, 64, 64)},
		"a loose picture": {func(l *level) { l.embedded = false; file(l, "textures/wall.png", testkit.PNG(t, 1, testkit.Red)) }, lit(testkit.Red, 64, 64, 64)},
		"a palette in a pak": {func(l *level) {
			l.files = fstest.MapFS{}
			file(l, "pak0.pak", pack("PACK", 12+768, 64, palette(), testkit.Padded("GFX/Palette.lmp", 56), 12, 768))
		}, lit(shade(10), 64, 64, 64)},
	} {
		l := newLevel(quake)
		if test.change(l); !testkit.WantPixel(t, l.shoot(t, r), 68, 52, test.want) {
			t.Log(name)
		}
	}
}

func TestWithNoPaletteItSaysHowToGetOne(t *testing.T) {
	l := newLevel(quake)
	l.files = fstest.MapFS{}
	if m := l.load(t); len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0].Error(), "gfx/palette.lmp") || m.Materials[0].Texture.Pix[0] < 100 {
		t.Errorf("warnings %v, and a grey of %d", m.Warnings, m.Materials[0].Texture.Pix[0])
	}
}

func TestTheHullHoldsTheWalkerAndHasItsClipBrushes(t *testing.T) {
	for _, magic := range magics[:4] {
		m := newLevel(magic).load(t)
		w := walk.New(m.Level, m.Starts[0])
		w.Advance(walk.Input{Forward: 1}, time.Second)
		if at, start := m.Units.PoseToFile(w.Pose()), m.Units.PoseToFile(m.Starts[0]); math.Abs(at[1]-20) > 0.1 || math.Abs(at[2]-start[2]) > 0.1 {
			t.Errorf("in %q, the walk from %v ends at %v", magic, start, at)
		}
	}
}

// FuzzLoad holds that any bytes give a level that can be walked, or an error.
func FuzzLoad(f *testing.F) {
	for _, magic := range magics {
		l := newLevel(magic)
		l.extension = pack(uint16(2), uint16(1), 0, [8]float32{})
		f.Add(l.bytes())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		testkit.Survive(newLevel(quake).open(data))(t)
	})
}

// BenchmarkEveryWay loads a floor of tiles, each with its own lightmap.
func BenchmarkEveryWay(b *testing.B) {
	testkit.TimeEveryWay(b, "maps/a.bsp", func(times int) testkit.Files {
		count, lumps := 5000*times, map[string][]byte{"entities": []byte(`{} {"classname" "info_player_start"}`)}
		add := func(lump string, fields ...any) { lumps[lump] = append(lumps[lump], pack(fields...)...) }
		for i := range count {
			x, y := float64(i%100-50)*64, float64(i/100-9)*64
			add("vertices", x, y, -24.0, x, y+64, -24.0, x+64, y+64, -24.0, x+64, y, -24.0)
			add("edges", 4*i, 4*i+1, 4*i+1, 4*i+2, 4*i+2, 4*i+3, 4*i+3, 4*i)
			add("faceedges", 4*i, 4*i+1, 4*i+2, 4*i+3)
			add("faces", 0, 0, 4*i, 4, 0, []byte{0, 255, 255, 255}, 25*i)
			add("light", bytes.Repeat([]byte{byte(60 + i%60)}, 25))
		}
		add("texinfo", 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0, 0)
		add("textures", 1, 8, miptex("floor", 16, [4]byte{10, 20, 30, 40}))
		add("models", make([]byte, 56), 0, count)
		return testkit.Files{"maps/a.bsp": string(testkit.BSP("BSP2", quakeLumps, lumps)), "gfx/palette.lmp": string(palette())}
	})
}

func TestTreesWithCyclesAreWalked(t *testing.T) {
	for _, magic := range magics {
		l := newLevel(magic)
		data, lumps := l.bytes(), map[bool][]int{false: {5, 9}, true: {4}}[len(magic) == 8]
		for _, lump := range lumps { // Every child of a node or a clip node is then node 0.
			entry := data[len(magic)+8*lump:]
			clear(data[binary.LittleEndian.Uint32(entry):][:binary.LittleEndian.Uint32(entry[4:])])
		}
		m := testkit.Must(l.open(data))(t)
		if _, inside := m.Visibility.Region(m.Bounds.Centre()); inside {
			t.Errorf("in %q, a tree with no leaves holds a point", magic)
		}
		testkit.Survive(m, nil)(t)
	}
}
