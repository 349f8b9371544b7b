// Floor draws the least that a frame can cost, for `make compare`. It shares no drawing code with the renderer that it measures.
package main

import (
	"crypto/rand"
	"errors"
	"image"
	"log"
	"os"
	"runtime"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/mapwalk/mapwalk/internal/glwindow"
)

func init() { runtime.LockOSThread() }

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: floor lit|point")
	}
	log.Fatal(drawFloor(os.Args[1]))
}

// A wall that runs away from the eye, over the whole screen.
const floorVertex = `out vec2 place;
void main() {
	vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
	float distance = 1.0 + 0.6 * corner.x;
	place = corner * vec2(4.0 * distance, 2.5);
	gl_Position = vec4(corner * distance, 0.1, distance);
}`

// drawFloor shades each pixel once with the driver's own filters and presents it, until it is
// killed. The kind is "lit", a trilinear texture times a lightmap, or "point".
func drawFloor(kind string) error {
	const width, height, side = 1280, 720, 256
	window, err := glwindow.Open("floor", image.Pt(width, height))
	if err == nil {
		err = gl.Init()
	}
	if err != nil {
		return err
	}
	window.Show()
	glfw.SwapInterval(0)

	light, filters := "texture(light, 0.02 * place)", [2][2]int32{{gl.LINEAR_MIPMAP_LINEAR, gl.LINEAR}, {gl.LINEAR, gl.LINEAR}}
	if kind == "point" {
		light, filters[0] = "0.8", [2]int32{gl.NEAREST, gl.NEAREST}
	}
	program := gl.CreateProgram()
	for stage, text := range map[uint32]string{
		gl.VERTEX_SHADER:   floorVertex,
		gl.FRAGMENT_SHADER: "uniform sampler2D wall, light; in vec2 place; out vec4 color; void main() { color = texture(wall, place) * " + light + "; }",
	} {
		shader := gl.CreateShader(stage)
		source, _ := gl.Strs("#version 410 core\n" + text + "\x00")
		gl.ShaderSource(shader, 1, source, nil)
		gl.CompileShader(shader)
		gl.AttachShader(program, shader)
	}
	gl.LinkProgram(program)
	gl.UseProgram(program)
	gl.Uniform1i(gl.GetUniformLocation(program, gl.Str("light\x00")), 1)

	made := func(generate func(int32, *uint32)) (name uint32) {
		generate(1, &name)
		return name
	}
	texels := make([]byte, 4*side*side)
	_, _ = rand.Read(texels) // It never fails.
	for unit, filter := range filters {
		gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
		gl.BindTexture(gl.TEXTURE_2D, made(gl.GenTextures))
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter[0])
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter[1])
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(texels))
		gl.GenerateMipmap(gl.TEXTURE_2D)
	}
	target := made(gl.GenFramebuffers)
	gl.BindFramebuffer(gl.FRAMEBUFFER, target)
	for _, buffer := range [...][2]uint32{{gl.COLOR_ATTACHMENT0, gl.RGBA8}, {gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT32F}} {
		name := made(gl.GenRenderbuffers)
		gl.BindRenderbuffer(gl.RENDERBUFFER, name)
		gl.RenderbufferStorage(gl.RENDERBUFFER, buffer[1], width, height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, buffer[0], gl.RENDERBUFFER, name)
	}
	gl.BindVertexArray(made(gl.GenVertexArrays))
	gl.Enable(gl.DEPTH_TEST)
	for gl.GetError() == gl.NO_ERROR {
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, target)
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, 0)
		gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
		window.SwapBuffers()
		glfw.PollEvents()
	}
	return errors.New("the floor met an OpenGL error")
}
