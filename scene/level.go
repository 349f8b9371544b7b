// Package scene holds a level in a form that knows no file format: it meshes
// polygons into vertex buffers and chooses which ranges of them a view needs.
//
// Everything is in map space: X east, Y south, Z up, in metres. A face's outward
// normal is cross(b−a, c−a).
package scene

import (
	"fmt"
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

// A Place is a part of a map's file, such as "linedef" 12 or "cell" 3, 4.
type Place struct {
	Kind    string
	Numbers [2]int
	Count   int // of numbers
}

func (p Place) String() string {
	if p.Count == 2 {
		return fmt.Sprintf("%s %d,%d", p.Kind, p.Numbers[0], p.Numbers[1])
	}
	return fmt.Sprint(p.Kind, " ", p.Numbers[0])
}

// Numbered returns a Locate for sources that number runs of things, in order. The last run needs no length.
func Numbered(kinds []string, lengths ...int) func(uint32, mgl32.Vec3) Place {
	return func(source uint32, _ mgl32.Vec3) Place {
		run, number := 0, int(source)
		for ; run < len(lengths) && number >= lengths[run]; run++ {
			number -= lengths[run]
		}
		return Place{kinds[run], [2]int{number}, 1}
	}
}

// LightmapOne is the lightmap value that leaves a colour as it is. Higher ones
// brighten it, up to twice.
const LightmapOne = 127.5

// Fog thickens with distance from the eye.
type Fog struct {
	Color mgl32.Vec3 // sRGB, 0 to 1
	Reach float32    // where it hides everything, as a fraction of the far plane's distance
}

// A Fade is light that is stronger near the eye. At w metres along the line of
// sight, a face's colour is multiplied by base + min(Reach/w, Most), kept within
// Least and 1. The base runs from −1 to 1 with the alpha of the face's vertices.
type Fade struct{ Reach, Most, Least float32 }

// Shading is light with no shadows. Its colours are factors on sRGB values.
type Shading struct {
	ToSun       mgl32.Vec3 // unit vector
	Sun         mgl32.Vec3 // added to a face that meets the sun squarely
	Sky, Ground mgl32.Vec3 // on faces that look up and down; others get a blend
}

// Daylight returns shading that shows a level's form: a warm sun in the south-west, and a cool sky.
func Daylight() *Shading {
	return &Shading{
		ToSun: camera.Pose{}.Turned(mgl32.DegToRad(235), mgl32.DegToRad(42)).LineOfSight(),
		Sun:   mgl32.Vec3{0.48, 0.41, 0.28}, Sky: mgl32.Vec3{0.78, 0.82, 0.9}, Ground: mgl32.Vec3{0.8, 0.78, 0.76},
	}
}

// Lighting is the sources of light in a level. Its colours are linear: a white
// face that receives 1 is drawn white.
type Lighting struct {
	Lamps   []Lamp
	ToSun   mgl32.Vec3 // unit vector
	Sun     mgl32.Vec3 // on a face that meets it squarely
	Sky     mgl32.Vec3 // on a face that sees nothing but sky
	Ambient mgl32.Vec3 // everywhere, though less in corners
	// Classic asks for light as Quake's compilers make it: colours are factors on
	// sRGB values, faces get half their light at any angle, and nothing bounces.
	Classic bool
	// Brightest is the most that classic light comes to. Zero means all that a lightmap holds.
	Brightest float32
}

// A Lamp is a point of light.
type Lamp struct {
	Position mgl32.Vec3
	Color    mgl32.Vec3 // linear, close to the lamp
	Range    float32    // metres to where it is gone
	Falloff  Falloff
	Radius   float32 // metres, for the inverse falloffs
	// Aim, if not zero, is a spotlight's axis. Its length is the cosine of the angle to the cone's edge.
	Aim mgl32.Vec3
}

// A Falloff is how a lamp dims at a distance d.
type Falloff uint8

// The falloffs.
const (
	Smooth         Falloff = iota // (1 − d/Range)²
	Linear                        // 1 − d/Range
	Inverse                       // Radius/d
	InverseSquare                 // (Radius/d)²
	SoftenedSquare                // (Radius/(d + Radius))²
	Constant
)

// Share returns how much of the lamp's colour reaches a distance within its range.
func (l *Lamp) Share(metres float32) float32 {
	switch fade := 1 - metres/l.Range; l.Falloff {
	case Smooth:
		return fade * fade
	case Linear:
		return fade
	case Inverse:
		return l.Radius / metres
	case InverseSquare:
		return l.Radius * l.Radius / (metres * metres)
	case SoftenedSquare:
		return l.Radius * l.Radius / ((metres + l.Radius) * (metres + l.Radius))
	}
	return 1
}

// A Body is the size and gait of the walker for whom a level was made.
type Body struct {
	Radius    float64 // metres: half the side of an upright box
	Height    float64 // metres
	EyeHeight float64 // metres above the feet
	Step      float64 // the highest ledge climbed without a jump, in metres
	Jump      float64 // metres that a jump lifts the feet
	Speed     float64 // metres a second, walking
}

// Human returns the body for levels that are built to real scale.
func Human() Body {
	return Body{Radius: 0.3, Height: 1.8, EyeHeight: 1.6, Step: 0.55, Jump: 1.1, Speed: 4}
}

// Scaled returns a body that is larger by a factor.
func (b Body) Scaled(factor float64) Body {
	return Body{b.Radius * factor, b.Height * factor, b.EyeHeight * factor, b.Step * factor, b.Jump * factor, b.Speed * factor}
}
