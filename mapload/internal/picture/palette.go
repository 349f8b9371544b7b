package picture

import (
	"image"
	"image/color"
)

// A Palette is the colours of an indexed picture.
type Palette [256]color.NRGBA

// ReadPalette reads 256 RGB triples, and reports false if there are fewer.
func ReadPalette(data []byte) (*Palette, bool) {
	var p Palette
	if len(data) < 3*len(p) {
		return nil, false
	}
	for i := range p {
		p[i] = color.NRGBA{data[3*i], data[3*i+1], data[3*i+2], 255}
	}
	return &p, true
}

// Set colours the pixel at an offset in a picture's Pix.
func (p *Palette) Set(picture *image.NRGBA, offset int, index byte) {
	c, pixel := p[index], picture.Pix[offset:][:4]
	pixel[0], pixel[1], pixel[2], pixel[3] = c.R, c.G, c.B, c.A
}

// Expand makes a picture of a byte for each pixel, or returns nil if the sizes do not fit.
func (p *Palette) Expand(indices []byte, width, height int) *image.NRGBA {
	if CheckSize(width, height) != nil || len(indices) < width*height {
		return nil
	}
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i, index := range indices[:width*height] {
		p.Set(picture, 4*i, index)
	}
	return picture
}

// Bleed gives clear pixels the colour of what is near them, so that filtering
// draws no dark fringe around a cut-out.
func Bleed(picture *image.NRGBA) {
	spread := func(first, step, count int) {
		for i, from := 0, -1; i < count; i++ {
			at := first + i*step
			if pixel := picture.Pix[at:][:4]; pixel[3] > 1 || pixel[3] == 1 && from < 0 {
				from = at
			} else if from >= 0 && (pixel[3] == 0 || at-from == step) {
				copy(pixel[:3], picture.Pix[from:])
				pixel[3] = 1 // marks it as filled, and is still clear
			}
		}
	}
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	for y := range height {
		spread(y*picture.Stride, 4, width)
		spread(y*picture.Stride+4*(width-1), -4, width)
	}
	for x := range width {
		spread(4*x, picture.Stride, height)
		spread(4*x+(height-1)*picture.Stride, -picture.Stride, height)
	}
}
