package bake_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/bake"
	"github.com/mapwalk/mapwalk/scene/spatial"
)

// baked lights a floor with other polygons on it, and returns the linear light at places on the floor.
func baked(lighting scene.Lighting, others ...[]scene.Vertex) func(x, y float32) mgl32.Vec3 {
	level := testkit.Level(scene.Material{}, append(others, testkit.Floor(-10, -10, 10, 10, 0))...)
	level.Lighting = &lighting
	level = bake.Lit(level)
	index := spatial.Solid(level)
	return func(x, y float32) mgl32.Vec3 {
		hit, _ := index.Cast(mgl32.Vec3{x, y, 0.1}, mgl32.Vec3{0, 0, -1}, 1)
		a, b, c := level.Triangle(hit.Triangle)
		uv := a.LightUV.Vec2().Mul(1 - hit.U - hit.V).Add(b.LightUV.Vec2().Mul(hit.U)).Add(c.LightUV.Vec2().Mul(hit.V))
		texel := level.Lightmap.RGBAAt(int(uv[0]*float32(level.Lightmap.Rect.Dx())), int(uv[1]*float32(level.Lightmap.Rect.Dy())))
		return bake.Linear(mgl32.Vec3{float32(texel.R), float32(texel.G), float32(texel.B)}.Mul(1 / scene.LightmapOne))
	}
}

func wantLight(t *testing.T, where string, got, want mgl32.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 0.025) {
		t.Errorf("%s: light %v, want %v", where, got, want)
	}
}

func TestTheSunCastsAShadowOfTheRightLength(t *testing.T) {
	light := baked(scene.Lighting{ToSun: mgl32.Vec3{0, -1, 1}.Normalize(), Sun: mgl32.Vec3{1, 0.5, 0}}, testkit.NorthWall(0, 0, 5, 3, 0))
	lit := mgl32.Vec3{1, 0.5, 0}.Mul(math.Sqrt2 / 2)
	wantLight(t, "behind the wall", light(2.5, 2.5), mgl32.Vec3{})
	wantLight(t, "past the shadow's end", light(2.5, 3.5), lit)
	wantLight(t, "beside the shadow", light(-0.5, 2), lit)
}

func TestALampFadesAndKeepsItsColour(t *testing.T) {
	lamp := scene.Lamp{Position: mgl32.Vec3{-4, 2, 2}, Color: mgl32.Vec3{0, 0.4, 1}, Range: 8}
	light := baked(scene.Lighting{Lamps: []scene.Lamp{lamp}}, testkit.NorthWall(-10, 0, 10, 9, 0))
	if under := light(-4, 2); under.Z() < 0.75*0.75 || under.X() != 0 || mgl32.Abs(under.Y()/under.Z()-0.4) > 0.02 {
		t.Errorf("under the lamp: %v", under)
	}
	wantLight(t, "behind the wall", light(-4, -1), mgl32.Vec3{})
	if fade := []float32{light(5, 2).Z(), light(0, 2).Z(), light(-2, 2).Z(), light(-4, 2).Z()}; !slices.IsSorted(fade) || fade[0] > 0.02 {
		t.Errorf("toward the lamp: %v", fade)
	}
}

func TestAWallHidesHalfTheSkyAtItsFoot(t *testing.T) {
	sky := mgl32.Vec3{0.5, 0.5, 0.5}
	wantLight(t, "in the open", baked(scene.Lighting{Sky: sky})(0, 0), sky)
	light := baked(scene.Lighting{Sky: sky}, testkit.NorthWall(-100, 0, 100, 100, 0))
	wantLight(t, "at the wall", light(0, 0.01), sky.Mul(0.5))
}

func TestSunlightBouncesOffAWall(t *testing.T) {
	lighting := scene.Lighting{ToSun: mgl32.Vec3{0, 1, 0.1}.Normalize(), Sun: mgl32.Vec3{1, 1, 1}}
	if bare, walled := baked(lighting)(0, 1).X(), baked(lighting, testkit.NorthWall(-9, 0, 9, 9, 0))(0, 1).X(); walled < bare+0.3 {
		t.Errorf("the floor gets %v by itself and %v before a white wall", bare, walled)
	}
}
