package gpu

import (
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/shaders"
)

// A batchPlan is what is worked out once about a batch.
type batchPlan struct {
	features shaders.Features          // that suit the driver
	defines  string                    // of its effect
	moves    bool                      // with time
	gathered [scene.MaxLayers]gathered // of those layers that are
}

// plan also uploads the pictures that it gathers.
func (r *Renderer) plan(l *Level, style *scene.Style) (p batchPlan) {
	p.features = when(l.gatheredLight.texture != 0, shaders.GatheredLightmap) | when(l.gatheredLight.grey, shaders.GreyLightmap) |
		when(r.llvmpipe && (style.Effect == nil || len(style.Effect.Layers) <= shaders.MostRelayedLayers), shaders.Relayed)
	if style.Effect == nil {
		return p
	}
	for i, layer := range layersOf(style.Effect) {
		if p.features&shaders.Relayed != 0 && r.config.Filter == Trilinear && r.config.Anisotropy == 1 && !style.Crisp && gatherable(&layer) {
			if picture := layer.Frames[0]; l.gathered[picture].texture == 0 {
				l.gathered[picture] = gatherLevels(picture)
				l.bytes += l.gathered[picture].bytes
			}
			p.gathered[i] = l.gathered[layer.Frames[0]]
		}
	}
	p.defines, p.moves = effectDefines(style.Effect, &p), style.Effect.Moves()
	return p
}
