package spatial_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
)

func TestCastAgreesWithTryingEveryTriangle(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	within := func(size float32) mgl32.Vec3 {
		return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(size)
	}
	var soup [][]scene.Vertex
	for range 20000 { // enough for several regions
		at := within(60)
		soup = append(soup, testkit.Outline(at, at.Add(within(4)), at.Add(within(4))))
	}
	index, hits := spatial.Solid(testkit.Level(scene.Material{}, soup...)), 0
	for range 100 {
		from, direction := within(60), within(1).Normalize()
		nearest, behind := float32(50), false
		for _, corners := range soup {
			a := corners[0].Position
			edges := mgl32.Mat3FromCols(corners[1].Position.Sub(a), corners[2].Position.Sub(a), direction.Mul(-1))
			if u, v, d := edges.Inv().Mul3x1(from.Sub(a)).Elem(); u >= 0 && v >= 0 && u+v <= 1 && d > 0 && d < nearest {
				nearest, behind = d, edges.Det() < 0
			}
		}
		hit, ok := index.Cast(from, direction, 50)
		if ok != (nearest < 50) || ok != index.Blocked(from, from.Add(direction.Mul(50))) || mgl32.Abs(hit.Distance-nearest) > 1e-2 || hit.Behind != behind {
			t.Errorf("from %v along %v: got %+v, want %v, behind %v", from, direction, hit, nearest, behind)
		}
		if ok {
			hits++
		}
	}
	if hits < 20 {
		t.Errorf("only %d rays hit anything", hits)
	}
}

func TestSweep(t *testing.T) {
	wall := testkit.NorthWall(-1, -1, 1, 1, 0)
	index := spatial.Solid(testkit.Level(scene.Material{}, wall))
	half := mgl64.Vec3{0.5, 0.5, 0.5}
	for name, test := range map[string]struct {
		from, move mgl64.Vec3
		metres     float64
		normal     mgl64.Vec3
	}{
		"head on, very fast":    {mgl64.Vec3{0, 2, 0}, mgl64.Vec3{0, -1000, 0}, 1.5 - spatial.Skin, mgl64.Vec3{0, 1, 0}},
		"from behind":           {mgl64.Vec3{0, -2, 0}, mgl64.Vec3{0, 4, 0}, 1.5 - spatial.Skin, mgl64.Vec3{0, -1, 0}},
		"onto its edge":         {mgl64.Vec3{3, 0, 0}, mgl64.Vec3{-4, 0, 0}, 1.5 - spatial.Skin, mgl64.Vec3{1, 0, 0}},
		"past its edge":         {mgl64.Vec3{1.51, 2, 0}, mgl64.Vec3{0, -4, 0}, 4, mgl64.Vec3{}},
		"along it, over a seam": {mgl64.Vec3{-2, 0.5 + spatial.Skin, 0}, mgl64.Vec3{4, 0, 0}, 4, mgl64.Vec3{}},
		"deeper into it":        {mgl64.Vec3{0, 0.2, 0}, mgl64.Vec3{0, -1, 0}, 0, mgl64.Vec3{0, 1, 0}},
		"back out of it":        {mgl64.Vec3{0, 0.2, 0}, mgl64.Vec3{0, 1, 0}, 1, mgl64.Vec3{}},
	} {
		got := index.Sweep(test.from, half, test.move)
		if math.Abs(got.Fraction*test.move.Len()-test.metres) > 1e-9 || got.Normal != test.normal {
			t.Errorf("%s: %+v, want %v m and %v", name, got, test.metres, test.normal)
		}
	}
	if !index.Touches(mgl64.Vec3{0, 0.4, 0}, half) || index.Touches(mgl64.Vec3{0, 0.6, 0}, half) {
		t.Error("Touches is wrong")
	}
	if spatial.Solid(testkit.Level(scene.Material{Passable: true}, wall)).Touches(mgl64.Vec3{}, half) {
		t.Error("a passable wall is solid")
	}
}
