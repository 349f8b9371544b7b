// Package camera turns a position and a heading into a line of sight and a view matrix.
//
// Map space is X east, Y south, Z up, in metres. It is left-handed, so mathgl's
// LookAt would mirror it. Camera space is X right, Y down, Z into the screen.
package camera

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// A Pose is where an eye is and where it looks. The zero value is at the
// origin, facing north.
type Pose struct {
	Eye         mgl64.Vec3 // map space; float64, so that motion is smooth kilometres out
	Azimuth     float32    // radians clockwise from north, in [0, 2π)
	Inclination float32    // radians above the horizon, strictly inside ±π/2
}

// Turned returns the pose after a turn to the right and upward, in radians.
func (p Pose) Turned(right, up float32) Pose {
	p.Azimuth = WrapAzimuth(p.Azimuth + right)
	p.Inclination = ClampInclination(p.Inclination + up)
	return p
}

// LineOfSight returns the unit vector along which the eye looks, in map space.
func (p Pose) LineOfSight() mgl32.Vec3 {
	d := Look(p.Azimuth, p.Inclination)
	return mgl32.Vec3{d.X(), -d.Z(), d.Y()}
}

// View returns M · X(−θ) · Z(φ) · T(−eye), which takes map space to camera space.
func (p Pose) View() mgl32.Mat4 { return p.ViewFrom(mgl32.Vec3{}) }

// ViewFrom returns the view matrix for points measured from origin. With an
// origin near the eye its numbers stay small, and so does their rounding.
func (p Pose) ViewFrom(origin mgl32.Vec3) mgl32.Mat4 {
	toEye := Narrow(p.Eye.Sub(Widen(origin)))
	return SwapAxes().Mul4(RotateX(-p.Inclination)).Mul4(RotateZ(p.Azimuth)).Mul4(Translate(toEye.Mul(-1)))
}

// Look returns the unit line of sight in a y-up frame whose +z is north and +x
// east. Yaw turns from +z toward +x and pitch lifts the line, both in radians.
func Look(yaw, pitch float32) mgl32.Vec3 {
	sinYaw, cosYaw := sincos(yaw)
	sinPitch, cosPitch := sincos(pitch)
	return mgl32.Vec3{cosPitch * sinYaw, sinPitch, cosPitch * cosYaw}
}

// Forward returns the horizontal unit vector along an azimuth, in map space.
func Forward(azimuth float32) mgl32.Vec3 {
	return Pose{Azimuth: azimuth}.LineOfSight()
}

// Right returns the horizontal unit vector to the right of an azimuth, in map
// space: facing north gives east.
func Right(azimuth float32) mgl32.Vec3 {
	sin, cos := sincos(azimuth)
	return mgl32.Vec3{cos, sin, 0}
}

// Widen converts a vector to float64.
func Widen(v mgl32.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
}

// Narrow rounds a vector to float32.
func Narrow(v mgl64.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])}
}
