package window

import (
	"cmp"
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

	gamepad     gamepad
	sensitivity mgl64.Vec2 // factors on turning right and down

	captured       bool
	settling       int
	cursor, motion mgl64.Vec2
	cursorKnown    bool
}

func (in *input) down(key glfw.Key) bool { return in.held[key] || in.tapped[key] }

func balance(positive, negative bool) (value float64) {
	if positive {
		value++
	}
	if negative {
		value--
	}
	return value
}

func (in *input) axis(positive, negative glfw.Key) float64 {
	return balance(in.down(positive), in.down(negative))
}

// take returns a frame's steering and its turn in radians, and starts the next frame.
func (in *input) take(elapsed time.Duration) (steering walk.Input, right, up float32) {
	pad := in.gamepad.steering()
	steering = walk.Input{
		Forward: cmp.Or(in.axis(glfw.KeyW, glfw.KeyS), pad.Forward), Right: cmp.Or(in.axis(glfw.KeyD, glfw.KeyA), pad.Right),
		Up:  cmp.Or(in.axis(glfw.KeySpace, glfw.KeyC), pad.Up),
		Run: in.down(glfw.KeyLeftShift) || in.down(glfw.KeyRightShift) || pad.Run, Use: in.tapped[glfw.KeyE] || pad.Use,
	}
	seconds, stick := min(elapsed.Seconds(), 0.25), in.gamepad.stick(glfw.AxisRightX)
	aimed := stick.Mul(stick.Len() * stickTurn * seconds) // A small tilt turns finely.
	if in.settling > 0 {
		in.settling--
	} else {
		aimed = aimed.Add(in.motion.Mul(mouseTurn))
	}
	arrows := mgl64.Vec2{in.axis(glfw.KeyRight, glfw.KeyLeft), in.axis(glfw.KeyDown, glfw.KeyUp)}
	turn := arrows.Mul(keyTurn * seconds).Add(mgl64.Diag2(in.sensitivity).Mul2x1(aimed))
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
	v.focused = w.GetAttrib(glfw.Focused) == glfw.True
	v.input.gamepad.find()
	glfw.SetJoystickCallback(func(glfw.Joystick, glfw.PeripheralEvent) { v.input.gamepad.find() })
	w.SetDropCallback(func(_ *glfw.Window, names []string) { v.openDropped(names[0]) })
	w.SetRefreshCallback(func(*glfw.Window) { v.wake() })
	w.SetIconifyCallback(func(_ *glfw.Window, iconified bool) {
		v.iconified = iconified
		v.wake()
	})
	w.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		v.wake()
		if v.focused, v.input.settling = focused, settlingPolls; !focused { // GLFW releases the keys itself.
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
