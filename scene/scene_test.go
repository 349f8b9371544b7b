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

// The cells of a random pattern make outlines with holes and islands that touch at corners.
func TestARegionsTrianglesCoverItsCellsExactlyOnce(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		side := rapid.SampledFrom([]int{3, 6, 14}).Draw(t, "side")
		cells := rapid.SliceOfN(rapid.IntRange(0, 3), side*side, side*side).Draw(t, "cells")
		filled := func(p image.Point) bool { return p.In(image.Rect(0, 0, side, side)) && cells[p.Y*side+p.X] < 3 }
		shear := rapid.SampledFrom([]float32{0, 0.25, -2}).Draw(t, "shear")
		place := func(x, y float32) mgl32.Vec3 { return mgl32.Vec3{x, y + shear*x} }
		corners := [4]image.Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
		outward := [4]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}
		var loops [][]scene.Vertex
		walked := map[[3]int]bool{}
		for i := range 4 * side * side {
			cell, edge := image.Pt(i/4%side, i/4/side), i%4
			var loop []scene.Vertex
			for filled(cell) && !filled(cell.Add(outward[edge])) && !walked[[3]int{cell.X, cell.Y, edge}] {
				walked[[3]int{cell.X, cell.Y, edge}] = true
				at := cell.Add(corners[edge])
				loop = append(loop, scene.Vertex{Position: place(float32(at.X), float32(at.Y))})
				for edge = (edge + 1) % 4; filled(cell.Add(outward[edge])); edge = (edge + 3) % 4 {
					cell = cell.Add(outward[edge])
				}
			}
			if loop != nil {
				loops = append(loops, loop)
			}
		}
		builder := scene.Builder{Materials: make([]scene.Material, 1)}
		builder.AddRegion(0, 0, mgl32.Vec3{0, 0, 1}, loops)
		m := builder.Build()
		for i := range cells {
			point, covers := place(float32(i%side)+0.3137, float32(i/side)+0.5779), 0
			for triangle := range uint32(m.TriangleCount()) {
				a, b, c := m.Triangle(triangle)
				left := func(p, q *scene.Vertex) bool { return q.Position.Sub(p.Position).Cross(point.Sub(p.Position)).Z() > 0 }
				if left(a, b) && left(b, c) && left(c, a) {
					covers++
				}
			}
			if covers > 1 || (covers == 1) != filled(image.Pt(i%side, i/side)) {
				t.Fatalf("cell %d,%d is covered %d times", i%side, i/side, covers)
			}
		}
	})
}

