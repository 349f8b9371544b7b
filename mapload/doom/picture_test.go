package doom_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/scene"
)

// facingNorth is 64 units from the line between the rooms. There, a pixel is one
// unit: pixel (x, y) shows that x, at a height of 128 − y.
var facingNorth = scene.FilePose{64, 64, 64, 0, 0}

func shoot(t *testing.T, r testkit.Rig, level []lump, pose scene.FilePose, change func(*gpu.Frame)) *image.RGBA {
	m, frame := load(t, level), testkit.Frame(128, 128)
	if frame.Pose = m.Units.PoseToMap(pose); change != nil {
		change(&frame)
	}
	return r.Shoot(r.Hold(m.Level), frame)
}

func TestPeggingAndOffsets(t *testing.T) {
	const upperUnpegged, lowerUnpegged = 8, 16
	r := testkit.NewRig(t, gpu.Config{Filter: gpu.Point})
	for name, test := range map[string]struct {
		change func(*plan)
		z, top int // the texel under height z is as many rows down as z is below top
	}{
		"solid hangs from the ceiling":         {func(p *plan) { p.solid, p.middle = true, "ROWS" }, 110, 128},
		"solid, unpegged, stands on the floor": {func(p *plan) { p.solid, p.middle, p.flags = true, "ROWS", lowerUnpegged }, 10, 100},
		"upper stands on the opening":          {func(*plan) {}, 100, 80 + 100},
		"upper, unpegged, hangs":               {func(p *plan) { p.flags = upperUnpegged }, 100, 128},
		"lower hangs from the step":            {func(*plan) {}, 20, 32},
		"lower, unpegged, hangs from above":    {func(p *plan) { p.flags = lowerUnpegged }, 30, 128},
		"an offset raises the texture":         {func(p *plan) { p.yOffset = 7 }, 20, 32 + 7},
		"middle hangs in the opening":          {func(p *plan) { p.middle = "GRATE" }, 70, 80},
		"middle, unpegged, stands in it":       {func(p *plan) { p.middle, p.flags = "GRATE", lowerUnpegged }, 40, 32 + 20},
		"an offset moves the middle":           {func(p *plan) { p.middle, p.yOffset = "GRATE", -25 }, 45, 80 - 25},
	} {
		for _, format := range []string{"Doom", "Hexen", "UDMF"} {
			p := newPlan()
			test.change(&p)
			if got, want := shoot(t, r, p.level(format), facingNorth, nil).RGBAAt(66, 128-test.z), shade(test.top-test.z); got != want {
				t.Errorf("%s, in %s: row %d, want %d", name, format, got.R, want.R)
			}
		}
	}
}

func TestAMiddleIsSeeThroughAndDrawnOnce(t *testing.T) {
	r, p := testkit.NewRig(t, gpu.Config{Filter: gpu.Point}), newPlan()
	bare := shoot(t, r, p.level("Doom"), facingNorth, nil)
	p.middle = "GRATE"
	picture := shoot(t, r, p.level("Doom"), facingNorth, nil)
	testkit.WantPixel(t, picture, 74, 58, bare.RGBAAt(74, 58)) // a hole
	testkit.WantPixel(t, picture, 66, 75, bare.RGBAAt(66, 75)) // below its 20 rows
}

func TestHandedness(t *testing.T) {
	r, p := testkit.NewRig(t, gpu.Config{Filter: gpu.Point}), newPlan()
	p.solid, p.middle, p.xOffset, p.near.floor = true, "COLUMNS", 5, "ROWS"
	p.things = append(p.things, [4]int{32, 120, 0, 2035})
	wall := shoot(t, r, p.level("Doom"), facingNorth, nil)
	testkit.WantPixel(t, wall, 10, 20, shade(15))
	// The barrel is 56 units ahead and 32 to the left, so its middle is at pixel 64 − 32·64/56.
	testkit.WantPixel(t, wall, 27-5, 120, shade(spriteIndex))
	testkit.WantPixel(t, wall, 27+5, 120, shade(spriteIndex+1))
	fromEast := shoot(t, r, p.level("Doom"), scene.FilePose{96, 120, 20, 270, 0}, nil)
	testkit.WantPixel(t, fromEast, 64-5, 64, shade(spriteIndex))
	testkit.WantPixel(t, shoot(t, r, p.level("Doom"), facingNorth, func(f *gpu.Frame) { f.NoThings = true }), 32, 120, shade(37))

	// From above, north is up. The flat shares a wall's name, and numbers its 8×8 blocks in rows.
	floor := shoot(t, r, p.level("Doom"), scene.FilePose{64, 64, 64, 0, -90}, nil)
	testkit.WantPixel(t, floor, 64+20, 64+12, shade(2+8*1))
}

