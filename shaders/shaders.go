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
	Lightmap
	Shading
	Fog
	ViewNormals
	ViewDepth
	AboveHorizon // the sky leaves the lower hemisphere alone
)

var macros = [...]string{
	"DEPTH_W", "MULTISAMPLE", "TEXTURED", "CUTOUT", "LIGHTMAP", "SHADING", "FOG",
	"VIEW_NORMALS", "VIEW_DEPTH", "ABOVE_HORIZON",
}

// A Variant is a program with some features switched on.
type Variant struct {
	Program  Program
	Features Features
}

// Source returns the text of the variant's two shaders.
func (v Variant) Source() (vertex, fragment string, err error) {
	var head strings.Builder
	head.WriteString("#version 410 core\n")
	for bit, macro := range macros {
		if v.Features&(1<<bit) != 0 {
			head.WriteString("#define " + macro + "\n")
		}
	}
	var texts [3][]byte
	for i, name := range [...]string{"frame.glsl", string(v.Program) + ".vert", string(v.Program) + ".frag"} {
		if texts[i], err = files.ReadFile(name); err != nil {
			return "", "", err
		}
	}
	common := head.String() + string(texts[0]) + "#line 1\n"
	return common + string(texts[1]), common + string(texts[2]), nil
}
