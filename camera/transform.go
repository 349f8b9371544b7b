package camera

import "github.com/go-gl/mathgl/mgl32"

// Translate returns T, which moves points by offset.
func Translate(offset mgl32.Vec3) mgl32.Mat4 {
	return mgl32.Translate3D(offset.Elem())
}

// RotateX returns X, which turns +Z toward +Y by angle radians. Like RotateY and
// RotateZ, it turns the opposite way to mathgl's rotation of the same name.
func RotateX(angle float32) mgl32.Mat4 { return mgl32.HomogRotate3DX(-angle) }

// RotateY returns Y, which turns +X toward +Z by angle radians.
func RotateY(angle float32) mgl32.Mat4 { return mgl32.HomogRotate3DY(-angle) }

// RotateZ returns Z, which turns +Y toward +X by angle radians:
// counter-clockwise, on a map seen from above.
func RotateZ(angle float32) mgl32.Mat4 { return mgl32.HomogRotate3DZ(-angle) }

// SwapAxes returns M, which takes the axes of a viewer who faces north to camera
// space: (x, y, z) becomes (x, −z, −y). It is a reflection.
func SwapAxes() mgl32.Mat4 {
	return mgl32.Mat4FromRows(
		mgl32.Vec4{1, 0, 0, 0},
		mgl32.Vec4{0, 0, -1, 0},
		mgl32.Vec4{0, -1, 0, 0},
		mgl32.Vec4{0, 0, 0, 1},
	)
}
