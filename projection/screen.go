package projection

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A ScreenVector is a place on the canvas and how far off it is.
type ScreenVector struct {
	image.Point         // whole pixels from the top-left corner, Y down
	W           float32 // metres along the line of sight
}

// Project returns where a camera-space point falls, rounded to the nearest whole
// pixel; that may be off the canvas. It reports false for a point that is not
// in front of the eye.
func (l Lens) Project(point mgl32.Vec3) (ScreenVector, bool) {
	if point.Z() <= 0 {
		return ScreenVector{}, false
	}
	p := DivideByW(l.Matrix(DepthOrdinary).Mul4x1(point.Vec4(1)))
	x := float64(l.Canvas.X) * float64(1+p.X()) / 2
	y := float64(l.Canvas.Y) * float64(1-p.Y()) / 2
	return ScreenVector{image.Pt(int(math.Round(x)), int(math.Round(y))), p.W()}, true
}

// Unproject returns the camera-space point that a screen vector stands for.
func (l Lens) Unproject(s ScreenVector) mgl32.Vec3 {
	x := 2*float32(s.X)/float32(l.Canvas.X) - 1
	y := 1 - 2*float32(s.Y)/float32(l.Canvas.Y)
	clip, m := MultiplyByW(mgl32.Vec4{x, y, 0, s.W}), l.Matrix(DepthOrdinary)
	return mgl32.Vec3{clip.X() / m.At(0, 0), clip.Y() / m.At(1, 1), s.W}
}

// DivideByW divides x, y and z by w, and keeps w.
func DivideByW(v mgl32.Vec4) mgl32.Vec4 {
	return mgl32.Vec4{v[0] / v[3], v[1] / v[3], v[2] / v[3], v[3]}
}

// MultiplyByW undoes DivideByW.
func MultiplyByW(v mgl32.Vec4) mgl32.Vec4 {
	return v.Vec3().Mul(v.W()).Vec4(v.W())
}
