package window

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/stage"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene/walk"
)

func write(t testing.TB, path, content string) {
	testkit.Check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	testkit.Check(t, os.WriteFile(path, []byte(content), 0o600))
}

// runUntil draws frames until something holds. Its limit is only there to end a test that hangs.
func (v *viewer) runUntil(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(time.Minute); !holds(); {
		if testkit.Check(t, v.frame()); time.Now().After(limit) {
			t.Fatalf("waited in vain until %s; the fault is %q", what, v.state.Fault)
		}
	}
}

// afterSave returns when what a save made is on screen.
func (v *viewer) afterSave(t testing.TB, save func()) {
	t.Helper()
	before := v.Map.Materials
	save()
	v.runUntil(t, "the level is new", func() bool { return &v.Map.Materials[0] != &before[0] && v.announced && v.levels.loading == nil })
}

func corridor(length int) string {
	wall := strings.Repeat("#", length+3) + "\n"
	return wall + "#@" + strings.Repeat(".", length) + "#\n" + wall
}

func TestEachWayOfSavingKeepsThePose(t *testing.T) {
	path := testkit.WriteFile(t, "a.txt", []byte(corridor(3)))
	v := openMap(t, path, image.Pt(160, 90))
	v.input.tapped[glfw.KeyLeft] = true
	v.runUntil(t, "it has turned", func() bool { return v.Frame.Pose != v.Map.Starts[0] })
	pose, length := v.Frame.Pose, 3
	for way, save := range map[string]func(text string){
		"in place": func(text string) { write(t, path, text) },
		"by rename": func(text string) {
			write(t, path+".tmp", text)
			testkit.Check(t, os.Rename(path+".tmp", path))
		},
		"after removal": func(text string) {
			testkit.Check(t, os.Remove(path))
			v.runUntil(t, "it is missed", func() bool { return v.state.Fault != "" })
			write(t, path, text)
		},
		"with its folder made anew": func(text string) {
			testkit.Check(t, os.RemoveAll(filepath.Dir(path)))
			v.runUntil(t, "it is missed", func() bool { return v.state.Fault != "" })
			write(t, path, text)
		},
	} {
		length++
		save(corridor(length))
		v.runUntil(t, "a save "+way+" shows", func() bool { return testkit.Detail(v.Map, "columns") == length+3 })
		if v.Frame.Pose != pose || v.state.Fault != "" {
			t.Errorf("after a save %s the pose is %v, and the fault %q", way, v.Frame.Pose, v.state.Fault)
		}
	}
}

func TestTexturesAndABrokenSave(t *testing.T) {
	const wall = "mtllib a.mtl\nusemtl m\nv -9 -9 -2\nv 9 -9 -2\nv 0 9 -2\nf 1 2 3\n"
	folder := testkit.WriteTree(t, map[string][]byte{"a.obj": []byte(wall), "a.mtl": []byte("newmtl m\nmap_Kd art/t.png\n")})
	v := openMap(t, filepath.Join(folder, "a.obj"), image.Pt(160, 90))
	v.Frame.Mode, v.state.Instruments = gpu.Albedo, false
	shows := func(want color.RGBA) func() bool {
		return func() bool {
			v.state.Message = ""
			return v.announced && testkit.Must(v.Renderer.Picture())(t).RGBAAt(80, 45) == want
		}
	}
	// The first was looked for and missed, and so was its folder.
	for _, c := range []color.RGBA{testkit.Red, testkit.Green} {
		write(t, filepath.Join(folder, "Art", "T.png"), string(testkit.PNG(t, 1, c)))
		v.runUntil(t, "the texture shows", shows(c))
	}
	good := v.Map
	write(t, filepath.Join(folder, "a.obj"), wall+"v 1 x 3\n")
	v.runUntil(t, "the fault shows", func() bool { return strings.Contains(v.state.Fault, `a.obj:7: "x" is not a number`) })
	if v.Map.TriangleCount() != good.TriangleCount() {
		t.Error("the last good level is gone")
	}
	write(t, filepath.Join(folder, "a.obj"), wall+"f 3 2 1\n")
	v.runUntil(t, "the fault is gone", func() bool { return v.state.Fault == "" && v.Map.TriangleCount() == 2 })
}

func TestAWalkerIsFreedFromANewWall(t *testing.T) {
	path := testkit.WriteFile(t, "a.txt", []byte("######\n#.@..#\n######\n"))
	v := openMap(t, path, image.Pt(160, 90))
	v.afterSave(t, func() { write(t, path, "######\n###.@#\n######\n") })
	if pose := v.Map.Units.PoseToFile(v.walker.Pose()); pose[0] < 3.15 || pose[0] > 3.5 || pose[1] != 1.5 {
		t.Errorf("the walker is at %v", pose)
	}
}

