package gpu

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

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

// fitted halves a picture until the driver can take it.
func (d *driver) fitted(picture *image.NRGBA) *image.NRGBA {
	for max(picture.Rect.Dx(), picture.Rect.Dy()) > d.maxTexture {
		picture = halved(picture, &image.NRGBA{})
	}
	return picture
}

// uploadPicture makes a smooth texture that does not repeat, or none for nil.
func (r *Renderer) uploadPicture(whole *image.RGBA) uint32 {
	if whole == nil {
		return 0
	}
	picture := r.driver.fitted((*image.NRGBA)(whole))
	texture := newTexture(gl.TEXTURE_2D, gl.LINEAR, gl.LINEAR, gl.CLAMP_TO_EDGE)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(picture.Stride/4))
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(picture.Rect.Dx()), int32(picture.Rect.Dy()), 0,
		gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	return texture
}

func (r *Renderer) uploadArray(layers scene.TextureArray, scratch *[2]image.NRGBA) (texture uint32, bytes int) {
	const kind = gl.TEXTURE_2D_ARRAY
	minify, magnify := r.config.Filter.modes()
	texture = newTexture(kind, minify, magnify, gl.REPEAT)
	if r.config.Anisotropy > 1 {
		gl.TexParameterf(kind, gl.TEXTURE_MAX_ANISOTROPY, float32(r.config.Anisotropy))
	}
	layers = slices.Clone(layers)
	for i := range layers {
		layers[i] = r.driver.fitted(layers[i])
	}
	levels := 1
	if size := layers[0].Rect.Size(); r.config.Filter != Point {
		levels = bits.Len(uint(max(size.X, size.Y)))
	}
	for level := range levels {
		width, height := max(layers[0].Rect.Dx()>>level, 1), max(layers[0].Rect.Dy()>>level, 1)
		gl.TexImage3D(kind, int32(level), gl.RGBA8, int32(width), int32(height), int32(len(layers)), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
		bytes += 4 * width * height * len(layers)
	}
	for i, layer := range layers {
		for level := range levels {
			if level > 0 {
				layer = halved(layer, &scratch[level%2])
			}
			gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(layer.Stride/4))
			gl.TexSubImage3D(kind, int32(level), 0, 0, int32(i), int32(layer.Rect.Dx()), int32(layer.Rect.Dy()), 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(layer.Pix))
		}
	}
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	return texture, bytes
}

// halved makes half the next mip level, in the memory that it has. In software, glGenerateMipmap takes several times as long.
func halved(picture, half *image.NRGBA) *image.NRGBA {
	const channels, ones = 0x00ff_00ff_00ff_00ff, 0x0001_0001_0001_0001
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	half.Rect = image.Rect(0, 0, max(width/2, 1), max(height/2, 1))
	half.Stride = 4 * half.Rect.Dx()
	half.Pix = slices.Grow(half.Pix[:0], half.Stride*half.Rect.Dy())[:half.Stride*half.Rect.Dy()]
	// pair adds two texels side by side, with 16 bits to a channel: red, blue, green and alpha.
	pair := func(row []byte, x int) uint64 {
		if width == 1 {
			texel := uint64(binary.LittleEndian.Uint32(row))
			return (texel | texel<<24) & channels * 2
		}
		two := binary.LittleEndian.Uint64(row[8*x:])
		even, odd := two&channels, two>>8&channels
		return uint64(uint32(even)+uint32(even>>32)) | (odd+odd<<32)>>32<<32
	}
	for y := range half.Rect.Dy() {
		upper, lower, into := picture.Pix[2*y*picture.Stride:], picture.Pix[min(2*y+1, height-1)*picture.Stride:], half.Pix[y*half.Stride:]
		for x := range half.Rect.Dx() {
			// Halves round up and down by turns, or each level would be brighter than the last.
			mean := (pair(upper, x) + pair(lower, x) + uint64(1+(x+y)&1)*ones) >> 2 & channels
			binary.LittleEndian.PutUint32(into[4*x:], uint32(mean|mean>>24))
		}
	}
	return half
}
