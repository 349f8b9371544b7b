package gpu

import (
	"image"
	"image/color"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/shaders"
)

// A Quad is a flat rectangle over the frame.
type Quad struct {
	Screen image.Rectangle // pixels from the top-left corner
	Atlas  image.Rectangle // the texels that multiply its colour
	Color  color.NRGBA
	// Triangle is drawn if Screen is empty, with the texel at the corner of Atlas.
	Triangle [3]mgl32.Vec2
}

type overlayVertex struct {
	position, uv mgl32.Vec2
	color        color.NRGBA
}

// An Overlay draws quads from one atlas. Whoever made it releases it.
type Overlay struct {
	geometry geometry
	atlas    uint32
	vertices []overlayVertex
}

// NewOverlay uploads an atlas of shapes, such as letters.
func NewOverlay(atlas *image.Alpha) *Overlay {
	var v overlayVertex
	o := &Overlay{
		atlas: newTexture(gl.TEXTURE_2D, gl.NEAREST, gl.NEAREST, gl.CLAMP_TO_EDGE),
		geometry: newGeometry[overlayVertex](
			attribute{2, gl.FLOAT, false, unsafe.Offsetof(v.position)},
			attribute{2, gl.FLOAT, false, unsafe.Offsetof(v.uv)},
			attribute{4, gl.UNSIGNED_BYTE, true, unsafe.Offsetof(v.color)},
		),
	}
	swizzle(gl.ONE, gl.ONE, gl.ONE, gl.RED)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, int32(atlas.Stride), int32(atlas.Rect.Dy()), 0, gl.RED, gl.UNSIGNED_BYTE, gl.Ptr(atlas.Pix))
	return o
}

func swizzle(channels ...int32) {
	for i, from := range channels {
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_SWIZZLE_R+uint32(i), from)
	}
}

// SetPicture replaces the atlas with one in colour.
func (o *Overlay) SetPicture(picture *image.NRGBA) {
	bindTexture(unitPicture, gl.TEXTURE_2D, o.atlas)
	swizzle(gl.RED, gl.GREEN, gl.BLUE, gl.ALPHA)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(picture.Stride/4), int32(picture.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&picture.Pix[0]))
}

// Release frees the overlay's GPU memory; a second call does nothing.
func (o *Overlay) Release() {
	o.geometry.release()
	gl.DeleteTextures(1, &o.atlas)
	o.atlas = 0
}

// DrawOverlay blends quads over the last frame, in order and in one draw call.
func (r *Renderer) DrawOverlay(o *Overlay, quads []Quad) error {
	if len(quads) == 0 {
		return nil
	}
	program, err := r.programs.use(shaders.Variant{Program: shaders.Overlay})
	if err != nil {
		return err
	}
	o.vertices = o.vertices[:0]
	for _, q := range quads {
		if q.Screen.Empty() {
			for _, corner := range q.Triangle {
				o.vertices = append(o.vertices, overlayVertex{corner, cornerOf(q.Atlas, image.Point{}), q.Color})
			}
			continue
		}
		for _, corner := range [...]image.Point{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}} {
			o.vertices = append(o.vertices, overlayVertex{cornerOf(q.Screen, corner), cornerOf(q.Atlas, corner), q.Color})
		}
	}
	r.meter.enter(PassOverlay)
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.target.finished().id)
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.CULL_FACE)
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	gl.Uniform2f(gl.GetUniformLocation(program.id, gl.Str("canvas\x00")), float32(r.target.size.X), float32(r.target.size.Y))
	bindTexture(unitPicture, gl.TEXTURE_2D, o.atlas)
	gl.BindVertexArray(o.geometry.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, o.geometry.vertices)
	fill(gl.ARRAY_BUFFER, o.vertices, gl.STREAM_DRAW)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(len(o.vertices)))
	return nil
}

func cornerOf(r image.Rectangle, corner image.Point) mgl32.Vec2 {
	return mgl32.Vec2{float32(r.Min.X + corner.X*r.Dx()), float32(r.Min.Y + corner.Y*r.Dy())}
}
