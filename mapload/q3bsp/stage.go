package q3bsp

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// overbright is what the engine multiplies the picture by, having drawn it at half scale.
const overbright = 2

var factors = map[string]scene.Factor{
	"gl_zero": scene.Zero, "gl_one": scene.One, "gl_src_color": scene.OwnColor, "gl_one_minus_src_color": scene.OneMinusOwnColor,
	"gl_src_alpha": scene.OwnAlpha, "gl_one_minus_src_alpha": scene.OneMinusOwnAlpha,
	"gl_dst_alpha": scene.UnderAlpha, "gl_one_minus_dst_alpha": scene.OneMinusUnderAlpha,
	"gl_dst_color": scene.UnderColor, "gl_one_minus_dst_color": scene.OneMinusUnderColor,
}

// blend reads a blendFunc. A factor that is unknown, or on the wrong side, is one.
func (s statement) blend() scene.Blend {
	if named, ok := map[string]scene.Blend{"add": scene.Add, "filter": scene.Multiply, "blend": scene.Over}[s.word(1)]; ok {
		return named
	}
	factor := func(word string, barred scene.Factor) scene.Factor {
		if f, ok := factors[word]; ok && f != barred && f != barred+1 {
			return f
		}
		return scene.One
	}
	return scene.Blend{Own: factor(s.word(1), scene.OwnColor), Under: factor(s.word(2), scene.UnderColor)}
}

// wave reads a shape, base, amplitude, phase and frequency from word i on.
func (s statement) wave(i int) *scene.Wave {
	w := &scene.Wave{Base: s.number(i + 1), Amplitude: s.number(i + 2), Phase: s.number(i + 3), Frequency: s.number(i + 4)}
	switch s.word(i) {
	case "triangle":
		w.Shape = scene.Triangle
	case "square":
		w.Shape = scene.Square
	case "sawtooth":
		w.Shape = scene.Sawtooth
	case "inversesawtooth":
		w.Shape, w.Base, w.Amplitude = scene.Sawtooth, w.Base+w.Amplitude, -w.Amplitude
	}
	return w
}

func (s statement) vector(i int) mgl32.Vec3 {
	return mgl32.Vec3{s.number(i), s.number(i + 1), s.number(i + 2)}
}

// A stage is a layer while it is being read.
type stage struct {
	scene.Layer
	pictures    []string
	mapped      bool // it names a picture, white or the lightmap
	rgbGen      statement
	alphaGiven  bool
	writesDepth bool
}

func readStage(statements []statement) *stage {
	st := &stage{Layer: scene.NewLayer()}
	for _, s := range statements {
		switch s.word(0) {
		case "map", "clampmap":
			st.mapped, st.Clamp = len(s) > 1, [2]bool{s.word(0) == "clampmap", s.word(0) == "clampmap"}
			if st.Lightmap = s.word(1) == "$lightmap"; st.mapped && !st.Lightmap && s.word(1) != "$whiteimage" && s.word(1) != "*white" {
				st.pictures = s[1:2]
			}
		case "animmap", "clampanimmap":
			const mostFrames = 8
			st.FPS, st.pictures, st.mapped = s.number(1), s[min(2, len(s)):min(2+mostFrames, len(s))], len(s) > 2
		case "blendfunc":
			st.Blend = s.blend()
		case "alphafunc":
			st.Test = map[string]scene.AlphaTest{"gt0": scene.AboveZero, "lt128": scene.BelowHalf, "ge128": scene.AtLeastHalf}[s.word(1)]
		case "depthwrite":
			st.writesDepth = true
		case "rgbgen":
			st.rgbGen = s
		case "alphagen":
			st.readAlpha(s)
		case "tcgen", "texgen":
			st.readCoords(s)
		case "tcmod":
			st.readMod(s)
		}
	}
	st.applyColor()
	return st
}

func (st *stage) readAlpha(s statement) {
	st.alphaGiven = true
	switch s.word(1) {
	case "wave":
		st.AlphaWave = s.wave(2)
	case "const":
		st.Tint[3] = s.number(2)
	case "vertex":
		st.VertexAlpha = scene.Multiplied
	case "oneminusvertex":
		st.VertexAlpha = scene.Inverted
	case "lightingspecular": // A highlight that is dark from most places.
		st.Tint[3] = 0.05
	case "portal":
		st.Tint[3] = 0.5
	}
}

// applyColor follows rgbGen. A stage that only scales what is under it is not brightened again.
func (st *stage) applyColor() {
	scale, b := float32(overbright), st.Blend
	if b.Own >= scene.UnderColor || b.Under == scene.OwnColor || b.Under == scene.OneMinusOwnColor {
		scale = 1
	}
	fallback := "identity"
	if b.Own == scene.One || b.Own == scene.OwnAlpha {
		fallback = "identitylighting"
	}
	switch cmp.Or(st.rgbGen.word(1), fallback) {
	case "identity":
	case "exactvertex", "lightingdiffuse":
		st.VertexColor = scene.Multiplied
	case "vertex":
		if st.VertexColor, scale = scene.Multiplied, 1; !st.alphaGiven {
			st.VertexAlpha = scene.Multiplied
		}
	case "oneminusvertex":
		st.VertexColor, scale = scene.Inverted, 1
	case "wave":
		st.ColorWave, scale = st.rgbGen.wave(2), 1
	case "const":
		st.Tint, scale = st.rgbGen.vector(2).Vec4(st.Tint[3]), 1
	default:
		scale = 1
	}
	st.Tint = st.Tint.Vec3().Mul(scale).Vec4(st.Tint[3])
}

func (st *stage) readCoords(s statement) {
	switch s.word(1) {
	case "environment":
		st.Coords = scene.Reflection
	case "lightmap":
		st.Coords = scene.LightmapUV
	case "vector":
		st.Coords = scene.Planar
		for i := range st.Planes {
			st.Planes[i] = source.GameDirection(s.vector(2 + 3*i)).Mul(1 / source.GameUnit).Vec4(0)
		}
	}
}

func (st *stage) readMod(s statement) {
	var mod scene.Mod
	switch s.word(1) {
	case "scroll":
		mod.Scroll = s.vector(2).Vec2()
	case "scale":
		mod.Matrix = mgl32.Scale2D(s.number(2), s.number(3))
		st.Ripple.Amplitude *= (s.number(2) + s.number(3)) / 2 // It is applied last, so it must carry the scale.
	case "rotate":
		mod.Spin = -mgl32.DegToRad(s.number(2))
	case "stretch":
		mod.Stretch = s.wave(2)
	case "transform":
		mod.Matrix = mgl32.Mat3{s.number(2), s.number(3), 0, s.number(4), s.number(5), 0, s.number(6), s.number(7), 1}
	case "turb":
		st.Ripple.Wave = *s.wave(1)
		return
	}
	st.Mods = append(st.Mods, mod)
}

// layer finishes the stage, with its pictures from want.
func (st *stage) layer(want func(name string) *image.NRGBA, hasLightmap bool) scene.Layer {
	for _, name := range st.pictures {
		st.Frames = append(st.Frames, want(name))
	}
	st.Lightmap = st.Lightmap && hasLightmap // Without one, the engine shows white.
	return st.Layer
}
