package heat

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/internal/plan"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
)

// viridis is nine even stops of that perceptually uniform scale.
var viridis = [...]mgl32.Vec3{
	{68, 1, 84}, {71, 45, 123}, {59, 82, 139}, {44, 114, 142}, {33, 145, 140}, {40, 174, 128}, {94, 201, 98}, {173, 220, 48}, {253, 231, 37},
}

func shade(share float64) color.RGBA {
	at := min(max(share, 0), 1) * float64(len(viridis)-1)
	i := min(int(at), len(viridis)-2)
	c := viridis[i].Add(viridis[i+1].Sub(viridis[i]).Mul(float32(at) - float32(i)))
	return color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255}
}

var (
	paper = color.RGBA{16, 18, 24, 255}
	white = color.RGBA{245, 245, 240, 255}
	red   = color.RGBA{225, 50, 50, 255}
)

type canvas struct {
	*image.RGBA
	face font.Face
}

func (c canvas) fill(area image.Rectangle, ink color.Color) {
	draw.Draw(c.RGBA, area, image.NewUniform(ink), image.Point{}, draw.Src)
}

// text is placed by its baseline. Align is 0, 1 or 2 for its start, middle or end.
func (c canvas) text(x, y, align int, text string) {
	pen := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(white), Face: c.face}
	pen.Dot = fixed.P(x-align*pen.MeasureString(text).Round()/2, y)
	pen.DrawString(text)
}

func (c canvas) disc(centre mgl32.Vec2, radius float32, ink color.RGBA) {
	for y := int(centre[1] - radius); y <= int(centre[1]+radius); y++ {
		for x := int(centre[0] - radius); x <= int(centre[0]+radius); x++ {
			if (mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}).Sub(centre).Len() <= radius {
				c.SetRGBA(x, y, ink)
			}
		}
	}
}

// draw colours each place by the worst view of the nearest spot. The scale starts at
// zero, so that an even level looks even. Where storeys overlap, the worse shows.
func (s *survey) draw(worst []*View) *image.RGBA {
	const margin, head, foot, leastWidth = 24, 44, 84, 720
	box := scene.EmptyBox()
	for _, eye := range s.places {
		box.Include(new(camera.Narrow(eye)))
	}
	plotter := plan.New(s.Map.Level)
	plotter.Draw(plan.Fit(box.Grown(mgl32.Vec3{2, 2, 0}), image.Pt(1100, 900), float32(s.places[0].Z()-s.Map.Body.EyeHeight)))
	c := canvas{image.NewRGBA(image.Rect(0, 0, max(plotter.Size.X+2*margin, leastWidth), head+plotter.Size.Y+foot)), assets.Font(15)}
	corner, top := image.Pt((c.Rect.Dx()-plotter.Size.X)/2, head), s.scaleTop()
	c.fill(c.Rect, paper)
	for i, value := range s.values(&plotter.Sheet) {
		x, y := i%plotter.Size.X, i/plotter.Size.X
		under := plotter.Picture.NRGBAAt(x, y)
		ink := color.RGBA{under.R/4 + 12, under.G/4 + 14, under.B/4 + 18, 255}
		if under == plan.Wall {
			ink = color.RGBA{190, 194, 204, 255}
		} else if value >= 0 {
			ink = shade(value / top)
		}
		c.SetRGBA(corner.X+x, corner.Y+y, ink)
	}
	for i, v := range slices.Backward(worst) {
		at := plotter.Pixel(camera.Narrow(v.eye.Eye)).Add(mgl32.Vec2{float32(corner.X), float32(corner.Y)})
		for along := float32(10); along < 34; along++ { // a pointer that tapers the way it looks
			c.disc(at.Add(camera.Forward(v.eye.Azimuth).Vec2().Mul(along)), (36-along)/4.5, red)
		}
		c.disc(at, 12, white)
		c.disc(at, 10.5, red)
		c.text(int(at[0]), int(at[1])+5, 1, strconv.Itoa(i+1))
	}
	c.text(margin, 28, 0, filepath.Base(s.Title()))
	c.text(c.Rect.Dx()-margin, 28, 2, "N ↑")
	c.legend(image.Pt(margin, c.Rect.Dy()-foot+32), s.Metric, top)
	metres := math.Pow(10, math.Floor(math.Log10(260/float64(plotter.PerMetre))))
	bar := image.Rect(-int(metres*float64(plotter.PerMetre)), 0, 0, 4).Add(c.Rect.Max.Sub(image.Pt(margin, 42)))
	c.fill(bar, white)
	c.text(bar.Max.X, bar.Max.Y+20, 2, fmt.Sprint(metres, " m"))
	return c.RGBA
}

// scaleTop is the figure at the bright end of the scale. It is never zero.
func (s *survey) scaleTop() float64 { return max(s.Metric.of(s.views[0]), 1e-9) }

// values returns the figure at each pixel of a sheet, or −1 where nobody can stand.
func (s *survey) values(sheet *plan.Sheet) []float64 {
	ofSpot, values := make([]float64, len(s.spots)), slices.Repeat([]float64{-1}, sheet.Size.X*sheet.Size.Y)
	for _, v := range s.views {
		ofSpot[v.spot] = max(ofSpot[v.spot], s.Metric.of(v))
	}
	boxes := make([]scene.Box, len(s.spots))
	for i, eye := range s.spots {
		boxes[i] = scene.Box{Min: camera.Narrow(eye), Max: camera.Narrow(eye)}
	}
	index, reach, half := spatial.NewBoxes(boxes), float32(1.5*s.Spacing), int(1.1*float32(s.Map.Body.Radius)*sheet.PerMetre)+1
	var near []int
	for _, eye := range s.places {
		point := camera.Narrow(eye)
		near = index.Overlapping(near[:0], new((&scene.Box{Min: point, Max: point}).Grown(mgl32.Vec3{reach, reach, 2 * float32(s.Map.Body.Height)})))
		nearest := slices.MinFunc(near, func(a, b int) int { return cmp.Compare(s.spots[a].Sub(eye).LenSqr(), s.spots[b].Sub(eye).LenSqr()) })
		at := sheet.Pixel(point)
		square := image.Rect(-half, -half, half+1, half+1).Add(image.Pt(int(at[0]), int(at[1]))).Intersect(image.Rectangle{Max: sheet.Size})
		for i := range square.Dx() * square.Dy() {
			value := &values[(square.Min.Y+i/square.Dx())*sheet.Size.X+square.Min.X+i%square.Dx()]
			*value = max(*value, ofSpot[nearest])
		}
	}
	return values
}

func (c canvas) legend(at image.Point, metric Metric, top float64) {
	const width = 400
	c.text(at.X, at.Y-7, 0, [...]string{"frame time, ms", "triangles", "draw calls", "overdraw"}[metric]+", in the worst direction")
	for x := range width {
		c.fill(image.Rect(x, 0, x+1, 14).Add(at), shade(float64(x)/(width-1)))
	}
	for i := range 3 {
		c.text(at.X+i*width/2, at.Y+33, i, strconv.FormatFloat(top*float64(i)/2, 'f', [...]int{1, 0, 0, 2}[metric], 64))
	}
}
