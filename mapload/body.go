package mapload

import (
	"cmp"
	"slices"

	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// fitBody gives the walker the size and speed that the user asks for. Where it arrives, its feet stay put.
func fitBody(level *scene.Level, options *Options) {
	body, was := &level.Body, level.Body.EyeHeight
	if options.Scale != 0 && level.Units.AnglesFromEast { // The games' units are fixed, so the walker changes size instead.
		*body = body.Scaled(source.GameUnit / options.Scale)
	}
	headroom := body.Height - body.EyeHeight
	body.EyeHeight, body.Speed = cmp.Or(options.EyeHeight, body.EyeHeight), cmp.Or(options.Speed, body.Speed)
	rise := body.EyeHeight - was
	if body.Height = max(body.Height, body.EyeHeight+headroom/2); rise == 0 {
		return
	}
	for i := range level.Starts {
		level.Starts[i].Eye[2] += rise
	}
	if volumes := level.Volumes; volumes != nil {
		level.Volumes = func() []scene.Volume {
			raised := slices.Clone(volumes())
			for i := range raised {
				raised[i].To.Eye[2] += rise
			}
			return raised
		}
	}
}
