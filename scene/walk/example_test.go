package walk_test

import (
	"fmt"
	"strings"
	"time"

	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene/walk"
)

func ExampleWalker() {
	m, _ := mapload.Read(strings.NewReader("#####\n#@..#\n#####"), "room.txt", mapload.Options{})
	walker := walk.New(m.Level, m.Starts[0])
	for range 600 {
		walker.Advance(walk.Input{Forward: 1}, time.Second/60)
	}
	fmt.Printf("it stops %.1f m from the wall\n", 8-walker.Pose().Eye.X())
	// Output: it stops 0.3 m from the wall
}
