package hud

import (
	"image"
	"image/color"
	"math"
	"strconv"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/gpu"
)

const (
	fontPoints   = 14
	atlasColumns = 16
	lastLetter   = 0xFF // The atlas holds Latin-1, each letter in the cell of its number.
)

// A canvas collects quads, in pixels. Letters are drawn at the display's own
// density and never scaled, so that they are crisp.
type canvas struct {
	size  image.Point
	scale float32     // pixels to a screen point
	cell  image.Point // of one letter
	quads []gpu.Quad
}

// newAtlas draws the letters for a scale, and returns the size of each.
func newAtlas(scale float32) (*image.Alpha, image.Point) {
	face := assets.Font(float64(fontPoints * scale))
	advance, _ := face.GlyphAdvance('0')
	metrics := face.Metrics()
	cell := image.Pt(advance.Ceil(), (metrics.Ascent + metrics.Descent).Ceil())
	atlas := image.NewAlpha(image.Rect(0, 0, atlasColumns*cell.X, (lastLetter/atlasColumns+1)*cell.Y))
	for letter := rune('!'); letter <= lastLetter; letter++ {
		if area := letterArea(letter, cell); strconv.IsPrint(letter) {
			clipped := &image.Alpha{Pix: atlas.Pix[atlas.PixOffset(area.Min.X, area.Min.Y):], Stride: atlas.Stride, Rect: area}
			pen := font.Drawer{Dst: clipped, Src: image.White, Face: face, Dot: fixed.P(area.Min.X, area.Min.Y+metrics.Ascent.Ceil())}
			pen.DrawString(string(letter))
		}
	}
	atlas.Pix[0] = 255 // the texel of solid shapes
	return atlas, cell
}

func letterArea(letter rune, cell image.Point) image.Rectangle {
	corner := image.Pt(int(letter)%atlasColumns*cell.X, int(letter)/atlasColumns*cell.Y)
	return image.Rectangle{corner, corner.Add(cell)}
}

// px converts screen points to pixels.
func (c *canvas) px(points float32) int { return max(int(math.Round(float64(points*c.scale))), 1) }

func (c *canvas) fill(area image.Rectangle, ink color.NRGBA) {
	c.quads = append(c.quads, gpu.Quad{Screen: area, Color: ink})
}

// An anchor is a place on the canvas: 0, 1 and 2 are the start, middle and end of each axis.
type anchor image.Point

// panel draws a backing for some columns and rows of text, and returns a pen at the first.
func (c *canvas) panel(where anchor, columns, rows int) pen {
	margin, padding := c.px(10), c.px(6)
	size := image.Pt(columns*c.cell.X+3*padding, rows*c.cell.Y+2*padding)
	room := c.size.Sub(size).Sub(image.Pt(2*margin, 2*margin))
	corner := image.Pt(margin+room.X*where.X/2, margin+room.Y*where.Y/2)
	c.fill(image.Rectangle{corner, corner.Add(size)}, backing)
	corner = corner.Add(image.Pt(3*padding/2, padding))
	return pen{canvas: c, at: corner, left: corner.X}
}

// A pen writes text without allocating.
type pen struct {
	*canvas
	at   image.Point
	left int
}

func (p *pen) letter(letter rune, ink color.NRGBA) {
	if letter > lastLetter {
		letter = '?'
	}
	if letter > ' ' {
		p.quads = append(p.quads, gpu.Quad{Screen: image.Rectangle{p.at, p.at.Add(p.cell)}, Atlas: letterArea(letter, p.cell), Color: ink})
	}
	p.at.X += p.cell.X
}

func (p *pen) text(text string, ink color.NRGBA) {
	for _, letter := range text {
		p.letter(letter, ink)
	}
}

// number writes a value so that it ends after width columns.
func (p *pen) number(value float64, decimals, width int, ink color.NRGBA) {
	var buffer [32]byte
	digits := strconv.AppendFloat(buffer[:0], value, 'f', decimals, 64)
	p.at.X += max(width-len(digits), 0) * p.cell.X
	for _, digit := range digits {
		p.letter(rune(digit), ink)
	}
}

func (p *pen) column(number int) { p.at.X = p.left + number*p.cell.X }

func (p *pen) newline() { p.at = image.Pt(p.left, p.at.Y+p.cell.Y) }

func width(text string) int { return utf8.RuneCountInString(text) }