func TestADroppedFileOpensAndIsWatched(t *testing.T) {
	v, path := openMap(t, "", image.Pt(160, 90)), testkit.WriteFile(t, "a.txt", []byte(corridor(3)))
	v.afterSave(t, func() { v.openDropped(path) })
	v.afterSave(t, func() { write(t, path, corridor(5)) })
	if v.Frame.Pose != v.Map.Starts[0] || v.Title() != path {
		t.Errorf("%s is shown from %v", v.Title(), v.Frame.Pose)
	}
}

func TestLightArrivesAfterTheLevel(t *testing.T) {
	text := "{\n\"classname\" \"worldspawn\"\n" + testkit.Brush(-99, -99, -9, 99, 99, 0, "a 0 0 0 1 1") + "}\n{\n\"classname\" \"light\"\n\"origin\" \"0 0 50\"\n}\n"
	v := openMap(t, testkit.WriteFile(t, "a.map", []byte(text)), image.Pt(160, 90))
	if v.Map.Lightmap != nil {
		t.Error("the window waited for the light")
	}
	v.runUntil(t, "it is lit", func() bool { return v.Map.Lightmap != nil })
}

// glObjects counts what exists among the names that a driver may have handed out.
func glObjects() (counts [4]int) {
	for name := range uint32(10000) {
		for i, exists := range [...]bool{gl.IsTexture(name), gl.IsBuffer(name), gl.IsVertexArray(name), gl.IsProgram(name)} {
			if exists {
				counts[i]++
			}
		}
	}
	return counts
}

func TestReloadsLeaveNothingBehind(t *testing.T) {
	maze := testkit.Maze(21)
	path := testkit.WriteFile(t, "a.txt", maze)
	v := openMap(t, path, image.Pt(160, 90))
	reload := func(times int) (objects [4]int, heap uint64, goroutines int) {
		for i := range times {
			v.afterSave(t, func() { write(t, path, string(maze)+string(bytes.Repeat([]byte{'\n'}, i%2))) })
		}
		testkit.Check(t, v.frame())
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC() // Pools take two.
		runtime.ReadMemStats(&memory)
		return glObjects(), memory.HeapAlloc, runtime.NumGoroutine()
	}
	objects, heap, goroutines := reload(5)
	objectsAfter, heapAfter, goroutinesAfter := reload(200)
	t.Log(objects, heap, goroutines, "became", objectsAfter, heapAfter, goroutinesAfter)
	if objectsAfter != objects || objects[0] == 0 || heapAfter > heap+256<<10 || goroutinesAfter > goroutines {
		t.Error("something has grown")
	}
}

func TestAGamepadSteersOutsideItsDeadZone(t *testing.T) {
	in := input{sensitivity: mgl64.Vec2{2, -2}}
	in.gamepad.now.Axes = [6]float32{glfw.AxisLeftX: 0.1, glfw.AxisRightY: -1}
	if steering, right, up := in.take(time.Second / 10); steering != (walk.Input{}) || right != 0 || !mgl32.FloatEqual(up, -2*stickTurn/10.0) {
		t.Errorf("it steers by %v, and turns by %v, %v", steering, right, up)
	}
	in.gamepad.now.Axes[glfw.AxisLeftX], in.gamepad.now.Axes[glfw.AxisLeftY], in.gamepad.now.Buttons[glfw.ButtonA] = 0, -1, glfw.Press
	if steering, _, _ := in.take(0); steering != (walk.Input{Forward: 1, Up: 1}) {
		t.Errorf("it steers by %v", steering)
	}
}

// benchmarkSave times from the end of a save until its first frame has been swapped, in a window that was idle.
func benchmarkSave(b *testing.B, name, path string, options mapload.Options) {
	b.Run(name, func(b *testing.B) {
		v, content := openWith(b, &stage.Request{Path: path, Options: options}, image.Pt(1280, 720)), string(testkit.Must(os.ReadFile(path))(b))
		v.NoVsync = false
		var total, worst time.Duration
		for b.Loop() {
			v.runUntil(b, "all is still", func() bool { return v.levels.baking == nil && v.announced })
			v.drawUntil, v.focused = time.Time{}, false
			var saved time.Time
			v.afterSave(b, func() {
				write(b, path, content)
				saved = time.Now()
			})
			total, worst = total+time.Since(saved), max(worst, time.Since(saved))
		}
		b.ReportMetric(total.Seconds()*1000/float64(b.N), "mean-ms")
		b.ReportMetric(worst.Seconds()*1000, "worst-ms")
	})
}

func BenchmarkSave(b *testing.B) {
	benchmarkSave(b, "maze129", testkit.WriteFile(b, "a.txt", testkit.Maze(129)), mapload.Options{})
	benchmarkSave(b, "demo", testkit.WriteFile(b, "a.toml", []byte(assets.Demo)), mapload.Options{})
}
