package mapload_test

import (
	"fmt"
	"testing/fstest"

	"github.com/mapwalk/mapwalk/mapload"
)

func ExampleOpenFS() {
	files := fstest.MapFS{"room.txt": {Data: []byte("#####\n#@.Q#\n#####")}}
	m, err := mapload.OpenFS(files, "room.txt", mapload.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(m.Format, "starting at", m.Units.PoseToFile(m.Starts[0]))
	fmt.Println("a warning at", m.Warnings[0].Pos)
	// Output:
	// text grid starting at 1.5,1.5,0.8,90,0
	// a warning at room.txt:2:4
}
