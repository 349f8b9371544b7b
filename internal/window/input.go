package window

import (
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/scene/walk"
)

const (
	mouseTurn = 0.0022 // radians for a count of the mouse
	keyTurn   = 2      // radians a second
	// settlingPolls is how long the mouse is ignored after it is captured: the
	// warp to the window's centre arrives as motion.
	settlingPolls = 3
)

// input is the state of the keys and the mouse.
type input struct {
	held   [glfw.KeyLast + 1]bool
	tapped [glfw.KeyLast + 1]bool // pressed since the last frame, though perhaps released too

	captured       bool
	settling       int
	cursor, motion mgl64.Vec2
	cursorKnown    bool
}

func (in *input) down(key glfw.Key) bool { return in.held[key] || in.tapped[key] }

func (in *input) axis(positive, negative glfw.Key) (value float64) {
	if in.down(positive) {
		value++
	}
	if in.down(negative) {
		value--
	}
	return value
}

// take returns a frame's steering and its turn in radians, and starts the next frame.
func (in *input) take(elapsed time.Duration) (steering walk.Input, right, up float32) {
	steering = walk.Input{
		Forward: in.axis(glfw.KeyW, glfw.KeyS), Right: in.axis(glfw.KeyD, glfw.KeyA), Up: in.axis(glfw.KeySpace, glfw.KeyC),
		Run: in.down(glfw.KeyLeftShift) || in.down(glfw.KeyRightShift),
	}
	arrows := mgl64.Vec2{in.axis(glfw.KeyRight, glfw.KeyLeft), in.axis(glfw.KeyDown, glfw.KeyUp)}
	turn := arrows.Mul(keyTurn * min(elapsed.Seconds(), 0.25))
	if in.settling > 0 {
		in.settling--
	} else {
		turn = turn.Add(in.motion.Mul(mouseTurn))
	}
	in.motion = mgl64.Vec2{}
	clear(in.tapped[:])
	return steering, float32(turn.X()), float32(-turn.Y())
}

func (v *viewer) captureMouse(captured bool) {
	v.input.captured, v.input.settling, v.input.cursorKnown = captured, settlingPolls, false
	if !captured {
		v.window.SetInputMode(glfw.CursorMode, glfw.CursorNormal)
		return
	}
	v.window.SetInputMode(glfw.CursorMode, glfw.CursorDisabled)
	if glfw.RawMouseMotionSupported() {
		v.window.SetInputMode(glfw.RawMouseMotion, glfw.True)
	}
	v.wake()
}

// listen follows the window's events. Asking for its state each frame would allocate.
func (v *viewer) listen() {
	w := v.window
	v.state.Size = image.Pt(w.GetFramebufferSize())
	v.state.Scale, _ = w.GetContentScale()
	w.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) {
		v.state.Size, v.input.settling = image.Pt(width, height), settlingPolls
		v.wake()
	})
	w.SetContentScaleCallback(func(_ *glfw.Window, scale, _ float32) {
		v.state.Scale = scale
		v.wake()
	})
	w.SetRefreshCallback(func(*glfw.Window) { v.wake() })
	w.SetIconifyCallback(func(*glfw.Window, bool) { v.wake() })
	w.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if v.input.settling = settlingPolls; !focused { // GLFW releases the keys itself.
			v.captureMouse(false)
		}
	})
	w.SetMouseButtonCallback(func(_ *glfw.Window, _ glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		if action == glfw.Press && !v.input.captured {
			v.captureMouse(true)
		}
	})
	w.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		in, cursor := &v.input, mgl64.Vec2{x, y}
		if in.captured && in.cursorKnown {
			in.motion = in.motion.Add(cursor.Sub(in.cursor))
			v.wake()
		}
		in.cursor, in.cursorKnown = cursor, true
	})
	w.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		if key == glfw.KeyUnknown || action == glfw.Repeat {
			return
		}
		v.wake()
		pressed := action == glfw.Press && !v.command(key, scancode, mods)
		v.input.held[key] = pressed
		v.input.tapped[key] = v.input.tapped[key] || pressed
	})
}
