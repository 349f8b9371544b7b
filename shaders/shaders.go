// Package shaders holds the GLSL 4.10 programs, and specialises them by #define
// so that no fragment pays for a feature that it does not use.
package shaders

import (
	"embed"
	"strings"
)

//go:embed *.vert *.frag *.glsl
var files embed.FS

// A Program names a vertex shader and a fragment shader.
type Program string

// The programs.
const (
	Level   Program = "level"
	Sky     Program = "sky"
	Overlay Program = "overlay"
)

// Features is a set of switches.
type Features uint32

// Each feature defines the macro at the same place in macros.
const (
	DepthW      Features = 1 << iota // write distance to gl_FragDepth
	Multisample                      // sample the lightmap inside the triangle
	Textured
	Cutout
	Decal
	AxialSprite
	FreeSprite
	Blended     // give the share of what is behind as a second colour
	Brightens   // that share may pass 1, and nothing is added
	Tinted      // by the vertex's colour
	Doubled     // its light is stored at half scale
	LightLayers // an effect's layers may read the lightmap
	Faceted
	TwoSided
	Glows
	Fade
	Haze
	Lightmap
	Shading
	Fog
	ViewNormals
	ViewDepth
	ViewLight
	ViewInk      // one colour, given for the draw
	AboveHorizon // the sky leaves the lower hemisphere alone
)

var macros = [...]string{
	"DEPTH_W", "MULTISAMPLE", "TEXTURED", "CUTOUT", "DECAL", "AXIAL_SPRITE", "FREE_SPRITE", "BLENDED", "BRIGHTENS",
	"TINTED", "DOUBLED", "LIGHT_LAYERS", "FACETED", "TWO_SIDED", "GLOWS", "FADE", "HAZE", "LIGHTMAP", "SHADING", "FOG",
	"VIEW_NORMALS", "VIEW_DEPTH", "VIEW_LIGHT", "VIEW_INK", "ABOVE_HORIZON",
}

// A Variant is a program with some features switched on.
type Variant struct {
	Program  Program
	Features Features
	Defines  string // lines of its own
}

// Source returns the text of the variant's two shaders.
func (v Variant) Source() (vertex, fragment string, err error) {
	var head strings.Builder
	head.WriteString("#version 410 core\n" + v.Defines)
	for bit, macro := range macros {
		if v.Features&(1<<bit) != 0 {
			head.WriteString("#define " + macro + "\n")
		}
	}
	var texts [4][]byte
	for i, name := range [...]string{"frame.glsl", string(v.Program) + ".vert", string(v.Program) + ".frag", "layers.glsl"} {
		if texts[i], err = files.ReadFile(name); err != nil {
			return "", "", err
		}
	}
	common := head.String() + string(texts[0]) + "#line 1\n"
	return common + string(texts[1]), common + strings.Replace(string(texts[2]), `#include "layers.glsl"`, string(texts[3]), 1), nil
}
