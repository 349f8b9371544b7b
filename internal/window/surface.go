package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/glwindow"
	"github.com/mapwalk/mapwalk/internal/stage"
)

// A surface is a window that shows a stage's frames.
type surface struct {
	*stage.Stage
	window *glfw.Window
	// presenter is nil on a GPU. In software it has the window's context, and the stage has a hidden window's.
	presenter *gpu.Presenter
}

// show opens a window on a map.
func show(request *stage.Request, vsync bool) (s surface, err error) {
	var backstage *glfw.Window
	s.Stage, err = request.Set(func() (_ func(), err error) {
		if s.window, err = glwindow.Open("Mapwalk", request.Frame.Lens.Canvas); err != nil {
			return nil, err
		}
		glfw.SwapInterval(map[bool]int{true: 1}[vsync])
		if gpu.InSoftware() {
			if backstage, _ = glfw.CreateWindow(1, 1, "", nil, s.window); backstage != nil { // It can be done without.
				backstage.MakeContextCurrent()
			}
		}
		return glfw.Terminate, nil
	})
	if err != nil {
		return s, err
	}
	if backstage != nil {
		s.presenter = s.Renderer.NewPresenter(s.hold, s.window.SwapBuffers)
	}
	s.window.SetTitle(s.Title() + " - Mapwalk")
	s.window.Show()
	return s, nil
}

func (s surface) hold(held bool) {
	if held {
		s.window.MakeContextCurrent()
	} else {
		glfw.DetachCurrentContext()
	}
}

// Present sends the frame just drawn to the window, and Swap shows it there.
func (s *surface) Present() {
	if s.presenter != nil {
		s.presenter.Present()
	} else {
		s.Renderer.Present()
	}
}

// Swap follows Present.
func (s *surface) Swap() {
	if s.presenter == nil {
		s.window.SwapBuffers()
	}
}

// settle returns once the last frame is on its way to the display, and no other thread is using the window.
func (s *surface) settle() {
	if s.presenter != nil {
		s.presenter.Wait()
	}
}

// Close closes the stage and the window.
func (s *surface) Close() {
	if s.presenter != nil {
		s.presenter.Close()
	}
	s.Stage.Close()
}
