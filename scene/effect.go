package scene

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Limits on an effect. What is past them is not drawn.
const (
	MaxLayers  = 8
	MaxDeforms = 3
)

// An Effect is a look that one lit texture cannot give. Its layers are blended in
// turn, the first with what is behind the surface. They are all drawn in one pass.
type Effect struct {
	Layers  []Layer
	Deforms []Deform
	// Order sorts see-through effects: the higher is drawn later.
	Order int
	// Lit multiplies the result by the level's light, as a plain material's texture is.
	Lit bool
}

// A Layer is a picture, where it lies, its tint, and how it is blended.
type Layer struct {
	Frames   []*image.NRGBA // shown in turn; with none, the layer is white
	FPS      float32
	Lightmap bool // shows the level's lightmap, as it is stored, in place of frames

	Coords Coords
	Planes [2]mgl32.Vec4 // for Planar: u and v are their dot products with (position, 1)
	Height float32       // for Dome: of the clouds, in radii of the world beneath them
	Mods   []Mod         // applied to the coordinates in turn
	Ripple Ripple
	Clamp  [2]bool // u and v stop at the picture's edges

	Tint                 mgl32.Vec4 // colour and alpha; may exceed 1
	ColorWave, AlphaWave *Wave      // multiply the tint, within 0 to 1
	VertexColor          VertexUse
	VertexAlpha          VertexUse

	Test  AlphaTest
	Blend Blend
}

// NewLayer returns an opaque, untinted layer of some frames.
func NewLayer(frames ...*image.NRGBA) Layer {
	return Layer{Frames: frames, Tint: mgl32.Vec4{1, 1, 1, 1}, Blend: Replace}
}

// Coords says where a layer's texture coordinates come from.
type Coords uint8

// From Dome on, coordinates depend only on the direction from the eye, as a sky's do.
const (
	SurfaceUV  Coords = iota
	LightmapUV        // Vertex.LightUV
	Reflection        // the line of sight, mirrored in the surface
	Planar            // see Layer.Planes
	Dome              // the angles from east and from north, in radians, of a point on a sphere of clouds
	Canopy            // east and north of the unit direction, once its height is tripled
	Cylinder          // turns clockwise from east, and the tangent of the angle below the horizon
	Cube              // six squares side by side: east, west, north, south, up, down
)

// A VertexUse is how a layer takes Vertex.Color.
type VertexUse uint8

// The uses.
const (
	Ignored VertexUse = iota
	Multiplied
	Inverted // multiplied by one minus it
	Shaded   // multiplied by it and by the level's Shading; only for the colour
)

// An AlphaTest says which texels of a layer count. Where the first layer fails
// its test, the surface has a hole.
type AlphaTest uint8

// The tests.
const (
	AnyAlpha AlphaTest = iota
	AboveZero
	BelowHalf
	AtLeastHalf
)

// A Factor weighs one side of a blend.
type Factor uint8

// The factors. "Own" is the layer's, and "Under" is what it is laid on.
const (
	Zero Factor = iota
	One
	OwnColor
	OneMinusOwnColor
	OwnAlpha
	OneMinusOwnAlpha
	UnderAlpha
	OneMinusUnderAlpha
	UnderColor         // only for Blend.Own
	OneMinusUnderColor // only for Blend.Own
)

// A Blend gives layer × Own + what is under it × Under.
type Blend struct{ Own, Under Factor }

// The usual blends.
var (
	Replace  = Blend{One, Zero}
	Add      = Blend{One, One}
	Multiply = Blend{UnderColor, Zero}
	Over     = Blend{OwnAlpha, OneMinusOwnAlpha}
)

// Hides reports whether nothing that is under the layer shows through it.
func (b Blend) Hides() bool { return b.Under == Zero && b.Own < UnderColor }

// A Mod changes texture coordinates. Its zero fields do nothing.
type Mod struct {
	Matrix  mgl32.Mat3
	Scroll  mgl32.Vec2 // repeats a second
	Spin    float32    // radians a second, about the middle of the picture
	Stretch *Wave      // the picture's size, about its middle
}

// A Ripple makes texture coordinates swim, by Amplitude repeats.
type Ripple struct {
	Wave
	// PerPixel takes the phase from the coordinates, half a cycle to a repeat.
	// Otherwise it is taken at each vertex, a cycle to 32 m.
	PerPixel bool
}

// A Deform moves vertices by a wave, in metres.
type Deform struct {
	Wave
	Spread mgl32.Vec3 // its dot product with the position is added to the phase
	Along  mgl32.Vec3 // zero for the vertex's normal
}

// Transform returns the matrix of the layer's mods, for (u, v, 1).
func (l *Layer) Transform(seconds float64) mgl32.Mat3 {
	whole := mgl32.Ident3()
	then := func(m mgl32.Mat3) { whole = m.Mul3(whole) }
	aboutMiddle := func(m mgl32.Mat3) { then(mgl32.Translate2D(0.5, 0.5).Mul3(m).Mul3(mgl32.Translate2D(-0.5, -0.5))) }
	for i := range l.Mods {
		mod := &l.Mods[i]
		if mod.Matrix != (mgl32.Mat3{}) {
			then(mod.Matrix)
		}
		if mod.Scroll != (mgl32.Vec2{}) {
			then(mgl32.Translate2D(float32(fraction(float64(mod.Scroll[0])*seconds)), float32(fraction(float64(mod.Scroll[1])*seconds))))
		}
		if mod.Spin != 0 {
			aboutMiddle(mgl32.HomogRotate2D(float32(math.Mod(float64(mod.Spin)*seconds, 2*math.Pi))))
		}
		if mod.Stretch != nil {
			if size := mod.Stretch.At(seconds); size != 0 {
				aboutMiddle(mgl32.Scale2D(1/size, 1/size))
			}
		}
	}
	return whole
}

// TintAt returns the tint with its waves applied.
func (l *Layer) TintAt(seconds float64) mgl32.Vec4 {
	tint := l.Tint
	if l.ColorWave != nil {
		tint = tint.Vec3().Mul(mgl32.Clamp(l.ColorWave.At(seconds), 0, 1)).Vec4(tint.W())
	}
	if l.AlphaWave != nil {
		tint[3] *= mgl32.Clamp(l.AlphaWave.At(seconds), 0, 1)
	}
	return tint
}

// Frame returns the picture that the layer shows, or nil.
func (l *Layer) Frame(seconds float64) *image.NRGBA {
	if len(l.Frames) == 0 {
		return nil
	}
	count := float64(len(l.Frames))
	return l.Frames[min(max(int(fraction(seconds*float64(l.FPS)/count)*count), 0), len(l.Frames)-1)]
}

// Moves reports whether the effect changes with time.
func (e *Effect) Moves() bool {
	for i := range e.Layers {
		l := &e.Layers[i]
		if len(l.Frames) > 1 || l.Ripple.Amplitude != 0 || l.ColorWave != nil || l.AlphaWave != nil {
			return true
		}
		for _, mod := range l.Mods {
			if mod != (Mod{Matrix: mod.Matrix}) {
				return true
			}
		}
	}
	return len(e.Deforms) > 0
}

// reach returns how far the effect can move a vertex.
func (e *Effect) reach() (metres float32) {
	for _, d := range e.Deforms {
		metres += (mgl32.Abs(d.Base) + mgl32.Abs(d.Amplitude)) * max(d.Along.Len(), 1)
	}
	return metres
}
