package q3bsp_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/walk"
)

func TestWhatStopsTheWalker(t *testing.T) {
	for name, test := range map[string]struct {
		add  func(*level)
		endY float64
	}{
		"a clip brush": {func(l *level) { l.box(l.shader("c", "", playerClip), mgl32.Vec3{-99, 50, -99}, mgl32.Vec3{99, 51, 99}) }, 35},
		"not water":    {func(l *level) { l.box(l.shader("c", "", 32), mgl32.Vec3{-99, 50, -99}, mgl32.Vec3{99, 51, 99}) }, 185},
		"not a step":   {func(l *level) { l.box(l.shader("c", "", solid), mgl32.Vec3{-99, 50, -99}, mgl32.Vec3{99, 99, -32}) }, 185},
		"a ledge":      {func(l *level) { l.box(l.shader("c", "", solid), mgl32.Vec3{-99, 50, -99}, mgl32.Vec3{99, 99, -31}) }, 35},
		"a patch": {func(l *level) {
			var points []mgl32.Vec3
			for i := range 9 {
				points = append(points, mgl32.Vec3{float32(i%3*99 - 99), 70, float32(99 - i/3*99)})
			}
			l.grid(l.shader("c", "{ map $whiteimage; }", solid), -1, -1, 3, points...)
		}, 55},
	} {
		l := newLevel()
		white := l.shader("a", "{ map $whiteimage; }", solid)
		l.wall(white, -1, 30) // A face is only a picture.
		l.box(white, mgl32.Vec3{-99, -99, -60}, mgl32.Vec3{99, 300, -50})
		l.box(white, mgl32.Vec3{-99, 200, -60}, mgl32.Vec3{99, 300, 99})
		test.add(l)
		m := l.load(t)
		w := walk.New(m.Level, m.Starts[0])
		for range 3 {
			w.Advance(walk.Input{Forward: 1}, time.Second)
		}
		if at := m.Units.PoseToFile(w.Pose()); math.Abs(at[1]-test.endY) > 0.5 || math.Abs(at[2]) > 0.5 {
			t.Errorf("%s: the walk ends at %v", name, at)
		}
	}
}

// twoRooms has a wall that can be seen only from south of y = 10, and is solid south of y = −10.
func twoRooms() *level {
	l := newLevel()
	l.wall(l.shader("a", "{ map $whiteimage; }", solid), -1, 64)
	l.add("nodes", 36, l.add("planes", 16, 0.0, 1.0, 0.0, 10.0), -1, 1, make([]byte, 24), l.add("planes", 16, 0.0, 1.0, 0.0, -10.0), -2, -3, make([]byte, 24))
	for cluster, faces := range []int{0, 1, 0} {
		l.add("leaves", 48, (cluster+1)%3-1, make([]byte, 28), 0, faces, 0, 0)
	}
	l.lumps["leaffaces"], l.lumps["visibility"] = pack(0), pack(2, 1, []byte{1, 3})
	return l
}

func TestVisibilityCullsExceptFromOutside(t *testing.T) {
	r := testkit.NewRig(t, gpu.Config{})
	m, frame := twoRooms().load(t), testkit.Frame(8, 8)
	level := r.Hold(m.Level)
	for y, want := range map[float64]int{20: 0, 0: 2, -20: 2} {
		frame.Pose = m.Units.PoseToMap(scene.FilePose{1: y})
		if got := testkit.Must(r.Draw(level, &frame))(t).Triangles; got != want {
			t.Errorf("at y = %v, %d triangles are drawn", y, got)
		}
	}
}

func TestModelsStartsAndItems(t *testing.T) {
	l := newLevel()
	for range 3 {
		l.wall(l.shader("a", "{ map $whiteimage; }", solid), -1, 8)
		l.add("models", 40, make([]byte, 24), len(l.lumps["models"])/40, 1, 0, 0)
	}
	l.lumps["entities"] = pack(`{} {"classname" "team_CTF_redspawn" "origin" "1 2 3" "angles" "0 180 0"}`, l.lumps["entities"],
		`{"classname" "func_bobbing" "model" "*1" "origin" "100 0 0"} {"classname" "trigger_hurt" "model" "*2" "origin" "900 0 0"} {"classname" "weapon_bfg"}`)
	m := l.load(t)
	if len(m.Starts) != 2 || m.Units.PoseToFile(m.Starts[1]).String() != "1,2,29,270,0" || m.Units.BoxToFile(m.Bounds)[1][0] != 108 || m.TriangleCount() != 6 {
		t.Errorf("starts %v, bounds %v, %d triangles", m.Starts, m.Units.BoxToFile(m.Bounds), m.TriangleCount())
	}
}

func TestABrokenShaderLosesNoOther(t *testing.T) {
	r := testkit.NewRig(t, gpu.Config{})
	for _, broken := range []string{"textures/x\n{\n{\nmap a\n}\n", "textures/x\n{\n{\nmap a\n", "textures/x\n{\n}\n}\n}\n", "{ { {\n", "stray words\n", "textures/x\n{\nfog \"open\n"} {
		l := newLevel()
		l.script = broken
		l.wall(l.shader("a", "{ map $whiteimage; }", 0), -1, 64)
		if !testkit.WantPixel(t, l.shoot(t, r, ahead, 0), 9, 9, testkit.White) {
			t.Logf("after %q", broken)
		}
	}
}

