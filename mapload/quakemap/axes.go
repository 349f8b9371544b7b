package quakemap

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// standardAxes projects a texture along the axis that a face is nearest to facing;
// on a tie, z before x before y.
func standardAxes(normal mgl64.Vec3, u, v, degrees float64) [2]mgl64.Vec4 {
	const tie = 1e-9
	across, down := 0, 1
	if x, y, z := math.Abs(normal[0]), math.Abs(normal[1]), math.Abs(normal[2]); y > max(x, z)+tie {
		down = 2
	} else if x > z+tie {
		across, down = 1, 2
	}
	sin, cos := math.Sincos(mgl64.DegToRad(degrees))
	axes := [2]mgl64.Vec4{{3: u}, {3: v}}
	axes[0][across], axes[0][down], axes[1][across], axes[1][down] = cos, sin, sin, -cos
	return axes
}

// scaled stretches a texture. A scale of zero means one.
func scaled(axes [2]mgl64.Vec4, across, down float64) [2]mgl64.Vec4 {
	for i, scale := range [...]float64{across, down} {
		axes[i] = axes[i].Vec3().Mul(1 / cmp.Or(scale, 1)).Vec4(axes[i].W())
	}
	return axes
}

// primitiveAxes applies a brushDef's matrix to the face's own level and downhill directions.
func primitiveAxes(normal mgl64.Vec3, rows [2]mgl64.Vec3) (axes [2]mgl64.Vec4) {
	for i, value := range normal {
		if math.Abs(value) < 1e-6 {
			normal[i] = 0
		}
	}
	sinTurn, cosTurn := math.Sincos(math.Atan2(normal[1], normal[0]))
	sinTilt, cosTilt := math.Sincos(math.Atan2(normal[2], normal.Vec2().Len()))
	level, downhill := mgl64.Vec3{-sinTurn, cosTurn, 0}, mgl64.Vec3{sinTilt * cosTurn, sinTilt * sinTurn, -cosTilt}
	for i, row := range rows {
		axes[i] = level.Mul(row[0]).Add(downhill.Mul(row[1])).Vec4(row[2])
	}
	return axes
}
