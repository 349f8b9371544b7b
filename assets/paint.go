package assets

import "image"

// An rgb is an sRGB colour from 0 to 255. It is a struct, not a vector, because
// Go keeps structs in registers, and each texture mixes a million of them.
type rgb struct{ r, g, b float32 }

func (c rgb) times(f float32) rgb { return rgb{c.r * f, c.g * f, c.b * f} }

func (c rgb) toward(o rgb, t float32) rgb {
	return rgb{c.r + (o.r-c.r)*t, c.g + (o.g-c.g)*t, c.b + (o.b-c.b)*t}
}

func (c rgb) store(pixel []byte) {
	channel := func(value float32) byte { return byte(min(max(int(value+0.5), 0), 255)) }
	pixel[0], pixel[1], pixel[2], pixel[3] = channel(c.r), channel(c.g), channel(c.b), 255
}

// A texel is one pixel of a pattern, before its relief is lit.
type texel struct {
	color  rgb
	height float32 // pixels above the wall
	hole   bool
}

// A pattern returns the function that gives its texel at each pixel.
type pattern func(n noises) func(x, y int) texel

// paint draws a pattern with its relief lit from the upper left.
func paint(p pattern) *image.NRGBA {
	at := p(sharedNoises())
	picture := image.NewNRGBA(image.Rect(0, 0, textureSide, textureSide))
	var above [textureSide]float32
	for y := -1; y < textureSide; y++ { // Row −1 is only for the heights above row 0.
		left := at(textureSide-1, y&(textureSide-1)).height
		for x := range textureSide {
			t := at(x, y&(textureSide-1))
			slope := 0.8*(t.height-above[x]) + 0.45*(t.height-left)
			left, above[x] = t.height, t.height
			if y >= 0 {
				pixel := picture.Pix[picture.PixOffset(x, y):][:4]
				if t.color.times(1 + 0.42*slope/(1+abs(slope))).store(pixel); t.hole {
					pixel[3] = 0
				}
			}
		}
	}
	return picture
}
