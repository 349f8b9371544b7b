package gpu

import (
	"encoding/binary"
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/mapwalk/mapwalk/internal/parallel"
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

func (r *Renderer) uploadArray(layers scene.TextureArray) (texture uint32, bytes int) {
	const kind = gl.TEXTURE_2D_ARRAY
	minify, magnify := r.config.Filter.modes()
	texture = newTexture(kind, minify, magnify, gl.REPEAT)
	if r.config.Anisotropy > 1 {
		gl.TexParameterf(kind, gl.TEXTURE_MAX_ANISOTROPY, float32(r.config.Anisotropy))
	}
	for level := int32(0); ; level++ {
		width, height := int32(layers[0].Rect.Dx()), int32(layers[0].Rect.Dy())
		gl.TexImage3D(kind, level, gl.RGBA8, width, height, int32(len(layers)), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
		for i, layer := range layers {
			gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(layer.Stride/4))
			gl.TexSubImage3D(kind, level, 0, 0, int32(i), width, height, 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(layer.Pix))
		}
		gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
		bytes += 4 * int(width) * int(height) * len(layers)
		if r.config.Filter == Point || width == 1 && height == 1 {
			return texture, bytes
		}
		smaller := make(scene.TextureArray, len(layers))
		parallel.For(len(layers), func(i int) { smaller[i] = halved(layers[i]) })
		layers = smaller
	}
}

// halved returns the next mip level. In software, glGenerateMipmap takes several times as long.
func halved(picture *image.NRGBA) *image.NRGBA {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	half := image.NewNRGBA(image.Rect(0, 0, max(width/2, 1), max(height/2, 1)))
	// spread gives each channel of a texel 16 bits, so that four texels add up at once.
	spread := func(row []byte, x int) uint64 {
		texel := uint64(binary.LittleEndian.Uint32(row[4*min(x, width-1):]))
		return (texel | texel<<24) & 0x00ff_00ff_00ff_00ff
	}
	for y := range half.Rect.Dy() {
		upper, lower := picture.Pix[2*y*picture.Stride:], picture.Pix[min(2*y+1, height-1)*picture.Stride:]
		for x := range half.Rect.Dx() {
			sum := spread(upper, 2*x) + spread(upper, 2*x+1) + spread(lower, 2*x) + spread(lower, 2*x+1)
			// Halves round up and down by turns, or each level would be brighter than the last.
			mean := (sum + uint64(1+(x+y)&1)*0x0001_0001_0001_0001) >> 2 & 0x00ff_00ff_00ff_00ff
			binary.LittleEndian.PutUint32(half.Pix[y*half.Stride+4*x:], uint32(mean|mean>>24))
		}
	}
	return half
}
