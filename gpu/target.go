package gpu

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/mapwalk/mapwalk/projection"
)

// A framebuffer is a colour buffer, and perhaps a depth buffer.
type framebuffer struct {
	id      uint32
	buffers [2]uint32
	texture uint32 // the colour, if it is not in buffers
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

// matchWindow gives the bound framebuffer a window's byte order, which only a texture
// can be asked for. In software, presenting is then a plain copy and not a draw.
func (f *framebuffer) matchWindow(size image.Point) {
	gl.DeleteRenderbuffers(1, &f.buffers[0])
	f.buffers[0], f.texture = 0, newTexture(gl.TEXTURE_2D, gl.NEAREST, gl.NEAREST, gl.CLAMP_TO_EDGE)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, int32(size.X), int32(size.Y), 0, gl.BGRA, gl.UNSIGNED_BYTE, nil)
	f.attachColor()
}

// attachColor gives the bound framebuffer this one's colour.
func (f framebuffer) attachColor() {
	if f.texture != 0 {
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, f.texture, 0)
	} else {
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, f.buffers[0])
	}
}

func (f *framebuffer) release() {
	gl.DeleteTextures(1, &f.texture)
	gl.DeleteFramebuffers(1, &f.id)
	gl.DeleteRenderbuffers(int32(len(f.buffers)), &f.buffers[0])
	*f = framebuffer{}
}

// A target is where frames are drawn. A window's own buffer has no float depth.
// Its first row is the top one, as in a picture and in a window's memory.
type target struct {
	size     image.Point
	drawn    framebuffer
	resolved framebuffer // only with multisampling
}

// fit makes the target's buffers anew if the canvas has another size.
func (t *target) fit(size image.Point, config Config, d *driver) error {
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
	if config.Samples == 1 && d.software() {
		t.drawn.matchWindow(size)
	}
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
func (t *target) finished() framebuffer {
	if t.resolved.id != 0 {
		return t.resolved
	}
	return t.drawn
}

func (t *target) copy(from, to uint32) {
	width, height := int32(t.size.X), int32(t.size.Y)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, from)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, to)
	first, last := int32(0), height
	if to == 0 { // To OpenGL, a window's first row is the lowest.
		first, last = last, first
	}
	gl.BlitFramebuffer(0, 0, width, height, 0, first, width, last, gl.COLOR_BUFFER_BIT, gl.NEAREST)
}

func (t *target) release() {
	t.drawn.release()
	t.resolved.release()
	t.size = image.Point{}
}

// Present copies the last frame to the window's back buffer.
func (r *Renderer) Present() {
	r.meter.enter(PassPresent)
	r.target.copy(r.target.finished().id, 0)
}

// Finish returns when the GPU has done all that it was given.
func (r *Renderer) Finish() { gl.Finish() }

// Picture reads the last frame back. It also reports any OpenGL error since the last check.
func (r *Renderer) Picture() (*image.RGBA, error) {
	size := r.target.size
	picture := image.NewRGBA(image.Rectangle{Max: size})
	if len(picture.Pix) == 0 {
		return picture, checkErrors("drawing")
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, r.target.finished().id)
	gl.ReadPixels(0, 0, int32(size.X), int32(size.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	return picture, checkErrors("drawing")
}
