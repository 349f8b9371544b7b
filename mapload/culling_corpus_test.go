//go:build corpus

package mapload_test

import (
	"slices"
	"testing"
	"time"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/walk"
)

var games = []string{"/usr/share/games/doom/freedoom1.wad", "/usr/share/games/doom/freedoom2.wad", "/usr/share/games/openarena/baseoa"}

// The compilers' own visibility data is left out, since it is they who answer for it.
func TestCorpusCullingLeavesThePictureAlone(t *testing.T) {
	rig, views, drawn, all := testkit.NewRig(t, gpu.Config{Filter: gpu.Point}), 0, 0, 0
	for _, game := range games {
		eachLevel(t, game, func(m *mapload.Map) {
			m.Visibility = nil
			level, doors := testkit.Must(rig.Upload(m.Level))(t), walk.Doors(m.Level)
			defer level.Release()
			for i := range 4 {
				frame := testkit.Frame(333, 187)
				frame.Pose = m.Starts[i%len(m.Starts)].Turned(0.01+float32(i), 0.1*float32(i-1))
				frame.Shifts = doors(frame.Pose.Eye)
				culled := rig.Shoot(level, frame)
				drawn += testkit.Must(rig.Draw(level, &frame))(t).Triangles
				views, all, frame.NoCull = views+1, all+m.TriangleCount(), true
				if wrong := (1 - testkit.Agreement(culled, rig.Shoot(level, frame), 0)) * 333 * 187; wrong > 2.5 { // What is hidden may show through a crack.
					t.Errorf("%s at %v: %.0f pixels differ", m.LevelName, m.Units.PoseToFile(frame.Pose), wrong)
				}
			}
		})
	}
	t.Logf("%d views drew %.1f %% of their levels", views, 100*float64(drawn)/float64(all))
}

// BenchmarkChoosing is the culling and ordering that a hardware GPU's frames get, turning at each level's starts.
func BenchmarkChoosing(b *testing.B) {
	var times, draws []float64
	for b.Loop() {
		for _, game := range games {
			eachLevel(b, game, func(m *mapload.Map) {
				var list scene.DrawList
				view, calls := testkit.Frame(1280, 720).View, 0
				view.Pose = m.Starts[0]
				list.Choose(m.Level, &view)
				start := time.Now()
				for i := range 200 {
					view.Pose = m.Starts[i*len(m.Starts)/200].Turned(float32(i), 0)
					list.Choose(m.Level, &view)
					for _, draw := range list.Draws {
						if m.Batches[draw.Batch].Phase() == scene.OpaquePhase {
							calls++
						}
					}
				}
				times, draws = append(times, time.Since(start).Seconds()*1000/200), append(draws, float64(calls)/200)
			})
		}
	}
	slices.Sort(times)
	slices.Sort(draws)
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(slices.Max(times), "worst-ms")
	b.ReportMetric(draws[len(draws)/2], "median-opaque-draws")
	b.ReportMetric(slices.Max(draws), "worst-opaque-draws")
}
