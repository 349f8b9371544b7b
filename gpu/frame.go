package gpu

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/scene"
)

// A Frame describes one picture.
type Frame struct {
	scene.View
	Mode    Mode
	Seconds float64 // the time, for effects
	// Void, if not nil, is the sRGB colour of pixels that neither geometry nor the
	// level's own sky covers. The sky then stops at the horizon.
	Void *mgl32.Vec3
}

// A Mode is what a frame shows of each surface.
type Mode uint8

// The modes.
const (
	Lit       Mode = iota
	Albedo         // texture times base colour, with no light or fog
	Normals        // map-space normal × 0.5 + 0.5
	Depth          // 1 − √((w − near)/(far − near)): white is near
	Light          // half of what multiplies the texture
	Wireframe      // the edges of the triangles in front
	Overdraw       // OverdrawInk, added once each time that a pixel is shaded
	ModeCount
)

func (m Mode) String() string {
	return [...]string{"lit", "albedo", "normals", "depth", "light", "wireframe", "overdraw"}[m]
}

// OverdrawInk runs from red through yellow to white as it adds up.
var OverdrawInk = [3]int{64, 30, 14}

// Stats counts what a frame submitted.
type Stats struct {
	DrawCalls, Triangles int
	Moves                bool          // something in view changes with time
	Culling              time.Duration // of the CPU, choosing and ordering what to draw
}

func (f *Frame) showsSky(level *scene.Level) bool {
	return level.Sky != nil && f.Mode <= Albedo && (f.Void == nil || !level.SkyIsBackdrop)
}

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
