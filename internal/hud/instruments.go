package hud

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
)

// compass is a tape of the quarter turn either side of the heading, in degrees.
func (c *canvas) compass(heading float64) {
	const columns, reach = 31, 90
	p := c.panel(anchor{1, 0}, columns, 1)
	middle, top := p.left+columns*c.cell.X/2, p.at.Y
	for degrees := 0.0; degrees < 360; degrees += 15 {
		off := math.Remainder(degrees-heading, 360) / reach
		if math.Abs(off) > 1 {
			continue
		}
		x := middle + int(math.Round(off*float64((columns-2)*c.cell.X/2)))
		if math.Mod(degrees, 45) != 0 {
			c.fill(image.Rect(x, top+c.cell.Y/3, x+c.px(1), top+2*c.cell.Y/3), dim)
			continue
		}
		name := camera.CompassPoint(mgl32.DegToRad(float32(degrees)))
		p.at.X = x - len(name)*c.cell.X/2
		p.text(name, [...]color.NRGBA{1: bright, 2: dim}[len(name)])
	}
	c.fill(image.Rect(middle-c.px(1), top+c.cell.Y, middle+c.px(1), top+c.cell.Y+c.px(6)), accent)
}

func (c *canvas) position(state *State) {
	const coordinate, angle = 8, 4 // columns
	p := c.panel(anchor{0, 2}, 3*(coordinate+3)+2*(angle+1)+11+width(state.Mode), 1)
	for i, name := range [...]string{"x", "y", "z"} {
		p.text(name, dim)
		p.number(state.Pose[i], 2, coordinate, bright)
		p.text("  ", dim)
	}
	p.text("yaw", dim)
	p.number(math.Mod(math.Round(state.Pose[3]), 360), 0, angle, bright)
	p.text("  pitch", dim)
	p.number(math.Round(state.Pose[4])+0, 0, angle, bright)
	p.text("   ", dim)
	p.text(state.Mode, accent)
}

func (c *canvas) frameRate(fps float64) {
	if fps > 0 {
		p := c.panel(anchor{2, 0}, 17, 1)
		p.number(fps, 0, 4, bright)
		p.text(" fps", dim)
		p.number(1000/fps, 1, 6, bright)
		p.text(" ms", dim)
	}
}

func (c *canvas) crosshair() {
	dot := image.Rectangle{c.size.Div(2), c.size.Div(2)}.Inset(-c.px(1))
	c.fill(dot.Inset(-c.px(1)), backing)
	c.fill(dot, bright)
}

// target sits above the position.
func (c *canvas) target(t *Target, canUse bool) {
	if canUse {
		const hint = "E moves a floor"
		p := c.inset(anchor{0, 2}, 4, len(hint), 1)
		p.text(hint, accent)
	}
	if !t.Found {
		return
	}
	columns := width(t.Texture) + 10 + width(t.Place.Kind)
	for _, number := range t.Place.Numbers[:t.Place.Count] {
		columns += 1 + digits(float64(number))
	}
	p := c.inset(anchor{0, 2}, 2, columns, 1)
	p.text(t.Texture, bright)
	p.number(t.Metres, 1, 6, bright)
	p.text(" m  ", dim)
	p.text(t.Place.Kind, dim)
	for i, number := range t.Place.Numbers[:t.Place.Count] {
		p.text([...]string{" ", ","}[i], dim)
		p.number(float64(number), 0, 0, bright)
	}
}

func (c *canvas) overdrawLegend() {
	const most = 8
	p := c.panel(anchor{2, 1}, 8, most+1)
	p.text("shadings", dim)
	for count := 1; count <= most; count++ {
		channel := func(i int) uint8 { return uint8(min(count*gpu.OverdrawInk[i], 255)) }
		p.newline()
		c.fill(image.Rect(2*c.cell.X, 0, 8*c.cell.X, c.cell.Y).Add(p.at), color.NRGBA{channel(0), channel(1), channel(2), 255})
		p.number(float64(count), 0, 1, bright)
	}
}

func digits(number float64) int {
	return 1 + int(math.Log10(max(math.Abs(number), 1))) + int(min(max(-number, 0), 1))
}
