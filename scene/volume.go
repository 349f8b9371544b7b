package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
)

// A Volume is a convex space that acts on the walker.
type Volume struct {
	Kind VolumeKind
	Box  Box
	// Planes cut the box down: the dot product of each with (position, 1) is positive outside.
	Planes []mgl32.Vec4
	// Entry, if not zero, limits it to a walker whose middle comes in along this direction.
	Entry mgl32.Vec3

	To       camera.Pose // of a teleporter: the eye on arrival
	Velocity mgl32.Vec3  // of a jump pad, in m/s
}

// A VolumeKind is what a volume does.
type VolumeKind uint8

// The kinds.
const (
	Teleporter VolumeKind = iota
	JumpPad
	Liquid
	Ladder
)

// Meets reports whether a box, given by its centre and half its size, is in the volume.
// Beside an oblique edge it may be a little early.
func (v *Volume) Meets(centre, half mgl32.Vec3) bool {
	for _, p := range v.Planes {
		if p.Dot(centre.Vec4(1)) > mgl32.Abs(p[0])*half[0]+mgl32.Abs(p[1])*half[1]+mgl32.Abs(p[2])*half[2] {
			return false
		}
	}
	return v.Box.Overlaps(&Box{centre.Sub(half), centre.Add(half)})
}
