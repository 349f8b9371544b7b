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
	ViewInk          // one colour, given for the draw
	AboveHorizon     // the sky leaves the lower hemisphere alone
	Relayed          // pixels get their uniforms as inputs; only with MostRelayedLayers or fewer
	GatheredLightmap // see gathered.glsl
	GreyLightmap     // and it has one channel
)

// MostRelayedLayers keeps a relayed program within 32 inputs.
const MostRelayedLayers = 4

var macros = [...]string{
	"DEPTH_W", "MULTISAMPLE", "TEXTURED", "CUTOUT", "DECAL", "AXIAL_SPRITE", "FREE_SPRITE", "BLENDED", "BRIGHTENS",
	"TINTED", "DOUBLED", "LIGHT_LAYERS", "FACETED", "TWO_SIDED", "GLOWS", "FADE", "HAZE", "LIGHTMAP", "SHADING", "FOG",
	"VIEW_NORMALS", "VIEW_DEPTH", "VIEW_LIGHT", "VIEW_INK", "ABOVE_HORIZON", "RELAYED", "GATHERED_LIGHTMAP", "GREY_LIGHTMAP",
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
	vertex, err = expand(string(v.Program) + ".vert")
	if err == nil {
		fragment, err = expand(string(v.Program) + ".frag")
	}
	return head.String() + vertex, head.String() + "#define FRAGMENT_STAGE\n" + fragment, err
}

// expand returns a file's text with those that it includes, which GLSL cannot do itself.
func expand(name string) (string, error) {
	data, err := files.ReadFile(name)
	var text strings.Builder
	for line := range strings.Lines(string(data)) {
		if included, ok := strings.CutPrefix(line, "#include "); ok && err == nil {
			line, err = expand(strings.Trim(included, "\"\r\n"))
		}
		text.WriteString(line)
	}
	return text.String(), err
}
