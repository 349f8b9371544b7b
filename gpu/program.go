package gpu

import (
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/shaders"
)

// Texture units. GLSL 4.10 cannot bind samplers, so link does, by name.
const (
	unitTextures = iota
	unitLightmap
	unitPicture
	unitLayers // and one more for each layer of an effect
	unitGreys  = unitLayers + scene.MaxLayers
)

var samplerNames = [...]string{unitTextures: "textures\x00", unitLightmap: "lightmap\x00", unitPicture: "picture\x00"}

// programs compiles each variant when it is first used.
type programs map[shaders.Variant]program

type program struct {
	id    uint32
	style int32 // the place of its style array
}

func (p programs) use(variant shaders.Variant) (program, error) {
	linked, ok := p[variant]
	if !ok {
		id, err := link(variant)
		if err != nil {
			return linked, fmt.Errorf("building the %s shader: %w", variant.Program, err)
		}
		linked = program{id, gl.GetUniformLocation(id, gl.Str("style\x00"))}
		p[variant] = linked
	}
	gl.UseProgram(linked.id)
	return linked, nil
}

func (p programs) release() {
	for _, linked := range p {
		gl.DeleteProgram(linked.id)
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
	for i := range int32(scene.MaxLayers) {
		gl.ProgramUniform1i(program, gl.GetUniformLocation(program, gl.Str(fmt.Sprintf("layers[%d]\x00", i))), unitLayers+i)
		gl.ProgramUniform1i(program, gl.GetUniformLocation(program, gl.Str(fmt.Sprintf("greys[%d]\x00", i))), unitGreys+i)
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
