package brush_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload/internal/brush"
)

// A regular prism or pyramid has a volume in closed form.
// Any linear map then multiplies that by its determinant.
func TestAnyBrushIsClosedAndHasItsVolume(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		sides, height := rapid.IntRange(3, 24).Draw(t, "sides"), rapid.Float64Range(4, 500).Draw(t, "height")
		const radius = 200
		half := math.Pi / float64(sides)
		planes := []brush.Plane{{Normal: mgl64.Vec3{0, 0, -1}}}
		volume := float64(sides) * radius * radius * math.Tan(half) * height
		cone := rapid.Bool().Draw(t, "cone") // Many planes then meet in one point.
		for i := range sides {
			sin, cos := math.Sincos(2 * half * float64(i))
			if planes = append(planes, brush.Plane{Normal: mgl64.Vec3{cos, sin}, Distance: radius}); cone {
				planes[i+1].Normal[2] = radius / height
			}
		}
		// On a cone the lid only touches.
		if planes = append(planes, brush.Plane{Normal: mgl64.Vec3{0, 0, 1}, Distance: height}); cone {
			volume /= 3
		}
		planes = append(planes, planes[rapid.IntRange(0, sides).Draw(t, "repeated")], brush.Plane{Normal: mgl64.Vec3{1, 1, 1}, Distance: 1e4})

		number := func(name string, reach float64) float64 { return rapid.Float64Range(-reach, reach).Draw(t, name) }
		linear := mgl64.Rotate3DX(number("roll", 4)).Mul3(mgl64.Rotate3DZ(number("yaw", 4))).
			Mul3(mgl64.Mat3{1.5 + number("stretch", 1), 0, 0, number("shear", 1), 1, 0, 0, number("lean", 1), 1})
		shift := mgl64.Vec3{number("x", 3e4), number("y", 3e4), number("z", 3e4)}
		for i, p := range planes {
			normal := linear.Inv().Transpose().Mul3x1(p.Normal)
			planes[i] = brush.Plane{Normal: normal.Normalize(), Distance: (p.Distance + normal.Dot(shift)) / normal.Len()}
		}

		var edges [][2]mgl64.Vec3
		got := 0.0
		brush.Faces(rapid.Permutation(planes).Draw(t, "order"), func(_ int, face brush.Winding) {
			for i, from := range face {
				to := face[(i+1)%len(face)]
				edges = append(edges, [2]mgl64.Vec3{from, to})
				got += face[0].Sub(shift).Dot(from.Sub(shift).Cross(to.Sub(shift))) / 6
			}
		})
		if want := volume * linear.Det(); math.Abs(got/want-1) > 1e-5 {
			t.Fatalf("the volume is %v, want %v", got, want)
		}
		for _, e := range edges {
			twins := 0
			for _, other := range edges {
				if e[0].Sub(other[1]).Len() < 0.1 && e[1].Sub(other[0]).Len() < 0.1 {
					twins++
				}
			}
			if twins != 1 && e[0].Sub(e[1]).Len() > 0.1 {
				t.Fatalf("the edge %v has %d twins", e, twins)
			}
		}
	})
}
