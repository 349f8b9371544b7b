package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
)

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
