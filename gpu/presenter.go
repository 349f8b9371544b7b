package gpu

import (
	"runtime"
	"sync"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// A Presenter shows a renderer's frames from a thread and a context of its own, while the
// next frame begins. A GPU works so unasked, but a software driver would leave cores idle.
type Presenter struct {
	renderer *Renderer
	frames   chan target
	showing  sync.WaitGroup
}

// InSoftware reports whether the current context draws without a GPU.
func InSoftware() bool { return gl.Init() == nil && queryDriver(true).software() }

// NewPresenter starts the thread. There, hold(true) must make the window's context current,
// which shares its objects with the renderer's, and hold(false) must let go of it.
func (r *Renderer) NewPresenter(hold func(bool), swap func()) *Presenter {
	p := &Presenter{renderer: r, frames: make(chan target, 1)}
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		hold(true)
		var source uint32 // Framebuffers are not shared, and this one goes with its context.
		gl.GenFramebuffers(1, &source)
		for frame := range p.frames {
			gl.BindFramebuffer(gl.FRAMEBUFFER, source)
			frame.finished().attachColor()
			frame.copy(source, 0)
			gl.Finish()
			r.lent.Done()
			swap()
			p.showing.Done()
		}
		hold(false)
		p.showing.Done()
	}()
	return p
}

// Present waits for the last frame to be drawn, and returns before it is shown.
func (p *Presenter) Present() {
	r := p.renderer
	r.meter.enter(PassPresent)
	gl.Finish()
	p.Wait()
	r.lent.Add(1)
	p.showing.Add(1)
	if p.frames <- r.target; r.meter != nil {
		r.lent.Wait()
	}
}

// Wait returns once the last frame is shown.
func (p *Presenter) Wait() { p.showing.Wait() }

// Close ends the thread. Call it before the renderer is released.
func (p *Presenter) Close() {
	p.showing.Add(1)
	close(p.frames)
	p.Wait()
}
