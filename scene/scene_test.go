package scene_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/projection"
	"github.com/mapwalk/mapwalk/scene"
)

func areaOf(m *scene.Mesh, triangle uint32) mgl32.Vec3 {
	a, b, c := m.Triangle(triangle)
	return b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position)).Mul(0.5)
}

// A skyline is concave, and has corners in the middle of straight edges.
func TestTrianglesFillAnOutlineAndUseEveryCorner(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		heights := rapid.SliceOfN(rapid.IntRange(1, 3), 1, 12).Draw(t, "heights")
		var flat []mgl32.Vec2
		area := 0
		for x := range len(heights) + 1 {
			flat = append(flat, mgl32.Vec2{float32(x), 0})
		}
		for x, height := range slices.Backward(heights) {
			flat, area = append(flat, mgl32.Vec2{float32(x + 1), float32(height)}, mgl32.Vec2{float32(x), float32(height)}), area+height
		}
		flat = slices.Compact(flat)
		axis, sign := rapid.IntRange(0, 2).Draw(t, "axis"), rapid.SampledFrom([]float32{1, -1}).Draw(t, "sign")
		outline, shift := make([]scene.Vertex, len(flat)), rapid.IntRange(0, len(flat)).Draw(t, "first corner")
		for i := range outline {
			p := flat[(i+shift)%len(flat)]
			outline[i].Position[(axis+1)%3], outline[i].Position[(axis+2)%3] = p[0], sign*p[1]
		}

		m := testkit.Level(scene.Material{}, outline).Mesh
		var total float32
		for triangle := range uint32(m.TriangleCount()) {
			part := sign * areaOf(m, triangle)[axis]
			if total += part; part <= 0 {
				t.Fatalf("triangle %d has area %v", triangle, part)
			}
		}
		if total != float32(area) || m.TriangleCount() != len(outline)-2 || m.Vertices[0].Normal[axis] != int8(127*sign) {
			t.Fatalf("%d triangles of area %v and normal %v; want %d of %d", m.TriangleCount(), total, m.Vertices[0].Normal, len(outline)-2, area)
		}
	})
}

func TestOutlinesWithNoAreaAreLeftOut(t *testing.T) {
	m := testkit.Level(scene.Material{}, nil, testkit.Floor(0, 0, 0, 5, 0), testkit.Outline(mgl32.Vec3{}, mgl32.Vec3{1})).Mesh
	var list scene.DrawList
	list.Choose(m, &scene.View{Lens: projection.Lens{Canvas: image.Pt(9, 9)}})
	if m.TriangleCount() != 0 || len(m.Surfaces) != 0 || len(list.Draws) != 0 || m.Bounds != (scene.Box{}) {
		t.Errorf("got %+v", m)
	}
}

func TestIndexedMeshGetsSmoothNormalsAndKeepsItsSource(t *testing.T) {
	builder := scene.Builder{Materials: make([]scene.Material, 2)}
	builder.AddPolygon(0, 7, testkit.Floor(5, 5, 6, 6, 0))
	ridge := testkit.Outline(mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, 1, 1}, mgl32.Vec3{-1, 0, 0}, mgl32.Vec3{1, 0, 0})
	builder.AddMesh(1, 8, ridge, []uint32{0, 1, 2, 1, 0, 3})
	m := builder.Build()
	if on, beside := m.Vertices[4].Normal, m.Vertices[7].Normal; on != (scene.Normal{0, 0, 127}) || beside != (scene.Normal{90, 0, 90}) {
		t.Errorf("normals are %v on the ridge and %v beside it", on, beside)
	}
	for triangle := range uint32(4) {
		want := uint32(7)
		if areaOf(m, triangle).X() != 0 {
			want = 8
		}
		if got := m.SurfaceOf(triangle).Source; got != want {
			t.Errorf("triangle %d comes from %d, want %d", triangle, got, want)
		}
	}
}

func TestMaterialsOfOneSizeShareAnArray(t *testing.T) {
	builder := scene.Builder{Materials: []scene.Material{{Style: scene.Style{Cutout: true}}}}
	for i := range 301 {
		if i > 0 {
			builder.Materials = append(builder.Materials, scene.Material{Texture: image.NewRGBA(image.Rect(0, 0, 4, 4))})
		}
		builder.AddPolygon(uint16(i), 0, testkit.Floor(float32(i), 0, float32(i+1), 1, 0))
	}
	m := builder.Build()
	if len(m.Arrays) != 3 || len(m.Batches) != 3 || !m.Batches[2].Cutout {
		t.Fatalf("%d arrays, and batches %+v", len(m.Arrays), m.Batches)
	}
	var list scene.DrawList
	list.Choose(m, &scene.View{NoCull: true, Lens: projection.Lens{Canvas: image.Pt(9, 9)}})
	for _, draw := range list.Draws[:2] {
		for _, r := range draw.Ranges {
			vertex, _, _ := m.Triangle(r.First)
			if m.Arrays[m.Batches[draw.Batch].Array][vertex.Layer] != m.Materials[m.SurfaceOf(r.First).Material].Texture {
				t.Errorf("triangle %d is drawn with another's texture", r.First)
			}
		}
	}
}

