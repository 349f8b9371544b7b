package projection

import "github.com/go-gl/mathgl/mgl32"

// A Depth is a way of storing distance in the depth buffer.
type Depth uint8

const (
	// DepthAuto leaves the choice to the renderer: DepthReversed where the driver
	// has GL_ARB_clip_control, and DepthW elsewhere.
	DepthAuto Depth = iota
	// DepthReversed stores z/w as a float, from 1 at the near plane to 0 at the far
	// one. It is as precise as DepthW and keeps early depth rejection.
	DepthReversed
	// DepthW stores (w − near)/(far − near) in 24 bits, written by the fragment shader.
	DepthW
	// DepthOrdinary stores OpenGL's usual z/w in 24 bits. It is a thousand times
	// coarser at 90 m, and is the control against which the others are tested.
	DepthOrdinary
)

func (d Depth) String() string {
	return [...]string{"auto", "reversed", "w", "ordinary"}[d]
}

// row returns the projection's z row. DepthW needs z only for clipping, so it
// shares the ordinary one.
func (d Depth) row(near, far float32) mgl32.Vec4 {
	span := far - near
	if d == DepthReversed {
		return mgl32.Vec4{0, 0, -near / span, near * far / span}
	}
	return mgl32.Vec4{0, 0, (far + near) / span, -2 * far * near / span}
}
