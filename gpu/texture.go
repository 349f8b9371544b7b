package gpu

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/mapwalk/mapwalk/scene"
)

func bindTexture(unit, kind, texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(kind, texture)
}

func newTexture(kind uint32, minify, magnify, wrap int32) (texture uint32) {
	gl.GenTextures(1, &texture)
	gl.BindTexture(kind, texture)
	gl.TexParameteri(kind, gl.TEXTURE_MIN_FILTER, minify)
	gl.TexParameteri(kind, gl.TEXTURE_MAG_FILTER, magnify)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_S, wrap)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_T, wrap)
	return texture
}

func (r *Renderer) checkTextureSize(picture *image.RGBA) error {
	if picture == nil {
		return nil
	}
	if size := picture.Rect.Size(); min(size.X, size.Y) < 1 || max(size.X, size.Y) > r.driver.maxTexture {
		return fmt.Errorf("cannot use a texture of %dx%d pixels: this driver takes 1 to %d a side", size.X, size.Y, r.driver.maxTexture)
	}
	return nil
}

// uploadPicture makes a smooth texture that does not repeat, or none for nil.
func uploadPicture(picture *image.RGBA) uint32 {
	if picture == nil {
		return 0
	}
	texture := newTexture(gl.TEXTURE_2D, gl.LINEAR, gl.LINEAR, gl.CLAMP_TO_EDGE)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(picture.Stride/4))
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(picture.Rect.Dx()), int32(picture.Rect.Dy()), 0,
		gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	return texture
}

func (r *Renderer) uploadArray(layers scene.TextureArray) uint32 {
	const kind = gl.TEXTURE_2D_ARRAY
	minify, magnify := r.config.Filter.modes()
	texture := newTexture(kind, minify, magnify, gl.REPEAT)
	if r.config.Anisotropy > 1 {
		gl.TexParameterf(kind, gl.TEXTURE_MAX_ANISOTROPY, float32(r.config.Anisotropy))
	}
	width, height := int32(layers[0].Rect.Dx()), int32(layers[0].Rect.Dy())
	gl.TexImage3D(kind, 0, gl.RGBA8, width, height, int32(len(layers)), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	for i, layer := range layers {
		gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(layer.Stride/4))
		gl.TexSubImage3D(kind, 0, 0, 0, int32(i), width, height, 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(layer.Pix))
	}
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	if r.config.Filter != Point {
		gl.GenerateMipmap(kind)
	}
	return texture
}