func TestCullingKeepsAllThatIsSeen(t *testing.T) {
	m := testkit.Load(t, string(testkit.Maze(151))).Mesh
	var list scene.DrawList
	testkit.Property(t, func(t *rapid.T) {
		place := rapid.Float64Range(-20, 320)
		view := scene.View{Lens: projection.Lens{Canvas: image.Pt(1280, 720)}, Pose: camera.Pose{
			Eye: mgl64.Vec3{place.Draw(t, "x"), place.Draw(t, "y"), rapid.Float64Range(-2, 9).Draw(t, "z")},
		}.Turned(rapid.Float32Range(0, 7).Draw(t, "yaw"), rapid.Float32Range(-2, 2).Draw(t, "pitch"))}
		list.Choose(m, &view)
		chosen := make([]bool, m.TriangleCount())
		for _, draw := range list.Draws {
			for _, r := range draw.Ranges {
				copy(chosen[r.First:], slices.Repeat([]bool{true}, int(r.Count)))
			}
		}
		if list.Triangles > 2*m.TriangleCount()/5 {
			t.Fatalf("%d of %d triangles were kept", list.Triangles, m.TriangleCount())
		}
		toCamera := view.Pose.View()
		for triangle := uint32(0); int(triangle) < len(chosen); triangle += 5 {
			a, _, _ := m.Triangle(triangle)
			s, ahead := view.Lens.Project(mgl32.TransformCoordinate(a.Position, toCamera))
			faces := areaOf(m, triangle).Dot(view.Origin().Sub(a.Position)) > 0
			if faces && ahead && s.In(image.Rect(1, 1, 1280, 720)) && s.W > 0.101 && s.W < 99.9 && !chosen[triangle] {
				t.Fatalf("triangle %d at %v was culled", triangle, s)
			}
		}
	})
}

func TestWallsAreDrawnNearToFar(t *testing.T) {
	var walls [][]scene.Vertex
	for i := range 900 {
		walls = append(walls, testkit.NorthWall(-1, -1, 1, 1, -0.1*float32(1+i*7%900)))
	}
	m := testkit.Level(scene.Material{}, walls...).Mesh
	var list scene.DrawList
	view := scene.View{Lens: projection.Lens{Canvas: image.Pt(9, 9)}}
	list.Choose(m, &view)
	var distances []float32
	for _, r := range list.Draws[0].Ranges {
		a, _, _ := m.Triangle(r.First)
		distances = append(distances, -a.Position.Y())
	}
	if len(distances) < 10 || !slices.IsSorted(distances) {
		t.Errorf("clusters are drawn at %v", distances)
	}
	if allocations := testing.AllocsPerRun(5, func() { list.Choose(m, &view) }); allocations > 0 {
		t.Errorf("choosing allocates %v times", allocations)
	}
}

func TestPosesSurviveTheFilesUnits(t *testing.T) {
	doom := scene.Units{MapFromFile: mgl64.Diag3(mgl64.Vec3{1, -1, 1}).Mul(1.0 / 32)}
	pose := doom.PoseToMap(scene.FilePose{64, 32, 41, -90, 10})
	if pose.Eye != (mgl64.Vec3{2, -1, 41.0 / 32}) || math.Abs(float64(pose.Azimuth-camera.West)) > 1e-6 {
		t.Errorf("in map space it is %+v", pose)
	}
	if got := doom.PoseToFile(pose).String(); got != "64,32,41,270,10" {
		t.Errorf("back in the file it is %s", got)
	}
	if got := doom.BoxToFile(scene.Box{Max: mgl32.Vec3{1, 1, 1}}); got != [2]mgl64.Vec3{{0, -32, 0}, {32, 0, 32}} {
		t.Errorf("the box is %v", got)
	}
	if got := (scene.Units{}).PoseToFile(camera.Pose{Eye: mgl64.Vec3{-1e-9}}.Turned(-1e-6, 0)).String(); got != "0,0,0,0,0" {
		t.Errorf("nearly zero is %s", got)
	}
}
