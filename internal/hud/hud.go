// Package hud draws what the window shows over the level.
package hud

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/plan"
	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/scene"
)

var (
	backing = color.NRGBA{12, 14, 20, 175}
	bright  = color.NRGBA{245, 245, 240, 255}
	dim     = color.NRGBA{176, 184, 196, 255}
	accent  = color.NRGBA{255, 200, 96, 255}
)

// State is what there is to show.
type State struct {
	Size  image.Point // of the frame, in pixels
	Scale float32     // pixels to a screen point

	Instruments bool // position, compass, frame rate and crosshair
	Pose        scene.FilePose
	Mode        string
	FPS         float64 // zero until it is known
	Target      Target
	CanUse      bool
	Overdraw    bool // is the view, and needs its legend

	Level             *scene.Level
	Eye               camera.Pose
	HalfView          float32 // radians from the line of sight to the side of the frame
	Settled           bool    // The walker is not in the middle of a jump.
	Minimap, WholeMap bool
	Tint              func(*plan.Plotter) // if not nil, it colours the whole map

	Fault   string  // why the last save is not shown
	Loading float64 // seconds that a slow load has taken, or zero
	Baking  bool

	Recording bool // a camera path

	Profile             *profile.Recorder // shown if not nil; it has a meter
	Triangles, GPUBytes int               // of the whole level

	Message string
	Keys    []Key // listed if not nil
}

// A Target is the surface under the crosshair.
type Target struct {
	Found   bool
	Texture string
	Metres  float64
	Place   scene.Place
}

// A Key is a line of the help.
type Key struct{ Name, Does string }

// A HUD is ready to use as its zero value. A frame like the last allocates nothing.
type HUD struct {
	canvas
	overlay *gpu.Overlay
	figures figures
	chart   chart
}

// Draw draws the state over the renderer's last frame.
func (h *HUD) Draw(renderer *gpu.Renderer, state *State) error {
	if !state.Instruments && state.Message == "" && state.Keys == nil && state.Profile == nil && state.Fault == "" && !state.WholeMap && state.Loading == 0 {
		return nil
	}
	if h.overlay == nil || h.scale != state.Scale {
		h.Release()
		var atlas *image.Alpha
		atlas, h.cell = newAtlas(state.Scale)
		h.overlay, h.scale = gpu.NewOverlay(atlas), state.Scale
	}
	h.size, h.quads = state.Size, h.quads[:0]
	if state.WholeMap || state.Instruments && state.Minimap {
		if err := h.drawChart(renderer, state); err != nil {
			return err
		}
	}
	if state.Instruments {
		h.compass(state.Pose[3])
		h.position(state)
		h.frameRate(state.FPS)
	}
	if state.Instruments && !state.WholeMap {
		h.crosshair()
		h.target(&state.Target, state.CanUse)
	}
	if state.Instruments && state.Overdraw {
		h.overdrawLegend()
	}
	h.activity(state)
	if state.Fault != "" {
		h.notice(anchor{1, 0}, state.Fault, slow)
	}
	if state.Profile != nil {
		h.profiler(state)
	}
	if state.Message != "" {
		h.notice(anchor{1, 2}, state.Message, bright)
	}
	if state.Keys != nil {
		h.help(state.Keys)
	}
	return renderer.DrawOverlay(h.overlay, h.quads)
}

// Release frees the HUD's GPU memory.
func (h *HUD) Release() {
	if h.overlay != nil {
		h.overlay.Release()
		h.overlay = nil
	}
	if h.chart.overlay != nil {
		h.chart.overlay.Release()
	}
	h.chart = chart{}
}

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

// inset is panel, some rows in from the top and the bottom.
func (c *canvas) inset(where anchor, by, columns, rows int) pen {
	whole, shift := c.size, image.Pt(0, by*c.cell.Y)
	c.size.Y -= 2 * shift.Y
	p := c.panel(where, columns, rows)
	backing := &c.quads[len(c.quads)-1]
	c.size, backing.Screen, p.at = whole, backing.Screen.Add(shift), p.at.Add(shift)
	return p
}

func digits(number float64) int {
	return 1 + int(math.Log10(max(math.Abs(number), 1))) + int(min(max(-number, 0), 1))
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

// activity says what is going on in the background.
func (c *canvas) activity(state *State) {
	say := func(text string, more int) pen {
		p := c.inset(anchor{2, 0}, 2, len(text)+more, 1)
		p.text(text, accent)
		return p
	}
	switch {
	case state.Loading > 0:
		p := say("loading", 8)
		p.number(state.Loading, 1, 6, bright)
		p.text(" s", dim)
	case state.Recording:
		say("recording", 0)
	case state.Baking:
		say("baking the light", 0)
	}
}

// notice takes as many rows as it needs.
func (c *canvas) notice(where anchor, text string, ink color.NRGBA) {
	columns := min(width(text), max(c.size.X/c.cell.X-6, 10))
	p := c.inset(where, 4, columns, (width(text)+columns-1)/columns)
	for _, letter := range text {
		if p.at.X == p.left+columns*c.cell.X {
			p.newline()
		}
		p.letter(letter, ink)
	}
}

func (c *canvas) help(keys []Key) {
	names, columns := 0, 0
	for _, key := range keys {
		names, columns = max(names, width(key.Name)+3), max(columns, width(key.Does))
	}
	p := c.panel(anchor{1, 1}, names+columns, len(keys))
	c.fill(c.quads[len(c.quads)-1].Screen, backing) // Twice as dark, for reading.
	for _, key := range keys {
		p.text(key.Name, accent)
		p.column(names)
		p.text(key.Does, bright)
		p.newline()
	}
}
