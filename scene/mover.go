package scene

import "github.com/go-gl/mathgl/mgl32"

// Gravity is in m/s². True gravity feels floaty on a screen.
const Gravity = 20

// A Mover is a piece of a level that slides. It is built at rest. Movers are
// numbered from 1, and a surface's is the builder's Mover when it was added.
type Mover struct {
	Kind     MoverKind
	Box      Box        // at rest; a lift is stood on at its top
	Travel   mgl32.Vec3 // from rest to its other end
	Switches []Box      // other places from which the walker can work it
}

// A MoverKind is what makes a mover go.
type MoverKind uint8

// The kinds.
const (
	Door     MoverKind = iota // opens when the walker comes near
	Lift                      // comes to the walker's height, and carries it to the further end
	Switched                  // changes ends when it is used
)

// Shifts is how far each mover is from rest, in order. Nil leaves all at rest.
type Shifts []mgl32.Vec3

// Of returns a mover's shift, which is zero for number 0.
func (s Shifts) Of(mover uint32) mgl32.Vec3 {
	if int(mover-1) >= len(s) || mover == 0 {
		return mgl32.Vec3{}
	}
	return s[mover-1]
}

// Sweep grows a box to hold all that it passes through on a mover.
func (m *Mesh) Sweep(box *Box, mover uint32) {
	if mover > 0 {
		box.Merge(new(box.Moved(m.Movers[mover-1].Travel)))
	}
}
