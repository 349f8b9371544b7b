package projection_test

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/projection"
)

func ExampleLens_Project() {
	lens := projection.Lens{Canvas: image.Pt(1280, 720)}
	at, _ := lens.Project(mgl32.Vec3{2, 1, 4}) // right, down and ahead
	fmt.Println(at.X, at.Y, at.W)
	// Output: 820 450 4
}