func TestArchivesAreLayeredAsTheEngineDoes(t *testing.T) {
	l := newLevel()
	for _, name := range []string{"Base", "patched", "own", "with", "absent"} {
		l.wall(l.shader(name, "", solid), -1, 64)
	}
	pictures := func(shade float64, names ...string) map[string][]byte {
		files := map[string][]byte{"textures/unused.png": []byte("\x89PNG broken")}
		for _, name := range names {
			files[`TEXTURES\`+name+".png"] = testkit.PNG(t, 1, testkit.Grey(shade/255))
		}
		return files
	}
	own := pictures(4, "own")
	own["maps/mine.bsp"] = l.bytes()
	t.Chdir(testkit.WriteTree(t, map[string][]byte{
		"baseq3/pak0.pk3": testkit.Zip(t, pictures(1, "base", "patched", "own", "with")), "baseq3/Pak1.PK3": testkit.Zip(t, pictures(2, "patched")),
		"extra.pk3": testkit.Zip(t, pictures(3, "with", "own")), "mod/mine.pk3": testkit.Zip(t, own),
	}))
	for _, path := range []string{"mod/mine.pk3", "mod"} {
		m := testkit.Must(mapload.Open(path, mapload.Options{With: []string{"extra.pk3"}}))(t)
		var shades []byte
		for _, material := range m.Materials[:4] {
			shades = append(shades, material.Texture.Pix[0])
		}
		want := map[string][]byte{"mod/mine.pk3": {1, 2, 4, 3}, "mod": {1, 2, 3, 3}}[path]
		if !slices.Equal(shades, want) || m.LevelName != "mine" || !slices.Equal(m.MissingTextures, []string{"textures/absent"}) || len(m.Warnings) != 1 {
			t.Errorf("%s: shades %v, level %s, warnings %v", path, shades, m.LevelName, m.Warnings)
		}
	}
}

func TestBrokenFiles(t *testing.T) {
	l := twoRooms()
	if _, err := l.open(t, l.bytes()[:400]); err == nil || !strings.HasPrefix(err.Error(), "game/maps/a.bsp: nodes lump: it lies outside") {
		t.Errorf("got %v", err)
	}
	l.wall(99, -1, 64)
	l.wall(l.shader("cut", "", 0), -1, 64)
	l.files["game/textures/cut.tga"] = &fstest.MapFile{Data: []byte{0, 0, 2}}
	if m := l.load(t); len(m.Warnings) != 2 || !strings.Contains(m.Warnings[0].Error(), "face 1: ") || !strings.Contains(m.Warnings[1].Error(), "cut.tga: tga: ") {
		t.Errorf("got %v", m.Warnings)
	}
}

// FuzzLoad holds that any level and script give a level that can be walked, or an error.
func FuzzLoad(f *testing.F) {
	l := twoRooms()
	l.box(0, mgl32.Vec3{-99, -99, -60}, mgl32.Vec3{99, 300, -50})
	l.grid(0, 0, 0, 3, make([]mgl32.Vec3, 9)...)
	l.add("fogs", 72, testkit.Padded("textures/a", 64), 0, 2)
	f.Add(l.bytes(), "textures/a\n{\nskyparms a 1 -\nfogparms 1 1 1 1\ndeformVertexes autosprite2\n{\nanimMap 1 a b\ntcMod turb 1 1 1 1\nblendFunc add\n}\n}")
	f.Fuzz(func(t *testing.T, data []byte, script string) {
		l := newLevel()
		l.script = script
		testkit.Survive(l.open(t, data))(t)
	})
}

// BenchmarkEveryWay loads rows of walls, each with a brush, and every tenth curved.
func BenchmarkEveryWay(b *testing.B) {
	testkit.TimeEveryWay(b, "maps/a.bsp", func(times int) testkit.Files {
		l := newLevel()
		shader := l.shader("q", "", solid)
		for i := range 5000 * times {
			at := mgl32.Vec3{float32(i%100-50) * 64, float32(i/100+1) * 64, -50}
			width, points := 2, []mgl32.Vec3{{0, 0, 60}, {60, 0, 60}, {0, 0, 0}, {60, 0, 0}}
			if i%10 == 0 {
				width, points = 3, []mgl32.Vec3{{0, 0, 60}, {30, -30, 60}, {60, 0, 60}, {0, 0, 30}, {30, -30, 30}, {60, 0, 30}, {0, 0, 0}, {30, -30, 0}, {60, 0, 0}}
			}
			for j := range points {
				points[j] = points[j].Add(at)
			}
			l.grid(shader, i/500, -1, width, points...)
			l.box(shader, at, at.Add(mgl32.Vec3{60, 8, 60}))
		}
		l.lumps["lightmaps"] = bytes.Repeat(flatLightmap(60), 10*times)
		return testkit.Files{"maps/a.bsp": string(l.bytes()), "textures/q.png": testkit.Quarters(b), "pak0.pk3": string(testkit.Zip(b, nil))}
	})
}
