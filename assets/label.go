package assets

import (
	"image"
	"image/color"
	"image/draw"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

var typeface = sync.OnceValue(func() *opentype.Font { return must(opentype.Parse(gomonobold.TTF)) })

// Font returns the fixed-width typeface of labels and the HUD, with an em of the given pixels.
func Font(pixels float64) font.Face {
	return must(opentype.NewFace(typeface(), &opentype.FaceOptions{Size: pixels, DPI: 72, Hinting: font.HintingFull}))
}

// must is for the font that is compiled in, which cannot be malformed.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Label draws a square plaque that bears a short text, in a colour of that text's own.
func Label(text string) *image.NRGBA {
	const side, border = 128, 7
	colors := [...]color.RGBA{
		{214, 76, 62, 255}, {226, 142, 40, 255}, {70, 160, 84, 255}, {44, 150, 170, 255}, {72, 108, 204, 255}, {156, 88, 190, 255},
	}
	letters, sum := []rune(text), 0
	for _, letter := range letters {
		sum += int(letter)
	}
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{Y: 235}), image.Point{}, draw.Src)
	draw.Draw(picture, picture.Rect.Inset(border), image.NewUniform(colors[sum%len(colors)]), image.Point{}, draw.Src)

	pen := font.Drawer{Dst: picture, Src: image.White, Face: Font(min(96, 170/float64(max(len(letters), 1))))}
	ink, _ := pen.BoundString(text)
	pen.Dot = fixed.P(side/2, side/2).Sub(ink.Min.Add(ink.Max).Div(fixed.I(2)))
	pen.DrawString(text)
	return picture
}

// Marker draws a small diamond on a clear ground, for a thing that has no picture.
func Marker(ink [3]uint8) *image.NRGBA {
	const width, height = 16, 24
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			across, down := (float32(x)+0.5)/width*2-1, (float32(y)+0.5)/height*2-1
			facet := 1 - 0.2*ramp(0, 0.01, across) - 0.25*ramp(0, 0.01, down)
			pixel := picture.Pix[picture.PixOffset(x, y):][:4]
			if (rgb{float32(ink[0]), float32(ink[1]), float32(ink[2])}).times(facet).store(pixel); abs(across)+abs(down) > 1 {
				pixel[3] = 0
			}
		}
	}
	return picture
}
