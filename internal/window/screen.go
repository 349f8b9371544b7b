package window

import (
	"errors"
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/mapwalk/mapwalk/internal/stage"
)

// A Screen is a window that only shows frames, with no vsync, for a benchmark.
type Screen struct {
	surface
	stopped error
}

// OpenScreen opens a map in a window of fixed size.
func OpenScreen(request *stage.Request) (*stage.Stage, *Screen, error) {
	s, err := show(request, false)
	if err != nil {
		return nil, nil, err
	}
	window := s.window
	window.SetAttrib(glfw.Resizable, glfw.False)
	glfw.PollEvents() // The window manager may have chosen another size.
	s.Frame.Lens.Canvas = image.Pt(window.GetFramebufferSize())

	screen := &Screen{surface: s}
	window.SetIconifyCallback(func(*glfw.Window, bool) {
		screen.stopped = errors.New("the window was minimised, which spoils the run")
	})
	window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, _ glfw.Action, mods glfw.ModifierKey) {
		if quits(key, scancode, mods) {
			window.SetShouldClose(true)
		}
	})
	return s.Stage, screen, nil
}

// Poll handles events, and fails if the run cannot go on.
func (s *Screen) Poll() error {
	if glfw.PollEvents(); s.window.ShouldClose() {
		return errors.New("the window was closed before the run ended")
	}
	return s.stopped
}
