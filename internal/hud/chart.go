package hud

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/plan"
)

const (
	minimapPoints = 170
	minimapBodies = 18 // heights of the walker that the minimap spans
)

// A chart is the minimap, or the whole level. Its picture is drawn again only when the walker leaves it.
type chart struct {
	plotter *plan.Plotter
	overlay *gpu.Overlay
	quad    [1]gpu.Quad
}

func (h *HUD) drawChart(renderer *gpu.Renderer, state *State) error {
	c, level, eye := &h.chart, state.Level, camera.Narrow(state.Eye.Eye)
	if c.plotter == nil || c.plotter.Level() != level {
		c.plotter = plan.New(level)
	}
	p, body := c.plotter, float32(level.Body.Height)
	wanted, feet := p.Sheet, eye.Z()-float32(level.Body.EyeHeight)
	if mgl32.Abs(feet-p.Feet) > body/2 && state.Settled || p.PerMetre == 0 {
		wanted.Feet = feet
	}
	q := &c.quad[0]
	if state.WholeMap {
		wanted = plan.Fit(level.Bounds, h.size.Sub(image.Pt(h.px(20), h.px(110))), wanted.Feet)
		q.Atlas = image.Rectangle{Max: wanted.Size}
		q.Screen = q.Atlas.Add(h.size.Sub(wanted.Size).Div(2))
	} else {
		side := min(h.px(minimapPoints), h.size.Y/3)
		window := func() image.Rectangle {
			middle := wanted.Pixel(eye)
			return image.Rect(0, 0, side, side).Add(image.Pt(int(middle[0])-side/2, int(middle[1])-side/2))
		}
		perMetre, size := float32(side)/(minimapBodies*body), image.Pt(3*side/2, 3*side/2)
		if wanted.PerMetre != perMetre || wanted.Size != size || !window().In(image.Rectangle{Max: size}) {
			snapped := func(metres float32) float32 {
				return float32(math.Floor(float64(metres*perMetre))-float64(size.X/2)) / perMetre
			}
			wanted.Corner, wanted.PerMetre, wanted.Size = mgl32.Vec2{snapped(eye[0]), snapped(eye[1])}, perMetre, size
		}
		q.Atlas, q.Screen = window(), image.Rect(0, 0, side, side).Add(h.size.Sub(image.Pt(side+h.px(10), side+h.px(10))))
	}
	if wanted.Size.X < 1 || wanted.Size.Y < 1 {
		return nil
	}
	if c.overlay == nil {
		c.overlay = gpu.NewOverlay(image.NewAlpha(image.Rect(0, 0, 1, 1)))
	}
	if wanted != p.Sheet {
		if p.Draw(wanted); state.WholeMap && state.Tint != nil {
			state.Tint(p)
		}
		c.overlay.SetPicture(&p.Picture)
	}
	q.Color = color.NRGBA{255, 255, 255, 255}
	at, offset := p.Pixel(eye), q.Screen.Min.Sub(q.Atlas.Min)
	at = mgl32.Vec2{
		mgl32.Clamp(at[0]+float32(offset.X), float32(q.Screen.Min.X), float32(q.Screen.Max.X)),
		mgl32.Clamp(at[1]+float32(offset.Y), float32(q.Screen.Min.Y), float32(q.Screen.Max.Y)),
	}
	h.cone(at, state.Eye.Azimuth, state.HalfView)
	north := pen{canvas: &h.canvas, at: image.Pt((q.Screen.Min.X+q.Screen.Max.X-h.cell.X)/2, q.Screen.Min.Y)}
	h.fill(image.Rectangle{north.at, north.at.Add(h.cell)}.Inset(-1), backing)
	north.letter('N', accent)
	return renderer.DrawOverlay(c.overlay, c.quad[:])
}

// cone marks the walker, and what it sees within an angle either side.
func (c *canvas) cone(at mgl32.Vec2, azimuth, half float32) {
	const slices = 8
	toward := func(angle, points float32) mgl32.Vec2 {
		return at.Add(camera.Forward(azimuth + angle).Vec2().Mul(points * c.scale))
	}
	glow := accent
	glow.A = 70
	for i := range slices {
		from, to := half*(2*float32(i)/slices-1), half*(2*float32(i+1)/slices-1)
		c.quads = append(c.quads, gpu.Quad{Triangle: [3]mgl32.Vec2{at, toward(from, 34), toward(to, 34)}, Color: glow})
	}
	for i, ink := range [...]color.NRGBA{{0, 0, 0, 255}, accent} {
		size := 8 - 2.5*float32(i)
		c.quads = append(c.quads, gpu.Quad{Triangle: [3]mgl32.Vec2{toward(0, size*1.2), toward(2.4, size), toward(-2.4, size)}, Color: ink})
	}
}
