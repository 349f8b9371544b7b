// Package scene holds a level in a form that knows no file format: it meshes
// polygons into vertex buffers and chooses which ranges of them a view needs.
//
// Everything is in map space: X east, Y south, Z up, in metres. A face's outward
// normal is cross(b−a, c−a).
package scene

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
)

// A Level is everything that is needed to draw a map and walk through it.
type Level struct {
	*Mesh

	// Lightmap multiplies the colour of lit surfaces; see LightmapOne. It may be nil.
	Lightmap *image.RGBA
	// Shading lights surfaces by the way they face. It is nil where the lightmap
	// holds all the light.
	Shading *Shading
	// Fade, if not nil, lights surfaces by their distance from the eye.
	Fade *Fade
	// Lighting is what package bake turns into a lightmap. It may be nil.
	Lighting *Lighting

	// Sky is the upper hemisphere in stereographic projection: the zenith at the
	// centre, the horizon on the inscribed circle, north at the top and east on the
	// right. It is nil for a level with no sky of its own.
	Sky *image.RGBA
	// SkyIsBackdrop says that the sky is only there to look at, and is no part of the map.
	SkyIsBackdrop bool
	// Fog, if not nil, hides the far plane and fills the backdrop.
	Fog *Fog

	// Visibility, if not nil, lets a frame leave out what walls hide.
	Visibility Visibility
	// Barriers, if not nil, returns more that stops the walker but is never drawn. It
	// is called when the walker first moves, and returns the same mesh each time.
	// It has the same movers as the level.
	Barriers func() *Mesh
	// Volumes, if not nil, is called when the walker first moves.
	Volumes func() []Volume
	// Locate, if not nil, says where in its file a point of a surface is.
	Locate func(source uint32, point mgl32.Vec3) Place

	Starts         []camera.Pose // the first is the default
	StartsInFlight bool          // there is nowhere to stand
	Body           Body
	Units          Units
}
