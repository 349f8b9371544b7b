// Package hud draws what the window shows over the level.
package hud

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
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

	Recording bool // a camera path

	Profile             *profile.Recorder // shown if not nil; it has a meter
	Triangles, GPUBytes int               // of the whole level

	Message string
	Keys    []Key // listed if not nil
}

// A Key is a line of the help.
type Key struct{ Name, Does string }

// A HUD is ready to use as its zero value. A frame like the last allocates nothing.
type HUD struct {
	canvas
	overlay *gpu.Overlay
	figures figures
}

// Draw draws the state over the renderer's last frame.
func (h *HUD) Draw(renderer *gpu.Renderer, state *State) error {
	if !state.Instruments && state.Message == "" && state.Keys == nil && state.Profile == nil {
		return nil
	}
	if h.overlay == nil || h.scale != state.Scale {
		h.Release()
		var atlas *image.Alpha
		atlas, h.cell = newAtlas(state.Scale)
		h.overlay, h.scale = gpu.NewOverlay(atlas), state.Scale
	}
	h.size, h.quads = state.Size, h.quads[:0]
	if state.Instruments {
		h.compass(state.Pose[3])
		h.position(state)
		h.frameRate(state.FPS)
		h.crosshair()
	}
	if state.Profile != nil {
		h.profiler(state)
	}
	if state.Recording {
		p := h.panel(anchor{2, 2}, len("recording"), 1)
		p.text("recording", slow)
	}
	if state.Message != "" {
		h.message(state.Message)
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

// message sits above the position, on as many rows as it needs.
func (c *canvas) message(text string) {
	columns := min(width(text), max(c.size.X/c.cell.X-6, 10))
	whole := c.size
	c.size.Y -= 3 * c.cell.Y
	p := c.panel(anchor{1, 2}, columns, (width(text)+columns-1)/columns)
	c.size = whole
	for _, letter := range text {
		if p.at.X == p.left+columns*c.cell.X {
			p.newline()
		}
		p.letter(letter, bright)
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
