// Package glwindow opens a GLFW window with an OpenGL 4.1 core context, and turns
// the binding's ways of failing into plain errors.
package glwindow

import (
	"errors"
	"fmt"
	"image"
	"log"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// ErrNoDisplay means that there is no desktop to put a window on.
var ErrNoDisplay = errors.New("there is no display to open a window on")

// Open makes a hidden window of a size in screen points, with its context
// current. Call it on the main thread, and glfw.Terminate when done.
func Open(title string, size image.Point) (*glfw.Window, error) {
	// The binding logs a platform's errors, and does not return them.
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	cause := func() string {
		_, text, _ := strings.Cut(logged.String(), "PlatformError: ")
		text, _, _ = strings.Cut(text, "\n")
		return text
	}

	if err := glfw.Init(); err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	}
	if !initialized() {
		return nil, fmt.Errorf("%w (%s)", ErrNoDisplay, cause())
	}
	for hint, value := range map[glfw.Hint]int{
		glfw.ContextVersionMajor: 4, glfw.ContextVersionMinor: 1,
		glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.OpenGLForwardCompatible: glfw.True,
		glfw.DepthBits: 0, glfw.StencilBits: 0, // Frames are drawn elsewhere and copied in.
		glfw.ScaleToMonitor: glfw.True, glfw.Visible: glfw.False,
	} {
		glfw.WindowHint(hint, value)
	}
	window, err := glfw.CreateWindow(size.X, size.Y, title, nil, nil)
	if window == nil {
		glfw.Terminate()
		if err == nil {
			err = errors.New(cause())
		}
		return nil, fmt.Errorf("cannot open a window with OpenGL 4.1: %w", err)
	}
	window.MakeContextCurrent()
	return window, nil
}

// initialized finds out whether Init worked in the one way that the binding
// offers: any call panics if it did not.
func initialized() (ok bool) {
	defer func() { ok = recover() == nil }()
	glfw.DefaultWindowHints()
	return true
}