func TestUDMFOffsetsAndScalesOfOnePart(t *testing.T) {
	r := testkit.NewRig(t, gpu.Config{Filter: gpu.Point})
	picture := shoot(t, r, newPlan().edited("sector=0;", "sector=0; offsety_bottom=4; scaley_bottom=3;"), facingNorth, nil)
	testkit.WantPixel(t, picture, 66, 128-20, shade(3*12+1+4))
	testkit.WantPixel(t, picture, 66, 128-100, shade(80))
}

func TestATallPatch(t *testing.T) {
	r, p := testkit.NewRig(t, gpu.Config{Filter: gpu.Point}), newPlan()
	p.solid, p.middle, p.yOffset = true, "TALL", 200
	testkit.WantPixel(t, shoot(t, r, p.level("Doom"), facingNorth, nil), 66, 80, shade(280/2))
}

func TestAPNGPatchAndAFlatThatAPWADReplaces(t *testing.T) {
	p := newPlan()
	p.solid, p.middle = true, "COLUMNS"
	level := append(p.level("Doom"), graphics()...)
	level = append(level, lump{"P_START", nil}, lump{"COLUMNS", testkit.PNG(t, 2, testkit.Red, testkit.Green)}, lump{"P_END", nil},
		lump{"F_START", nil}, lump{"FLAT", testkit.PNG(t, 1, testkit.Blue)}, lump{"F_END", nil})
	m, r, frame := testkit.Must(open(wadOf("IWAD", level...)))(t), testkit.NewRig(t, gpu.Config{Filter: gpu.Point}), testkit.Frame(128, 256)
	frame.Pose = m.Units.PoseToMap(facingNorth)
	picture := r.Shoot(r.Hold(m.Level), frame)
	testkit.WantPixel(t, picture, 65, 64, testkit.Green)
	testkit.WantPixel(t, picture, 64, 250, testkit.Blue)
}

func TestTheSkyRule(t *testing.T) {
	r, p := testkit.NewRig(t, gpu.Config{Filter: gpu.Point}), newPlan()
	p.near.ceiling = "F_SKY1"
	testkit.WantPixel(t, shoot(t, r, p.level("Doom"), facingNorth, nil), 66, 28, shade(80))
	p.far.ceiling = "F_SKY1"
	picture := shoot(t, r, p.level("Doom"), facingNorth, nil)
	testkit.WantPixel(t, picture, 66, 28, shade(skyIndex)) // no upper wall between two skies
	testkit.WantPixel(t, picture, 66, 108, shade(12))      // but still the lower
}

func TestLightFadesWithDistanceAsInTheGame(t *testing.T) {
	r, p := testkit.NewRig(t, gpu.Config{Filter: gpu.Point}), newPlan()
	p.solid, p.middle, p.near.light = true, "COLUMNS", 128
	for _, distance := range []float64{20, 64, 120} {
		// A wall that runs east and west is one step of 16 darker than its sector.
		darkness := (15-(128/16-1))*4 - min(1280/distance, 23.5)
		got := shoot(t, r, p.level("Doom"), scene.FilePose{64, 128 - distance, 64, 0, 0}, nil).RGBAAt(64, 64)
		testkit.WantPixel(t, &image.RGBA{Pix: []byte{0, 0, got.B, 255}, Rect: image.Rect(0, 0, 1, 1)}, 0, 0, color.RGBA{B: uint8(128 * (1 - darkness/32)), A: 255})
	}
}

func TestAFlatIsAnimatedFromItsOwnFrame(t *testing.T) {
	r, p := testkit.NewRig(t, gpu.Config{Filter: gpu.Point}), newPlan()
	p.near.floor = "NUKAGE2"
	for tics, want := range map[float64]int{0: 2, 7: 2, 9: 3, 17: 1, 25: 2} {
		picture := shoot(t, r, p.level("Doom"), scene.FilePose{64, 64, 41, 0, -80}, func(f *gpu.Frame) { f.Seconds = tics / 35 })
		if got := picture.RGBAAt(64, 64); got != shade(want) {
			t.Errorf("after %v tics it shows frame %d, want %d", tics, got.R, want)
		}
	}
}
