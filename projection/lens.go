// Package projection takes camera space (X right, Y down, Z into the screen, in
// metres) to OpenGL's clip space and to the screen.
package projection

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The lens that a zero field of Lens stands for.
const (
	DefaultFOVDegrees = 90
	DefaultNear       = 0.1
	DefaultFar        = 100
)

// A Lens is a perspective onto a canvas. Only Canvas must be set.
type Lens struct {
	Canvas      image.Point // width and height in pixels
	FOVDegrees  float32     // across the smaller side of the canvas
	PixelAspect float32     // a pixel's width over its height
	Near, Far   float32     // metres along the line of sight
}

// WithDefaults returns the lens with its zero fields filled in.
func (l Lens) WithDefaults() Lens {
	l.FOVDegrees = cmp.Or(l.FOVDegrees, DefaultFOVDegrees)
	l.PixelAspect = cmp.Or(l.PixelAspect, 1)
	l.Near = cmp.Or(l.Near, DefaultNear)
	l.Far = cmp.Or(l.Far, DefaultFar)
	return l
}

// Matrix returns the matrix from camera space to clip space. Clip w is the
// distance along the line of sight. Y is flipped here, and only here, to point up.
func (l Lens) Matrix(depth Depth) mgl32.Mat4 {
	l = l.WithDefaults()
	width, height := float64(l.Canvas.X), float64(l.Canvas.Y)
	focal := min(width, height) / math.Tan(float64(l.FOVDegrees)*math.Pi/360)
	return mgl32.Mat4FromRows(
		mgl32.Vec4{float32(focal / width / float64(l.PixelAspect)), 0, 0, 0},
		mgl32.Vec4{0, float32(-focal / height), 0, 0},
		depth.row(l.Near, l.Far),
		mgl32.Vec4{0, 0, 1, 0},
	)
}
