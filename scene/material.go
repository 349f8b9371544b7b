package scene

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// A Material says how surfaces look and behave. The zero value is white, lit and solid.
type Material struct {
	Name string
	// Texture repeats, with (0, 0) at its top-left corner and (1, 1) at the opposite
	// one. Nil is white. A material with an effect does not use it.
	Texture *image.NRGBA
	Style
	Passable   bool // the walker goes through it
	Shadowless bool // baked light goes through it
	// Grown marks a barrier that already has the walker's size added to it, and so
	// stops only the walker's centre.
	Grown bool
}

// A Style is the part of a material that needs a draw call of its own.
type Style struct {
	Unlit     bool // drawn at the texture's own brightness
	VertexLit bool // Vertex.Color is its light, scaled as a lightmap is
	Glows     bool // the texture's alpha is how far it is lit, so that it glows where that is 0
	Cutout    bool // absent where the texture's alpha is under a half
	Thing     bool // an item or marker, which a view may leave out
	TwoSided  bool
	Faceted   bool // shaded by each triangle's own plane, whatever its vertices' normals
	Crisp     bool // its texels are squares when it is magnified
	Decal     bool // it lies on another surface, and wins over it
	Sky       bool // it hides what is behind it, and is drawn after what is solid
	Sprite    Sprite
	Effect    *Effect
	Haze      *Haze
}

// A Sprite is a way of turning to face the viewer. A sprite's vertex has its
// pivot for a position, and a SpriteOffset for a LightUV.
type Sprite uint8

// The ways.
const (
	NoSprite    Sprite = iota
	AxialSprite        // about the vertex's normal
	FreeSprite         // about both axes of the screen
)

const spriteUnitsPerMetre = 512

// SpriteOffset packs the metres, up to 64, from a sprite's pivot to its corner.
func SpriteOffset(right, up float32) LightUV {
	pack := func(metres float32) uint16 { return uint16(mgl32.Clamp(metres*spriteUnitsPerMetre+32768.5, 0, 65535)) }
	return LightUV{pack(right), pack(up)}
}

func (l LightUV) spriteReach() float32 {
	return mgl32.Vec2{float32(l[0]) - 32768, float32(l[1]) - 32768}.Len() / spriteUnitsPerMetre
}

// A Haze is a body of fog that a surface lies in.
type Haze struct {
	Color mgl32.Vec3
	Depth float32 // metres of it that hide everything
	// Plane bounds it: its dot product with (position, 1) is positive in the fog.
	Plane mgl32.Vec4
}

// A Phase is a part of the frame. Phases are drawn in order.
type Phase uint8

// Cut-outs come after what is opaque, since they defeat early depth tests.
const (
	OpaquePhase Phase = iota
	CutoutPhase
	SkyPhase
	BlendedPhase
)

// Drawn is false for an effect with no layers.
func (s *Style) Drawn() bool { return s.Effect == nil || len(s.Effect.Layers) > 0 }

// Phase returns when surfaces of the style are drawn.
func (s *Style) Phase() Phase {
	layered := s.Effect != nil && len(s.Effect.Layers) > 0
	switch {
	case s.Sky:
		return SkyPhase
	case s.Effect != nil && (!layered || !s.Effect.Layers[0].Blend.Hides()):
		return BlendedPhase
	case s.Cutout || layered && s.Effect.Layers[0].Test != AnyAlpha:
		return CutoutPhase
	}
	return OpaquePhase
}
