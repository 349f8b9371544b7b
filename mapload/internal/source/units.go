package source

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/scene"
)

// GameUnit is the metres in one unit of Doom or Quake.
const GameUnit = 1.0 / 32

// GameUnits is the frame of Doom and Quake: x east, y north, z up.
func GameUnits() scene.Units {
	return scene.Units{MapFromFile: mgl64.Diag3(mgl64.Vec3{GameUnit, -GameUnit, GameUnit}), AnglesFromEast: true}
}

// GameDirection takes a direction from the games' frame to map space.
func GameDirection(v mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{v[0], -v[1], v[2]} }

// GamePoint takes a point from the games' frame to map space.
func GamePoint(v mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{v[0] * GameUnit, -v[1] * GameUnit, v[2] * GameUnit}
}

// ImportOutline takes an outline from the games' frame, where it runs
// counter-clockwise seen from the front, to map space. That is a reflection, so
// the order is reversed too. An outline that runs clockwise needs only GamePoint.
func ImportOutline(outline []scene.Vertex) []scene.Vertex {
	for i := range outline {
		outline[i].Position = GamePoint(outline[i].Position)
	}
	slices.Reverse(outline)
	return outline
}

// GameBody returns a walker whose sizes are in game units. It is a hair slimmer,
// and steps a hair higher, so that what fits exactly in the game fits here.
func GameBody(radius, height, eye, step, jump, speed float64) scene.Body {
	const hair = 0.005 // metres
	return scene.Body{
		Radius: radius*GameUnit - hair, Height: height*GameUnit - 2*hair, EyeHeight: eye * GameUnit,
		Step: step*GameUnit + hair, Jump: jump * GameUnit, Speed: speed * GameUnit,
	}
}
