package profile

import (
	"fmt"
	"image/color"
	"io"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/mapload/diag"
)

// PassColors can be told apart with the common kinds of colour blindness.
var PassColors = [gpu.PassCount]color.NRGBA{
	gpu.PassOpaque: {230, 159, 0, 255}, gpu.PassCutout: {0, 158, 115, 255},
	gpu.PassSky: {86, 180, 233, 255}, gpu.PassBlended: {213, 94, 0, 255}, gpu.PassResolve: {240, 228, 66, 255}, gpu.PassOverlay: {204, 121, 167, 255},
	gpu.PassPresent: {153, 153, 153, 255},
}

// mostColumns bounds the points along a plot. Past it, each stands for several frames.
const mostColumns = 1000

// WritePlot draws frame time along the run over the stacked passes, and a histogram.
func (r *Report) WritePlot(w io.Writer, asSVG bool) error {
	const width, height = 900, 600 // points
	var canvas vg.CanvasWriterTo = vgsvg.New(width, height)
	if !asSVG {
		canvas = vgimg.PngCanvas{Canvas: vgimg.New(width, height)}
	}
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	r.timeline().Draw(draw.Crop(page, 10, -15, 0.4*height, -10))
	r.histogram().Draw(draw.Crop(page, 10, -15, 10, -0.62*height))
	_, err := canvas.WriteTo(w)
	return err
}

func newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text, p.Legend.Top = diag.Printable(title), x, y, true
	for _, style := range []*draw.TextStyle{
		&p.Title.TextStyle, &p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label, &p.Legend.TextStyle,
	} {
		style.Font.Variant = "Sans"
	}
	p.X.Tick.Marker = plot.TickerFunc(labelledTicks)
	return p
}

// labelledTicks names the minor ticks too, since an axis may have only two major ones.
func labelledTicks(low, high float64) []plot.Tick {
	ticks := plot.DefaultTicks{}.Ticks(low, high)
	for i := range ticks {
		ticks[i].Label = fmt.Sprintf("%.7g", ticks[i].Value)
	}
	return ticks
}

func addLine(p *plot.Plot, name string, ink color.Color, dashes []vg.Length, points ...plotter.XY) {
	line := &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: ink, Width: 1, Dashes: dashes}}
	p.Add(line)
	p.Legend.Add(name, line)
}

func (r *Report) timeline() *plot.Plot {
	p := newPlot(fmt.Sprintf("%s on %s, %dx%d", r.Map, r.Renderer, r.Size[0], r.Size[1]), "frame", "ms")
	passes, end := r.passes(), float64(len(r.frames))
	var slowest plotter.XYs
	stacks, x := make([]plotter.XYs, len(passes)), 0.0
	for column := range slices.Chunk(r.frames, (len(r.frames)+mostColumns-1)/mostColumns) {
		var sum Summary
		for i := range column {
			sum.Add(&column[i])
		}
		level := func(points plotter.XYs, y float64) plotter.XYs {
			return append(points, plotter.XY{X: x, Y: y}, plotter.XY{X: x + float64(len(column)), Y: y})
		}
		slowest = level(slowest, MS(slices.Max(sum.Times)))
		for i, top := 0, 0.0; i < len(passes) && sum.Overdraw.Known(); i++ {
			top += sum.Passes[passes[i]].Value()
			stacks[i] = level(stacks[i], top)
		}
		x += float64(len(column))
	}
	for i, pass := range slices.Backward(passes) {
		area := &plotter.Line{XYs: stacks[i], FillColor: PassColors[pass]}
		p.Add(area)
		p.Legend.Add(pass.String(), area)
	}
	addLine(p, "whole frame", color.Black, nil, slowest...)
	for i, rate := range []float64{60, 144} {
		if ms := 1000 / rate; ms < 1.3*p.Y.Max {
			addLine(p, fmt.Sprint(rate, " Hz"), color.Gray{Y: 80}, []vg.Length{vg.Length(6 - 4*i), 3}, plotter.XY{Y: ms}, plotter.XY{X: end, Y: ms})
		}
	}
	p.Y.Min, p.Y.Max, p.X.Max = 0, 1.05*p.Y.Max, 1.15*end // with room for the legend
	return p
}

func (r *Report) histogram() *plot.Plot {
	const bins = 80
	p, t := newPlot("", "frame ms", "frames"), r.FrameMS
	bars := &plotter.Histogram{Width: t.Max / bins, FillColor: color.NRGBA{110, 130, 160, 255}, LineStyle: draw.LineStyle{Color: color.White, Width: 0.5}}
	for i := range bins {
		bars.Bins = append(bars.Bins, plotter.HistogramBin{Min: float64(i) * bars.Width, Max: float64(i+1) * bars.Width})
	}
	for i := range r.frames {
		bars.Bins[min(int(MS(r.frames[i].Total)/bars.Width), bins-1)].Weight++
	}
	p.Add(bars)
	mark := func(name string, ms float64, ink color.Color) {
		addLine(p, fmt.Sprintf("%s %.2f ms", name, ms), ink, nil, plotter.XY{X: ms}, plotter.XY{X: ms, Y: p.Y.Max})
	}
	mark("p50", t.P50, color.Black)
	mark("p99", t.P99, color.NRGBA{213, 94, 0, 255})
	p.X.Max = 1.15 * t.Max
	return p
}
