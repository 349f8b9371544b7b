package gpu_test

import (
	"bytes"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/walk"
)

// spots returns poses all over a level's floors, looking every way.
func spots(m *mapload.Map, count int) (poses []camera.Pose) {
	random, size := rand.New(rand.NewPCG(9, 10)), camera.Widen(m.Bounds.Max)
	for len(poses) < count {
		// Near the middle of a cell, so that the near plane clears the walls.
		along := func(length float64) float64 {
			return 2*float64(random.IntN(int(length/2))) + 0.7 + 0.6*random.Float64()
		}
		if eye, ok := walk.EyeAbove(m.Level, along(size.X()), along(size.Y())); ok && eye.Z() < 4 {
			poses = append(poses, camera.Pose{Eye: eye}.Turned(7*random.Float32(), random.Float32()-0.7))
		}
	}
	return poses
}

func TestGridsDoNotLeakAndCullingChangesNothing(t *testing.T) {
	maze := string(testkit.Maze(41))
	for name, m := range map[string]*mapload.Map{
		"demo": testkit.Must(mapload.Demo(mapload.Options{}))(t), "open": testkit.Load(t, maze),
		"roofed": testkit.Load(t, "F 9,9,9\nC 9,9,9\n"+strings.NewReplacer("#", "1", " ", "0").Replace(maze)),
	} {
		t.Run(name, func(t *testing.T) {
			r := testkit.NewRig(t, gpu.Config{})
			level, frame := r.Hold(m.Level), testkit.Frame(400, 225)
			frame.Void = &mgl32.Vec3{1, 0, 1}
			for _, frame.Pose = range spots(m, 40) {
				frame.NoCull = false
				culled := r.Shoot(level, frame)
				frame.NoCull = true
				leaks, same := testkit.Count(culled, color.RGBA{255, 0, 255, 255}), bytes.Equal(culled.Pix, r.Shoot(level, frame).Pix)
				if leaks > 0 || !same {
					t.Errorf("at %v, %d pixels leak; the same without culling: %v", m.Units.PoseToFile(frame.Pose), leaks, same)
				}
			}
		})
	}
}

func TestAGridIsNotMirrored(t *testing.T) {
	m := testkit.Load(t, "version = 1\ngrid = '''\n#N#\nW@E\n'''\n[legend]\n"+
		"N = {type = 'wall', wall_texture = '#0000ff'}\nW = {type = 'wall', wall_texture = '#ff0000'}\nE = {type = 'wall', wall_texture = '#00ff00'}")
	r, frame := testkit.NewRig(t, gpu.Config{}), testkit.Frame(60, 30)
	frame.Pose.Eye, frame.Mode = m.Starts[0].Eye, gpu.Albedo
	picture := r.Shoot(r.Hold(m.Level), frame)
	if left, ahead, right := picture.RGBAAt(2, 15), picture.RGBAAt(30, 15), picture.RGBAAt(57, 15); left.R < 200 || ahead.B < 200 || right.G < 200 {
		t.Errorf("facing north: %v on the left, %v ahead, %v on the right", left, ahead, right)
	}
}

func TestTheDemoTakesFewDrawCallsAndNoMemory(t *testing.T) {
	m := testkit.Must(mapload.Demo(mapload.Options{}))(t)
	r, frame := testkit.NewRig(t, gpu.Config{}), testkit.Frame(64, 36)
	level := r.Hold(m.Level)
	frame.Pose, frame.NoCull = m.Starts[0], true
	if stats := testkit.Must(r.Draw(level, &frame))(t); stats.DrawCalls > 16 || stats.Triangles != m.TriangleCount() {
		t.Errorf("the whole demo takes %+v", stats)
	}
	frame.NoCull = false
	if allocations := testing.AllocsPerRun(20, func() { _, _ = r.Draw(level, &frame) }); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func BenchmarkDemoFrame(b *testing.B) {
	m := testkit.Must(mapload.Demo(mapload.Options{}))(b)
	r, frame := testkit.NewRig(b, gpu.Config{}), testkit.Frame(1280, 720)
	level := r.Hold(m.Level)
	frame.Pose = m.Starts[0]
	r.Shoot(level, frame)
	stats := testkit.Must(r.Draw(level, &frame))(b)
	b.ReportAllocs()
	for b.Loop() {
		stats, _ = r.Draw(level, &frame)
		r.Finish()
	}
	b.ReportMetric(float64(stats.DrawCalls), "draw-calls")
}

// BenchmarkMazeFrames draws a small maze and a large one by turns, from many places.
func BenchmarkMazeFrames(b *testing.B) {
	r, frame := testkit.NewRig(b, gpu.Config{}), testkit.Frame(1280, 720)
	var levels [2]*gpu.Level
	var poses [2][]camera.Pose
	for i, side := range []int{129, 1025} {
		m := testkit.Load(b, string(testkit.Maze(side)))
		levels[i], poses[i] = r.Hold(m.Level), spots(m, 100)
		r.Shoot(levels[i], frame)
	}
	var totals [2]time.Duration
	for n := 0; b.Loop(); n++ {
		for i, level := range levels {
			frame.Pose = poses[i][n%len(poses[i])]
			start := time.Now()
			testkit.Must(r.Draw(level, &frame))(b)
			r.Finish()
			totals[i] += time.Since(start)
		}
	}
	b.ReportMetric(totals[0].Seconds()*1000/float64(b.N), "129-ms")
	b.ReportMetric(totals[1].Seconds()*1000/float64(b.N), "1025-ms")
	b.ReportMetric(totals[1].Seconds()/totals[0].Seconds(), "ratio")
}

func TestAMeterReturnsFramesInOrderAndCountsOverdraw(t *testing.T) {
	// The far wall's style is drawn first, so the half of it that is hidden is shaded too.
	builder := scene.Builder{Materials: []scene.Material{{}, {Style: scene.Style{Cutout: true}}}}
	builder.AddPolygon(0, 0, screenWall(2))
	builder.AddPolygon(1, 0, testkit.NorthWall(-1, -1, 0, 1, -1))
	level := &scene.Level{Mesh: builder.Build()}
	for _, timing := range []gpu.Timing{gpu.Query, gpu.Synchronous} {
		t.Run(timing.String(), func(t *testing.T) {
			r := testkit.NewRig(t, gpu.Config{Samples: 4})
			meter, uploaded := r.NewMeter(timing), r.Hold(level)
			defer meter.Release()
			for frame := range 20 { // more than it has room for
				meter.Begin(frame)
				r.Shoot(uploaded, testkit.Frame(16, 16))
				meter.End()
			}
			r.Finish()
			count := 0
			for m, ok := meter.Next(); ok; m, ok = meter.Next() {
				if m.Frame != count || m.Overdraw != 1.5 || !m.Ran[gpu.PassCutout] || !m.Ran[gpu.PassResolve] || m.Ran[gpu.PassSky] {
					t.Errorf("measurement %d is %+v", count, m)
				}
				count++
			}
			if count != 8 {
				t.Errorf("%d frames were measured", count)
			}
		})
	}
}
