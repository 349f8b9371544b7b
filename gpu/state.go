package gpu

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/shaders"
)

// drawState is the fixed-function state that differs between batches.
type drawState struct {
	culls, writesDepth, blends bool
	crisp, adds                bool
	brightens                  bool // see shaders.Brightens
}

func newDrawState(style *scene.Style, features shaders.Features) drawState {
	blends := features&shaders.Blended != 0
	return drawState{!style.TwoSided && style.Sprite == scene.NoSprite, !blends, blends, style.Crisp, false, features&shaders.Brightens != 0}
}

func (r *Renderer) setState(wanted drawState) {
	if r.state != wanted {
		r.forceState(wanted)
	}
}

func (r *Renderer) forceState(s drawState) {
	if s.crisp || r.state.crisp {
		gl.BindSampler(unitTextures, r.samplers[crispSampler]*uint32(flag(s.crisp)))
	}
	r.state = s
	enable(gl.CULL_FACE, s.culls)
	enable(gl.BLEND, s.blends || s.adds)
	gl.DepthMask(s.writesDepth)
	switch {
	case s.adds:
		gl.BlendFunc(gl.ONE, gl.ONE)
	case s.brightens:
		gl.BlendFuncSeparate(gl.DST_COLOR, gl.SRC1_COLOR, gl.ZERO, gl.ONE)
	case s.blends:
		gl.BlendFuncSeparate(gl.ONE, gl.SRC1_COLOR, gl.ZERO, gl.ONE)
	}
}

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}
