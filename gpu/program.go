package gpu

import (
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/mapwalk/mapwalk/shaders"
)

// Texture units. GLSL 4.10 cannot bind samplers, so link does, by name.
const (
	unitTextures = iota
	unitLightmap
	unitPicture
)

var samplerNames = [...]string{unitTextures: "textures\x00", unitLightmap: "lightmap\x00", unitPicture: "picture\x00"}

// programs compiles each variant when it is first used.
type programs map[shaders.Variant]uint32

func (p programs) use(variant shaders.Variant) (uint32, error) {
	program, ok := p[variant]
	if !ok {
		var err error
		if program, err = link(variant); err != nil {
			return 0, fmt.Errorf("building the %s shader: %w", variant.Program, err)
		}
		p[variant] = program
	}
	gl.UseProgram(program)
	return program, nil
}

func (p programs) release() {
	for _, program := range p {
		gl.DeleteProgram(program)
	}
	clear(p)
}

func link(variant shaders.Variant) (uint32, error) {
	vertex, fragment, err := variant.Source()
	if err != nil {
		return 0, err
	}
	program := gl.CreateProgram()
	log := attach(program, gl.VERTEX_SHADER, vertex) + attach(program, gl.FRAGMENT_SHADER, fragment)
	gl.LinkProgram(program)
	var linked int32
	if gl.GetProgramiv(program, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		log += infoLog(program, gl.GetProgramInfoLog)
		gl.DeleteProgram(program)
		return 0, fmt.Errorf("the driver says: %s", log)
	}
	for unit, name := range samplerNames { // A sampler that is absent is at −1, which GL ignores.
		gl.ProgramUniform1i(program, gl.GetUniformLocation(program, gl.Str(name)), int32(unit))
	}
	return program, nil
}

// attach compiles a shader into a program, and returns what the compiler said.
func attach(program, kind uint32, source string) string {
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader) // It lives on until the program goes.
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	return infoLog(shader, gl.GetShaderInfoLog)
}

func infoLog(object uint32, get func(uint32, int32, *int32, *uint8)) string {
	var length int32
	text := make([]byte, 4096)
	get(object, int32(len(text)), &length, &text[0])
	return string(text[:length])
}
