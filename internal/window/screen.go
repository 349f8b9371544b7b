package window

import (
	"errors"
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/mapwalk/mapwalk/internal/glwindow"
	"github.com/mapwalk/mapwalk/internal/stage"
)

// show opens a window on a map.
func show(request *stage.Request, vsync bool) (s *stage.Stage, window *glfw.Window, err error) {
	s, err = request.Set(func() (func(), error) {
		var err error
		window, err = glwindow.Open("Mapwalk", request.Frame.Lens.Canvas)
		return glfw.Terminate, err
	})
	if err != nil {
		return nil, nil, err
	}
	if vsync {
		glfw.SwapInterval(1)
	} else {
		glfw.SwapInterval(0)
	}
	window.SetTitle(s.Title() + " - Mapwalk")
	window.Show()
	return s, window, nil
}

// A Screen is a window that only shows frames, with no vsync, for a benchmark.
type Screen struct {
	window  *glfw.Window
	stopped error
}

// OpenScreen opens a map in a window of fixed size.
func OpenScreen(request *stage.Request) (*stage.Stage, *Screen, error) {
	s, window, err := show(request, false)
	if err != nil {
		return nil, nil, err
	}
	window.SetAttrib(glfw.Resizable, glfw.False)
	glfw.PollEvents() // The window manager may have chosen another size.
	s.Frame.Lens.Canvas = image.Pt(window.GetFramebufferSize())

	screen := &Screen{window: window}
	window.SetIconifyCallback(func(*glfw.Window, bool) {
		screen.stopped = errors.New("the window was minimised, which spoils the run")
	})
	window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, _ glfw.Action, mods glfw.ModifierKey) {
		if quits(key, scancode, mods) {
			window.SetShouldClose(true)
		}
	})
	return s, screen, nil
}

// Poll handles events, and fails if the run cannot go on.
func (s *Screen) Poll() error {
	if glfw.PollEvents(); s.window.ShouldClose() {
		return errors.New("the window was closed before the run ended")
	}
	return s.stopped
}

// Swap shows the frame that was presented.
func (s *Screen) Swap() { s.window.SwapBuffers() }
