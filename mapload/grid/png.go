package grid

import (
	"bytes"
	"image"
	"image/color"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// SniffPNG reports whether a file is a PNG picture.
func SniffPNG(data []byte) bool { return bytes.HasPrefix(data, []byte("\x89PNG\r\n\x1a\n")) }

// LoadPNG loads a maze drawn in two tones. Its walls are "#" to a legend, and its floors ".".
func LoadPNG(in *source.Input) (*scene.Level, error) {
	if _, err := in.ChooseLevel([]string{"1"}); err != nil {
		return nil, err
	}
	pixels, err := picture.Decode(in.Data)
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(pixels.Pix); i += 4 {
		if pixels.Pix[i+3] == 0 { // What cannot be seen has no colour.
			clear(pixels.Pix[i : i+3])
		}
	}
	tones, err := twoTones(in, pixels)
	if err != nil {
		return nil, err
	}
	walls := findWalls(pixels, tones)
	side := walls.cellSide()
	in.Guessf("pixels of colour %v are walls (--invert swaps them)", srgb{walls.tone.R, walls.tone.G, walls.tone.B})
	if side > 1 {
		in.Guessf("a cell is %dx%d pixels", side, side)
	}

	s, err := newSheet(walls.area.Size().Div(side), in.At(0, 0))
	if err != nil {
		return nil, err
	}
	s.symbols = append(s.symbols, symbol{text: "#"}, symbol{text: "."})
	for p := range s.all() {
		if walls.has(walls.area.Min.Add(p.Mul(side))) {
			s.set(p, 1)
		} else {
			s.set(p, 2)
		}
	}
	return build(in, s, plain, &document{})
}

// apart returns the square of the distance between two colours.
func apart(a, b color.NRGBA) int {
	r, g, bl, al := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B), int(a.A)-int(b.A)
	return r*r + g*g + bl*bl + al*al
}

// twoTones returns the commonest colour and the commonest one that is unlike it,
// the darker first. It refuses a picture that these do not mostly cover.
func twoTones(in *source.Input, pixels *image.NRGBA) (tones [2]color.NRGBA, err error) {
	const unlike = 48 * 48
	type bucket struct {
		color.NRGBA
		count int
	}
	buckets := make([]bucket, 1<<16) // by the top four bits of each channel
	for i := 0; i < len(pixels.Pix); i += 4 {
		c := color.NRGBA{pixels.Pix[i], pixels.Pix[i+1], pixels.Pix[i+2], pixels.Pix[i+3]}
		b := &buckets[int(c.R>>4)<<12|int(c.G>>4)<<8|int(c.B&0xf0|c.A>>4)]
		b.NRGBA, b.count = c, b.count+1
	}
	var first, second bucket
	for _, b := range buckets {
		if b.count > first.count {
			first = b
		}
	}
	second.NRGBA = first.NRGBA
	for _, b := range buckets {
		if b.count > second.count && apart(b.NRGBA, first.NRGBA) > unlike {
			second = b
		}
	}
	if second.count == 0 {
		return tones, diag.Errorf(in.At(0, 0), "the picture is all one tone, so it shows no maze")
	}
	covered := 0
	for _, b := range buckets {
		if min(apart(b.NRGBA, first.NRGBA), apart(b.NRGBA, second.NRGBA)) <= apart(first.NRGBA, second.NRGBA)/16 {
			covered += b.count
		}
	}
	if percent := 100 * covered / (len(pixels.Pix) / 4); percent < 60 {
		return tones, diag.Errorf(in.At(0, 0), "the picture is not a maze: its two main tones cover only %d%% of it", percent)
	}
	if black := (color.NRGBA{A: 255}); apart(first.NRGBA, black) > apart(second.NRGBA, black) {
		first, second = second, first
	}
	return [2]color.NRGBA{first.NRGBA, second.NRGBA}, nil
}

// An ink is the pixels of one tone within an area of a picture.
type ink struct {
	pixels *image.NRGBA
	area   image.Rectangle
	tone   color.NRGBA
	reach  int // a third colour, such as a solution's line, is beyond it
}

func (k ink) has(p image.Point) bool { return apart(k.pixels.NRGBAAt(p.X, p.Y), k.tone) < k.reach }

// survey counts the ink in a rectangle, and returns its bounds.
func (k ink) survey(r image.Rectangle) (count int, bounds image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if k.has(image.Pt(x, y)) {
				count, bounds = count+1, bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return count, bounds
}

// borderShare returns the fraction of the area's outermost pixels that are ink.
func (k ink) borderShare() float64 {
	r, total := k.area, 0
	for _, edge := range [...]image.Rectangle{
		{r.Min, image.Pt(r.Max.X, r.Min.Y+1)}, {image.Pt(r.Min.X, r.Max.Y-1), r.Max},
		{r.Min, image.Pt(r.Min.X+1, r.Max.Y)}, {image.Pt(r.Max.X-1, r.Min.Y), r.Max},
	} {
		count, _ := k.survey(edge)
		total += count
	}
	return float64(total) / float64(2*(r.Dx()+r.Dy()))
}

// findWalls takes the dark tone for walls, unless the light one rings the picture.
// That ring may still be a page's margin, if a dark wall with an entrance lies inside it.
func findWalls(pixels *image.NRGBA, tones [2]color.NRGBA) ink {
	dark := ink{pixels, pixels.Rect, tones[0], apart(tones[0], tones[1]) / 4}
	light := ink{pixels, pixels.Rect, tones[1], dark.reach}
	ring := light.borderShare()
	if ring < 0.75 {
		return dark
	}
	var count int
	count, dark.area = dark.survey(pixels.Rect)
	margin := dark.area.Min.X - pixels.Rect.Min.X
	inner, cover := dark.borderShare(), float64(count)/float64(dark.area.Dx()*dark.area.Dy())
	// A light maze's outer wall is one cell thick, and it has passages behind it.
	if ring == 1 && inner > 0.85 && cover < 0.65 && (margin != dark.cellSide() || cover < 0.4) {
		return dark
	}
	return light
}

// cellSide returns the side of the largest squares, all ink or none, that tile the area.
func (k ink) cellSide() int {
	side := gcd(k.area.Dx(), k.area.Dy())
	for y := 0; y < k.area.Dy() && side > 1; y++ {
		for x := range k.area.Dx() {
			p := k.area.Min.Add(image.Pt(x, y))
			if x > 0 && k.has(p) != k.has(p.Sub(image.Pt(1, 0))) {
				side = gcd(side, x)
			}
			if y > 0 && k.has(p) != k.has(p.Sub(image.Pt(0, 1))) {
				side = gcd(side, y)
			}
		}
	}
	return side
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
