//go:build corpus

package mapload_test

import (
	"encoding/json"
	"os/exec"
	"slices"
	"testing"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/internal/route"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/walk"
)

var games = []string{"/usr/share/games/doom/freedoom1.wad", "/usr/share/games/doom/freedoom2.wad", "/usr/share/games/openarena/baseoa"}

func TestCorpusCullingLeavesThePictureAlone(t *testing.T) {
	rig, views, drawn, all := testkit.NewRig(t, gpu.Config{Filter: gpu.Point}), 0, 0, 0
	for _, game := range games {
		eachLevel(t, game, func(m *mapload.Map) {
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

// BenchmarkSubmission tours each level on Mesa's no-op driver, which leaves the CPU's work for a hardware GPU.
func BenchmarkSubmission(b *testing.B) {
	viewer := testkit.Build(b)
	b.Setenv("GALLIUM_NOOP", "true")
	var times, draws []float64
	for b.Loop() {
		for _, game := range games {
			eachLevel(b, game, func(m *mapload.Map) {
				var report profile.Report
				said := testkit.Must(exec.Command(viewer, "bench", game, "--level", m.LevelName, "--json", "--frames", "1000").Output())(b)
				testkit.Check(b, json.Unmarshal(said, &report))
				times, draws = append(times, report.CPUMS["cull"]+report.CPUMS["submit"]), append(draws, opaqueDraws(m, report.Path.Keys))
			})
		}
	}
	for unit, values := range map[string][]float64{"ms": times, "opaque-draws": draws} {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], "median-"+unit)
		b.ReportMetric(values[len(values)*95/100], "p95-"+unit)
		b.ReportMetric(slices.Max(values), "worst-"+unit)
	}
}

// opaqueDraws returns their mean along a route.
func opaqueDraws(m *mapload.Map, tour route.Route) (mean float64) {
	list, view := scene.DrawList{}, testkit.Frame(1280, 720).View
	for _, key := range tour {
		view.Pose = m.Units.PoseToMap(scene.FilePose(key[1:]))
		list.Choose(m.Level, &view)
		for _, draw := range list.Draws {
			if m.Batches[draw.Batch].Phase() == scene.OpaquePhase {
				mean += 1 / float64(len(tour))
			}
		}
	}
	return mean
}
