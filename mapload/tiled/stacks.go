package tiled

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"

	"github.com/mapwalk/mapwalk/mapload/internal/limit"
	"github.com/mapwalk/mapwalk/scene"
)

// A stack is the tiles on one cell: a piece of a tile, over another stack. Stack 0 is empty.
type stack struct {
	under   int32
	art     *image.NRGBA
	at      image.Point // of the art, from the cell's corner
	opacity uint8
}

// stacks numbers the distinct stacks of a map, each of which becomes one texture.
type stacks struct {
	cell    image.Point // pixels
	all     []stack
	numbers map[stack]int32
	opaque  map[*image.NRGBA]bool
	laid    int // pieces of tiles
}

var (
	stackLimit = limit.Limit{Most: scene.MaxMaterials / 4, What: "different cells"}
	tileLimit  = limit.Limit{Most: 1 << 28, What: "pixels of different tiles or cells"}
)

func newStacks(cell image.Point) *stacks {
	return &stacks{cell, []stack{{}}, map[stack]int32{}, map[*image.NRGBA]bool{}, 0}
}

// lay puts a tile, whose corner is at a pixel of a canvas, on every cell that it touches.
func (s *stacks) lay(canvas []int32, size image.Point, art *image.NRGBA, corner image.Point, opacity uint8) {
	covered := art.Rect.Add(corner).Intersect(image.Rect(0, 0, size.X*s.cell.X, size.Y*s.cell.Y))
	opaque, known := s.opaque[art]
	if !known {
		opaque = art.Opaque()
		s.opaque[art] = opaque
	}
	for y := covered.Min.Y / s.cell.Y; y*s.cell.Y < covered.Max.Y && len(s.all) <= stackLimit.Most; y++ {
		for x := covered.Min.X / s.cell.X; x*s.cell.X < covered.Max.X; x++ {
			top := stack{canvas[y*size.X+x], art, corner.Sub(image.Pt(x*s.cell.X, y*s.cell.Y)), opacity}
			if opaque && opacity == 255 && (image.Rectangle{Max: s.cell}).In(art.Rect.Add(top.at)) {
				top.under = 0
			}
			if s.numbers[top] == 0 {
				s.numbers[top], s.all = int32(len(s.all)), append(s.all, top)
			}
			canvas[y*size.X+x], s.laid = s.numbers[top], s.laid+1
		}
	}
}

func (s *stacks) check() error {
	return cmp.Or(stackLimit.Check(len(s.all)), tileLimit.Check(len(s.all)*s.cell.X*s.cell.Y), cellLimit.Check(s.laid))
}

// paint draws a stack over a colour.
func (s *stacks) paint(number int32, ground color.NRGBA) *image.NRGBA {
	if number == 0 {
		pixels := image.NewNRGBA(image.Rectangle{Max: s.cell})
		draw.Draw(pixels, pixels.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
		return pixels
	}
	top := s.all[number]
	pixels := s.paint(top.under, ground)
	var mask image.Image
	if top.opacity < 255 {
		mask = image.NewUniform(color.Alpha{A: top.opacity})
	}
	var onto draw.Image = pixels
	if ground.A == 255 { // The same bytes, by a faster path.
		onto = (*image.RGBA)(pixels)
	}
	draw.DrawMask(onto, top.art.Rect.Add(top.at), top.art, image.Point{}, mask, image.Point{}, draw.Over)
	return pixels
}
