package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The compass points as azimuths: radians, clockwise from north.
const (
	North float32 = 0
	East  float32 = math.Pi / 2
	South float32 = math.Pi
	West  float32 = 3 * math.Pi / 2
)

const fullTurn = 2 * math.Pi

// MaxInclination is the steepest line of sight, in radians. It stops short of
// straight up, where a line of sight has no azimuth.
const MaxInclination float32 = math.Pi/2 - 1e-4

// WrapAzimuth brings an angle in radians into [0, 2π).
func WrapAzimuth(angle float32) float32 {
	turns := float64(angle) / fullTurn
	wrapped := float32((turns - math.Floor(turns)) * fullTurn)
	if wrapped >= fullTurn { // A tiny negative angle rounds up to 2π.
		return 0
	}
	return wrapped
}

// ClampInclination holds an angle in radians strictly inside ±π/2.
func ClampInclination(angle float32) float32 {
	return mgl32.Clamp(angle, -MaxInclination, MaxInclination)
}

// TurnBetween returns the shortest turn from one azimuth to another, in radians
// within ±π. Clockwise is positive.
func TurnBetween(from, to float32) float32 {
	return float32(math.Remainder(float64(to)-float64(from), fullTurn))
}

// Azimuth returns the bearing of a map-space direction, in [0, 2π).
func Azimuth(direction mgl32.Vec3) float32 {
	return WrapAzimuth(float32(math.Atan2(float64(direction.X()), float64(0-direction.Y()))))
}

// Inclination returns a map-space direction's angle above the horizon, in radians.
func Inclination(direction mgl32.Vec3) float32 {
	level := math.Hypot(float64(direction.X()), float64(direction.Y()))
	return float32(math.Atan2(float64(direction.Z()), level))
}

// CompassPoint names the nearest of the eight points to an azimuth: "N", "NE" and so on.
func CompassPoint(azimuth float32) string {
	points := [...]string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}
	return points[int(WrapAzimuth(azimuth)/(fullTurn/8)+0.5)%len(points)]
}

func sincos(angle float32) (sin, cos float32) {
	s, c := math.Sincos(float64(angle))
	return float32(s), float32(c)
}
