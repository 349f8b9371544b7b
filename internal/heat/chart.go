package heat

import (
	"image/color"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/internal/plan"
)

// A Chart is a finished survey, for the window.
type Chart struct{ survey *survey }

// Worst returns the worst views, in order.
func (c *Chart) Worst() (poses []camera.Pose) {
	for _, v := range c.survey.worst() {
		poses = append(poses, v.eye)
	}
	return poses
}

// Tint colours a plan as the heat map is.
func (c *Chart) Tint(p *plan.Plotter) {
	top := c.survey.scaleTop()
	for i, value := range c.survey.values(&p.Sheet) {
		if x, y := i%p.Size.X, i/p.Size.X; value >= 0 && p.Picture.NRGBAAt(x, y) != plan.Wall {
			p.Picture.SetNRGBA(x, y, color.NRGBA(shade(value/top)))
		}
	}
}
