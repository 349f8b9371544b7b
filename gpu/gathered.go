package gpu

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/scene"
)

// mostGatheredBytes bounds one picture. In colour it takes four times its own room.
const mostGatheredBytes = 20 << 20

// A gathered picture is laid out for shaders/gathered.glsl: each entry is a texel and its three
// neighbours, in a word if it is grey and in four if not. Only llvmpipe gains by that.
type gathered struct {
	buffer, texture uint32
	grey            bool
	bytes           int
}

func isGrey(picture *image.NRGBA) bool {
	for y := range picture.Rect.Dy() {
		for texel := range slices.Chunk(picture.Pix[y*picture.Stride:][:4*picture.Rect.Dx()], 4) {
			if texel[0] != texel[1] || texel[0] != texel[2] {
				return false
			}
		}
	}
	return true
}

// gather fills entries from a picture, whose edges meet or else are doubled.
func gather(entries []uint32, picture *image.NRGBA, grey, repeats bool) {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	after := func(i, count int) int {
		if i+1 < count {
			return i + 1
		}
		return i * flag(!repeats)
	}
	parallel.Chunks(height, 128, func(first, end int) {
		for y := first; y < end; y++ {
			upper, lower := picture.Pix[y*picture.Stride:], picture.Pix[after(y, height)*picture.Stride:]
			for x := range width {
				left, right, entry := 4*x, 4*after(x, width), y*width+x
				if word := binary.LittleEndian.Uint32; grey {
					entries[entry] = word([]byte{upper[left], upper[right], lower[left], lower[right]})
				} else {
					*(*[4]uint32)(entries[4*entry:]) = [4]uint32{word(upper[left:]), word(upper[right:]), word(lower[left:]), word(lower[right:])}
				}
			}
		}
	})
}

func uploadGathered(entries []uint32, grey bool) gathered {
	g, format := gathered{grey: grey, bytes: 4 * len(entries)}, uint32(gl.RGBA32UI)
	if grey {
		format = gl.RGBA8
	}
	gl.GenBuffers(1, &g.buffer)
	gl.BindBuffer(gl.TEXTURE_BUFFER, g.buffer)
	fill(gl.TEXTURE_BUFFER, entries, gl.STATIC_DRAW)
	gl.GenTextures(1, &g.texture)
	gl.BindTexture(gl.TEXTURE_BUFFER, g.texture)
	gl.TexBuffer(gl.TEXTURE_BUFFER, format, g.buffer)
	return g
}

func (g *gathered) release() {
	gl.DeleteTextures(1, &g.texture)
	gl.DeleteBuffers(1, &g.buffer)
	*g = gathered{}
}

// gatherLightmap returns nothing for one that is too large.
func gatherLightmap(picture *image.NRGBA) gathered {
	grey, words := isGrey(picture), picture.Rect.Dx()*picture.Rect.Dy()
	if !grey {
		words *= 4
	}
	if 4*words > mostGatheredBytes {
		return gathered{}
	}
	entries := make([]uint32, words)
	gather(entries, picture, grey, false)
	return uploadGathered(entries, grey)
}

// gatherable reports whether a layer is one small, grey picture that plainly repeats, as Quake III's detail textures are.
func gatherable(layer *scene.Layer) bool {
	if len(layer.Frames) != 1 || layer.Coords >= scene.Dome || layer.Clamp != [2]bool{} || layer.Ripple.PerPixel {
		return false
	}
	picture := layer.Frames[0]
	area := picture.Rect.Dx() * picture.Rect.Dy()
	return bits.OnesCount(uint(area)) == 1 && area <= 512*512 && isGrey(picture) && picture.Opaque()
}

// gatherLevels lays each mip level from the entry of its own area.
func gatherLevels(picture *image.NRGBA) gathered {
	entries := make([]uint32, 2*picture.Rect.Dx()*picture.Rect.Dy())
	for area := 0; area != 1; picture = halved(picture, &image.NRGBA{}) {
		area = picture.Rect.Dx() * picture.Rect.Dy()
		gather(entries[area:], picture, true, true)
	}
	return uploadGathered(entries, true)
}
