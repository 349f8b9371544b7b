package scene_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/scene"
)

func ExampleBuilder() {
	builder := scene.Builder{Materials: []scene.Material{{Name: "floor"}}}
	var outline []scene.Vertex
	// Seen from its front, an outline runs clockwise. It may be concave.
	for _, corner := range []mgl32.Vec3{{0, 0, 0}, {4, 0, 0}, {4, 2, 0}, {2, 2, 0}, {2, 5, 0}, {0, 5, 0}} {
		outline = append(outline, scene.Vertex{Position: corner})
	}
	builder.AddPolygon(0, 0, outline)
	mesh := builder.Build()
	fmt.Println(mesh.TriangleCount(), mesh.Bounds.Max, mesh.Vertices[0].Normal.Vec3())
	// Output: 4 [4 5 0] [0 0 1]
}
