// Package hud draws what the window shows over the level.
package hud

import (
	"image"
	"image/color"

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
