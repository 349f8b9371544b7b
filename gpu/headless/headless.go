// Package headless makes an OpenGL 4.1 context with no window on screen: through
// EGL on Linux, which needs no display, and through a hidden window elsewhere.
package headless

import "runtime"

// A Context is current on the thread that opened it.
type Context struct {
	close func()
}

// Open makes a context current, and locks the calling goroutine to its thread
// until Close. On macOS that must be the main thread.
func Open() (*Context, error) {
	runtime.LockOSThread()
	closeContext, err := open()
	if err != nil {
		runtime.UnlockOSThread()
		return nil, err
	}
	return &Context{closeContext}, nil
}

// Close destroys the context and all that was made in it.
func (c *Context) Close() {
	c.close()
	runtime.UnlockOSThread()
}
