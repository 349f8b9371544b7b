package cells_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload/internal/cells"
	"github.com/mapwalk/mapwalk/scene"
)

func room(floor, ceiling float32, material uint16) cells.Column {
	return cells.Column{
		Shape: cells.Roofed, Floor: cells.Face{Z: floor, Material: material}, Ceiling: cells.Face{Z: ceiling}, Top: cells.Face{Z: ceiling + 1},
		Walls: [4]uint16{material, material, material, material},
	}
}

var columns = []cells.Column{
	{Shape: cells.Solid, Top: cells.Face{Z: 7}},
	room(0, 3, 0), room(0, 3, 1), room(0.5, 2, 0), room(-1, 6, 1), room(3.5, 5, 0),
	{Shape: cells.Open, Floor: cells.Face{Z: 1}},
}

func mesh(width, height int, outdoors bool, column func() uint32) (*cells.Plan, *scene.Mesh) {
	finish := cells.Finish{WallRepeat: mgl32.Vec2{2, 2}}
	plan := &cells.Plan{
		Width: width, Height: height, CellSize: 2, Outdoors: outdoors,
		Cells: make([]uint32, (width+2)*(height+2)), Columns: columns, Finishes: []cells.Finish{finish, finish},
	}
	for i := range width * height {
		plan.Cells[plan.Offset(i%width, i/width)] = column()
	}
	builder := scene.Builder{Materials: make([]scene.Material, 2)}
	plan.Mesh(&builder, nil)
	return plan, builder.Build()
}

// With each edge met by one that runs the other way there can be no crack, and
// with the volume right there is no face too many or too few.
func TestTheSurfaceIsClosedAroundTheRightVolume(t *testing.T) {
	const base = -1 // the lowest floor, where the outer walls stop
	testkit.Property(t, func(t *rapid.T) {
		outdoors, kinds := rapid.Bool().Draw(t, "outdoors"), len(columns)-1
		if outdoors {
			kinds++
		}
		var current uint32
		width, height := rapid.SampledFrom([]int{1, 3, 20}).Draw(t, "width"), rapid.SampledFrom([]int{1, 5, 70}).Draw(t, "height")
		stickiness := rapid.SampledFrom([]int{1, 3, 40}).Draw(t, "stickiness")
		plan, m := mesh(width, height, outdoors, func() uint32 {
			if next := rapid.IntRange(0, kinds*stickiness-1).Draw(t, "column"); next < kinds {
				current = uint32(next)
			}
			return current
		})

		var want, got float64 // the solid volume above the base, less that of the whole block if indoors
		for _, id := range plan.Cells {
			c := columns[id]
			want -= 4 * float64(c.Ceiling.Z-c.Floor.Z)
			if outdoors {
				want += 4 * float64(c.Top.Z-base)
			}
		}
		edges := map[[2]mgl32.Vec3]int{}
		for triangle := range uint32(m.TriangleCount()) {
			a, b, c := m.Triangle(triangle)
			area := b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position))
			if got += float64(area.Z() / 2 * (a.Position.Z() - base)); area.Len() == 0 {
				t.Fatalf("triangle %d has no area", triangle)
			}
			for _, edge := range [][2]mgl32.Vec3{{a.Position, b.Position}, {b.Position, c.Position}, {c.Position, a.Position}} {
				edges[edge]++
			}
		}
		for edge, count := range edges {
			if edges[[2]mgl32.Vec3{edge[1], edge[0]}] != count && (!outdoors || edge[0].Z() != base || edge[1].Z() != base) {
				t.Fatalf("edge %v has no twin", edge)
			}
		}
		if got != want {
			t.Fatalf("the volume is %v, want %v", got, want)
		}
	})
}

func TestAPlainRoomIsSixFaces(t *testing.T) {
	if _, m := mesh(12, 9, false, func() uint32 { return 1 }); len(m.Surfaces) != 6 || m.TriangleCount() != 12 {
		t.Errorf("%d faces, %d triangles", len(m.Surfaces), m.TriangleCount())
	}
}
