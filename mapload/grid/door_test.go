package grid_test

import (
	"testing"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
)

func TestADoorIsShutUntilTheWalkerComes(t *testing.T) {
	for _, text := range []string{"########\n#@..+..#\n########\n", "########\n#@..+..#\n#...+..#\n########\n"} {
		m := testkit.Load(t, text)
		start := m.Starts[0]
		hit, _ := spatial.Solid(m.Level).Cast(camera.Narrow(start.Eye), start.LineOfSight(), 99)
		if place := m.Locate(0, camera.Narrow(start.Eye).Add(start.LineOfSight().Mul(hit.Distance))); place != (scene.Place{Kind: "cell", Numbers: [2]int{4, 1}, Count: 2}) {
			t.Errorf("the start looks at %v", place)
		}
		if x := testkit.WalkAhead(m, 4).X(); x < 6.8 {
			t.Errorf("the walk ends at column %v", x)
		}
	}
}
