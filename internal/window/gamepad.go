package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/scene/walk"
)

const (
	deadZone  = 0.2
	stickTurn = 3 // radians a second
)

// A gamepad is the first joystick that GLFW has a mapping for.
type gamepad struct {
	joystick  glfw.Joystick
	present   bool
	now, last glfw.GamepadState
}

func (g *gamepad) find() {
	*g = gamepad{}
	for j := glfw.Joystick1; j <= glfw.JoystickLast && !g.present; j++ {
		g.joystick, g.present = j, j.IsGamepad()
	}
}

// poll reports whether the gamepad is being touched. It sends no events.
func (g *gamepad) poll(focused bool) bool {
	g.last, g.now = g.now, glfw.GamepadState{}
	if g.present && focused {
		if state := g.joystick.GetGamepadState(); state != nil {
			g.now = *state
		}
	}
	return g.now.Buttons != g.last.Buttons || g.steering() != walk.Input{} || g.stick(glfw.AxisRightX) != mgl64.Vec2{}
}

// stick returns right and down, from zero at the edge of the dead zone to a length of 1.
func (g *gamepad) stick(across glfw.GamepadAxis) mgl64.Vec2 {
	tilt := mgl64.Vec2{float64(g.now.Axes[across]), float64(g.now.Axes[across+1])}
	if tilt.Len() <= deadZone {
		return mgl64.Vec2{}
	}
	return tilt.Normalize().Mul(min((tilt.Len()-deadZone)/(1-deadZone), 1))
}

func (g *gamepad) held(button glfw.GamepadButton) bool { return g.now.Buttons[button] == glfw.Press }

func (g *gamepad) pressed(button glfw.GamepadButton) bool {
	return g.held(button) && g.last.Buttons[button] != glfw.Press
}

func (g *gamepad) steering() walk.Input {
	left := g.stick(glfw.AxisLeftX)
	return walk.Input{
		Forward: -left.Y(), Right: left.X(), Up: balance(g.held(glfw.ButtonA), g.held(glfw.ButtonB)),
		Run: g.held(glfw.ButtonLeftBumper), Use: g.pressed(glfw.ButtonX),
	}
}

func (v *viewer) pollGamepad() {
	g := &v.input.gamepad
	if g.poll(v.focused) {
		v.wake()
	}
	if g.pressed(glfw.ButtonY) {
		v.toggleMode(walk.Flying)
	}
	if g.pressed(glfw.ButtonBack) {
		v.state.WholeMap = !v.state.WholeMap
	}
}
