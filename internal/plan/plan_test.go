package plan_test

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/internal/plan"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/scene"
)

func TestAPlanShowsTheWalkersStoreyWithNorthUp(t *testing.T) {
	ceiling := testkit.Floor(0, 0, 4, 10, 3.8)
	slices.Reverse(ceiling)
	level := testkit.Level(scene.Material{}, testkit.Floor(0, 0, 10, 6, 0), ceiling, testkit.Floor(0, 0, 4, 10, 4), testkit.NorthWall(5, 0, 10, 3, 2.05))
	p := plan.New(level)
	for feet, want := range map[float32][3]bool{0: {true, true, false}, 4: {true, false, true}} {
		p.Draw(plan.Sheet{PerMetre: 10, Size: image.Pt(100, 100), Feet: feet})
		for i, at := range []image.Point{{20, 40}, {70, 40}, {20, 80}} {
			if got := p.Picture.NRGBAAt(at.X, at.Y); (got == plan.Storey) != want[i] {
				t.Errorf("with the feet at %v, pixel %v is %v", feet, at, got)
			}
		}
		if isWall := p.Picture.NRGBAAt(70, 20) == plan.Wall; isWall != (feet == 0) || p.Picture.NRGBAAt(70, 80) != plan.Paper {
			t.Errorf("with the feet at %v, the wall shows: %v", feet, isWall)
		}
	}
	sheet := plan.Fit(level.Bounds, image.Pt(300, 106), 0)
	if corner := sheet.Pixel(mgl32.Vec3{10, 10, 0}); corner.Sub(mgl32.Vec2{103, 103}).Len() > 0.1 {
		t.Errorf("the south-east corner is at %v", corner)
	}
}
