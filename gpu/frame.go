package gpu

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/shaders"
)

// A Frame describes one picture.
type Frame struct {
	scene.View
	Mode Mode
	// Void, if not nil, is the sRGB colour of pixels that neither geometry nor the
	// level's own sky covers. The sky then stops at the horizon.
	Void *mgl32.Vec3
}

// A Mode is what a frame shows of each surface.
type Mode uint8

// The modes.
const (
	Lit     Mode = iota
	Albedo       // texture times base colour, with no light or fog
	Normals      // map-space normal × 0.5 + 0.5
	Depth        // 1 − √((w − near)/(far − near)): white is near
)

func (m Mode) String() string { return [...]string{"lit", "albedo", "normals", "depth"}[m] }

// Stats counts what a frame submitted.
type Stats struct {
	DrawCalls, Triangles int
	Culling              time.Duration // of the CPU, choosing and ordering what to draw
}

// features returns what the shader for one style of a level's surfaces must do.
func (m Mode) features(level *scene.Level, style scene.Style) shaders.Features {
	features := [...]shaders.Features{
		Lit: shaders.Textured, Albedo: shaders.Textured, Normals: shaders.ViewNormals, Depth: shaders.ViewDepth,
	}[m]
	lit := m == Lit && !style.Unlit
	return features | when(style.Cutout, shaders.Cutout) | when(m == Lit && level.Fog != nil, shaders.Fog) |
		when(lit && level.Lightmap != nil, shaders.Lightmap) | when(lit && level.Shading != nil, shaders.Shading)
}

func when(wanted bool, feature shaders.Features) shaders.Features {
	if wanted {
		return feature
	}
	return 0
}

func (f *Frame) showsSky(level *scene.Level) bool { return level.Sky != nil && f.Mode <= Albedo }

// backdrop returns the colour of pixels that nothing covers.
func (f *Frame) backdrop(level *scene.Level) mgl32.Vec3 {
	switch {
	case f.Void != nil:
		return *f.Void
	case f.Mode == Lit && level.Fog != nil:
		return level.Fog.Color
	}
	return mgl32.Vec3{}
}