func TestOutlinesWithNoAreaAreLeftOut(t *testing.T) {
	m := testkit.Level(scene.Material{}, nil, testkit.Floor(0, 0, 0, 5, 0), testkit.Outline(mgl32.Vec3{}, mgl32.Vec3{1})).Mesh
	var list scene.DrawList
	list.Choose(&scene.Level{Mesh: m, Fog: &scene.Fog{}}, &scene.View{Lens: projection.Lens{Canvas: image.Pt(9, 9)}})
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
			builder.Materials = append(builder.Materials, scene.Material{Texture: image.NewNRGBA(image.Rect(0, 0, 4, 4))})
		}
		builder.AddPolygon(uint16(i), 0, testkit.Floor(float32(i), 0, float32(i+1), 1, 0))
	}
	m := builder.Build()
	if len(m.Arrays) != 3 || len(m.Batches) != 3 || !m.Batches[2].Cutout {
		t.Fatalf("%d arrays, and batches %+v", len(m.Arrays), m.Batches)
	}
	var list scene.DrawList
	list.Choose(&scene.Level{Mesh: m, Fog: &scene.Fog{}}, &scene.View{NoCull: true, Lens: projection.Lens{Canvas: image.Pt(9, 9)}})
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
		list.Choose(&scene.Level{Mesh: m, Fog: &scene.Fog{}}, &view)
		chosen := make([]bool, m.TriangleCount())
		for _, draw := range list.Draws {
			for _, r := range draw.Ranges {
				copy(chosen[r.First:], slices.Repeat([]bool{true}, int(r.Count)))
			}
		}
		if len(list.Draws) > 0 && list.Draws[0].Triangles > 2*m.TriangleCount()/5 {
			t.Fatalf("%d of %d triangles were kept", list.Draws[0].Triangles, m.TriangleCount())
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
	list.Choose(&scene.Level{Mesh: m, Fog: &scene.Fog{}}, &view)
	var distances []float32
	for _, r := range list.Draws[0].Ranges {
		a, _, _ := m.Triangle(r.First)
		distances = append(distances, -a.Position.Y())
	}
	if len(distances) < 10 || !slices.IsSorted(distances) {
		t.Errorf("clusters are drawn at %v", distances)
	}
	level := &scene.Level{Mesh: m}
	if allocations := testing.AllocsPerRun(5, func() { list.Choose(level, &view) }); allocations > 0 {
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

func TestAFloorWithManyHolesKeepsItsArea(t *testing.T) {
	const across = 40
	loops := [][]scene.Vertex{testkit.Floor(0, 0, 4*across+1, 4*across+1, 0)}
	for i := range across * across {
		x, y := float32(i%across*4+1)+float32(i%3)/4, float32(i/across*4+1)+float32(i%7)/8
		loops = append(loops, testkit.Floor(x, y, x+2, y+2, 0))
		slices.Reverse(loops[i+1])
	}
	builder := scene.Builder{Materials: make([]scene.Material, 1)}
	builder.AddRegion(0, 0, mgl32.Vec3{2: 1}, loops)
	m, area := builder.Build(), 0.0
	for triangle := range uint32(m.TriangleCount()) {
		area += float64(areaOf(m, triangle).Len())
	}
	if want := (4*across+1)*(4*across+1) - 4.0*across*across; math.Abs(area-want) > 0.01 {
		t.Errorf("the area is %v, want %v", area, want)
	}
}

func TestOnlyTheFarSideOfABallIsDropped(t *testing.T) {
	const steps = 100
	point := func(i, j int) mgl32.Vec3 {
		return mgl32.SphericalToCartesian(1, math.Pi*float32(i)/steps, 2*math.Pi*float32(j)/steps)
	}
	builder := scene.Builder{Materials: make([]scene.Material, 1)}
	for n := range steps * steps {
		i, j := n/steps, n%steps
		builder.AddPolygon(0, 0, testkit.Outline(point(i, j), point(i+1, j), point(i+1, j+1), point(i, j+1)))
	}
	level := &scene.Level{Mesh: builder.Build()}
	testkit.Property(t, func(t *rapid.T) {
		view, list := testkit.Frame(99, 99).View, scene.DrawList{}
		view.Pose = view.Pose.Turned(rapid.Float32Range(0, 7).Draw(t, "yaw"), rapid.Float32Range(-2, 2).Draw(t, "pitch"))
		view.Pose.Eye = camera.Widen(view.Pose.LineOfSight()).Mul(-rapid.Float64Range(2, 50).Draw(t, "distance"))
		list.Choose(level, &view)
		facing := func(r scene.Range) (count int) {
			for triangle := r.First; triangle < r.First+r.Count; triangle++ {
				if a, _, _ := level.Triangle(triangle); areaOf(level.Mesh, triangle).Dot(view.Origin().Sub(a.Position)) > 0 {
					count++
				}
			}
			return count
		}
		lost := facing(scene.Range{Count: uint32(level.TriangleCount())})
		for _, r := range list.Draws[0].Ranges {
			lost -= facing(r)
		}
		if lost != 0 || list.Draws[0].Triangles > 7*level.TriangleCount()/10 {
			t.Fatalf("%d triangles are kept, and %d that face the eye are lost", list.Draws[0].Triangles, lost)
		}
	})
}
