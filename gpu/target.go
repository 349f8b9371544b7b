package gpu

import (
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/mapwalk/mapwalk/projection"
)

// A framebuffer is a colour buffer, and perhaps a depth buffer.
type framebuffer struct {
	id      uint32
	buffers [2]uint32
}

func newFramebuffer(size image.Point, samples int, formats ...uint32) (f framebuffer) {
	if samples == 1 {
		samples = 0 // To OpenGL, 1 asks for the fewest samples that are still multisampling.
	}
	gl.GenFramebuffers(1, &f.id)
	gl.BindFramebuffer(gl.FRAMEBUFFER, f.id)
	gl.GenRenderbuffers(int32(len(formats)), &f.buffers[0])
	for i, format := range formats {
		gl.BindRenderbuffer(gl.RENDERBUFFER, f.buffers[i])
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, int32(samples), format, int32(size.X), int32(size.Y))
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, [...]uint32{gl.COLOR_ATTACHMENT0, gl.DEPTH_ATTACHMENT}[i], gl.RENDERBUFFER, f.buffers[i])
	}
	return f
}

func (f *framebuffer) release() {
	gl.DeleteFramebuffers(1, &f.id)
	gl.DeleteRenderbuffers(int32(len(f.buffers)), &f.buffers[0])
	*f = framebuffer{}
}

// A target is where frames are drawn. A window's own buffer has no float depth.
type target struct {
	size     image.Point
	drawn    framebuffer
	resolved framebuffer // only with multisampling
}

// fit makes the target's buffers anew if the canvas has another size.
func (t *target) fit(size image.Point, config Config, limit int) error {
	if size.X < 1 || size.Y < 1 || size.X > limit || size.Y > limit {
		return fmt.Errorf("cannot draw %dx%d pixels: this driver takes 1 to %d a side", size.X, size.Y, limit)
	}
	if size == t.size {
		return nil
	}
	t.release()
	depth := uint32(gl.DEPTH_COMPONENT24)
	if config.Depth == projection.DepthReversed {
		depth = gl.DEPTH_COMPONENT32F
	}
	if config.Samples > 1 {
		t.resolved = newFramebuffer(size, 1, gl.RGBA8)
	}
	t.drawn = newFramebuffer(size, config.Samples, gl.RGBA8, depth)
	if err := checkErrors("making the framebuffer"); err != nil {
		return err
	}
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		return fmt.Errorf("the driver refuses %dx%d pixels of %d samples (status 0x%04X)", size.X, size.Y, config.Samples, status)
	}
	t.size = size
	return nil
}

// finished returns the framebuffer that holds a frame once it is resolved.
func (t *target) finished() uint32 {
	if t.resolved.id != 0 {
		return t.resolved.id
	}
	return t.drawn.id
}

func (t *target) copy(from, to uint32) {
	width, height := int32(t.size.X), int32(t.size.Y)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, from)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, to)
	gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
}

func (t *target) release() {
	t.drawn.release()
	t.resolved.release()
	t.size = image.Point{}
}

// Present copies the last frame to the window's back buffer.
func (r *Renderer) Present() {
	r.meter.enter(PassPresent)
	r.target.copy(r.target.finished(), 0)
}

// Finish returns when the GPU has done all that it was given.
func (r *Renderer) Finish() { gl.Finish() }

// Picture reads the last frame back. It also reports any OpenGL error since the last check.
func (r *Renderer) Picture() (*image.RGBA, error) {
	size := r.target.size
	picture := image.NewRGBA(image.Rectangle{Max: size})
	if len(picture.Pix) == 0 {
		return picture, nil
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, r.target.finished())
	gl.ReadPixels(0, 0, int32(size.X), int32(size.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	rows, spare := slices.Collect(slices.Chunk(picture.Pix, picture.Stride)), make([]byte, picture.Stride)
	for y, top := range rows[:size.Y/2] { // OpenGL's first row is the lowest.
		bottom := rows[size.Y-1-y]
		copy(spare, top)
		copy(top, bottom)
		copy(bottom, spare)
	}
	return picture, checkErrors("drawing")
}
