package testkit

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene/spatial"
	"github.com/mapwalk/mapwalk/scene/walk"
)

// StumbleFromEveryStart gives a walker a minute of random input from each start.
// Its middle must never cross a solid face, by a ray that shares no code with the
// walker's sweep, nor enter what the file's own tree calls solid.
// Where the tree says that of open space too, inBrush has the last word on a point in the file's units.
func StumbleFromEveryStart(t testing.TB, m *mapload.Map, inBrush func(mgl64.Vec3) bool) {
	t.Helper()
	model := walk.NewTourist(m.Level, m.Starts[0])
	solid := spatial.Solid(m.Level).Shifted(model.Shifts())
	inSolid := func(point mgl64.Vec3) bool {
		_, open := m.Visibility.Region(camera.Narrow(point))
		return !open && (inBrush == nil || inBrush(m.Units.ToFile(point)))
	}
	faults := make([]string, len(m.Starts))
	parallel.For(len(m.Starts), func(i int) {
		random, w := rand.New(rand.NewPCG(uint64(i), 1)), *model
		w.Place(m.Starts[i])
		middle := func() mgl64.Vec3 { return w.Pose().Eye.Sub(mgl64.Vec3{2: m.Body.EyeHeight / 4}) }
		w.Advance(walk.Input{Forward: 1e-6}, 16*time.Millisecond) // This frees a start that is in the floor.
		var in walk.Input
		for elapsed := time.Duration(0); elapsed < time.Minute && faults[i] == ""; {
			if random.IntN(12) == 0 {
				w.Turn(4*random.Float32()-2, 0)
				in = walk.Input{Forward: 1, Right: float64(random.IntN(3) - 1), Up: float64(random.IntN(4) / 3), Run: random.IntN(2) == 0}
			}
			from, frame := middle(), time.Duration(1+random.IntN(32))*time.Millisecond
			w.Advance(in, frame)
			elapsed += frame
			if inSolid(middle()) && !inSolid(from) || solid.Blocked(camera.Narrow(from), camera.Narrow(middle())) {
				faults[i] = fmt.Sprint("after ", elapsed, " it is through a solid at ", m.Units.PoseToFile(w.Pose()))
			}
		}
	})
	for i, fault := range faults {
		if fault != "" {
			t.Errorf("%s, from start %d: %s", m.LevelName, i, fault)
		}
	}
}
