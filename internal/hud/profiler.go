package hud

import (
	"image"
	"image/color"
	"time"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/profile"
)

const (
	profilerColumns = 38
	graphRows       = 4
	graphBars       = 114
	// figuresInterval keeps the numbers still for long enough to read.
	figuresInterval = 250 * time.Millisecond
	figuresSpan     = 5 * time.Second // of frames behind the numbers
)

var (
	fast = color.NRGBA{96, 200, 140, 255}
	slow = color.NRGBA{240, 110, 80, 255}
)

// figures are the profiler's numbers.
type figures struct {
	profile.Summary
	spread profile.Spread
	asOf   time.Time
}

func (f *figures) refresh(frames *profile.Recorder) {
	if time.Since(f.asOf) < figuresInterval {
		return
	}
	if f.Times == nil {
		f.Times = make([]time.Duration, 0, 1<<14)
	}
	f.Reset()
	for age, span := 0, figuresSpan; span > 0 && frames.Back(age) != nil; age++ {
		f.Add(frames.Back(age))
		span -= frames.Back(age).Total
	}
	if f.asOf = time.Now(); len(f.Times) > 0 {
		f.spread = profile.SpreadOf(f.Times)
	}
}

// mean writes a figure, or a dash if it is not known.
func (p *pen) mean(m profile.Mean, decimals, width int) {
	if m.Known() {
		p.number(m.Value(), decimals, width, bright)
	} else {
		p.at.X += (width - 1) * p.cell.X
		p.letter('-', dim)
	}
}

func (h *HUD) profiler(state *State) {
	f := &h.figures
	if f.refresh(state.Profile); len(f.Times) == 0 {
		return
	}
	passes := 0
	for _, pass := range f.Passes {
		if pass.Known() {
			passes++
		}
	}
	tableRows := max(passes, int(profile.Wait))
	p := h.panel(anchor{0, 0}, profilerColumns, graphRows+tableRows+4)
	for i, name := range [...]string{"p50", "  p99", "  worst"} {
		p.text(name, dim)
		p.number([...]float64{f.spread.P50, f.spread.P99, f.spread.Max}[i], 2, 6+i/2, bright)
	}
	p.text(" ms", dim)
	p.newline()
	h.graph(image.Rect(0, 0, profilerColumns*h.cell.X, graphRows*h.cell.Y).Add(p.at).Inset(h.px(1)), state.Profile, f.spread.P99)
	p.at.Y += graphRows * h.cell.Y

	f.table(p, state.Profile.Meter.Timing())
	p.at.Y += (tableRows + 1) * h.cell.Y
	p.text("triangles ", dim)
	p.mean(f.Triangles, 0, 0)
	p.text("/", dim)
	p.number(float64(state.Triangles), 0, 0, dim)
	p.column(profilerColumns - 11)
	p.text("draws", dim)
	p.mean(f.DrawCalls, 1, 6)
	p.newline()
	p.text("overdraw", dim)
	p.mean(f.Overdraw, 2, 6)
	p.column(profilerColumns - 19)
	p.text("GPU memory", dim)
	p.number(float64(state.GPUBytes)/1e6, 0, 6, bright)
	p.text(" MB", dim)
}

// table writes the CPU's stages beside the GPU's passes.
func (f *figures) table(p pen, timing gpu.Timing) {
	right := p
	p.text("CPU", accent)
	for stage := range profile.Wait {
		p.newline()
		p.text(stage.String(), dim)
		p.column(7)
		p.mean(f.CPU[stage], 3, 8)
	}
	right.left += 19 * p.cell.X
	right.column(0)
	right.text("GPU ", accent)
	right.text(timing.String(), dim)
	for pass := range gpu.PassCount {
		if f.Passes[pass].Known() {
			right.newline()
			right.text(pass.String(), profile.PassColors[pass])
			right.column(11)
			right.mean(f.Passes[pass], 3, 8)
		}
	}
}

// graph draws a bar for each recent frame, the newest on the right.
func (c *canvas) graph(area image.Rectangle, frames *profile.Recorder, p99 float64) {
	top := 20.0 // ms; it doubles to fit
	for top < p99 {
		top *= 2
	}
	y := func(ms float64) int { return area.Max.Y - max(int(min(ms/top, 1)*float64(area.Dy())+0.5), 1) }
	bars := area
	bars.Max.X -= 7 * c.cell.X
	width := max(bars.Dx()/graphBars, 1)
	for age, x := 0, bars.Max.X; x-width >= bars.Min.X && frames.Back(age) != nil; age++ {
		if frame := frames.Back(age); !frame.Disturbed {
			ms, ink := profile.MS(frame.Total), fast
			if ms > 1000.0/60*1.05 { // Under vsync, frames jitter around the line.
				ink = slow
			}
			c.fill(image.Rect(x-width, y(ms), x, area.Max.Y), ink)
			x -= width
		}
	}
	label := pen{canvas: c, at: image.Pt(0, area.Min.Y-c.cell.Y)}
	for _, rate := range [...]float64{60, 144} {
		line := y(1000 / rate)
		c.fill(image.Rect(bars.Min.X, line, bars.Max.X, line+c.px(1)), bright)
		if label.at.Y += c.cell.Y * 3 / 4; line-c.cell.Y/2 >= label.at.Y {
			label.at = image.Pt(bars.Max.X, line-c.cell.Y/2)
			label.number(rate, 0, 4, dim)
			label.text(" Hz", dim)
		}
	}
}
