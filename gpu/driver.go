package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/mapwalk/mapwalk/projection"
)

// A driver is what the current context can do.
type driver struct {
	name                                  string
	clipControl                           bool
	maxAnisotropy, maxSamples, maxTexture int
	maxCanvas                             int
}

func queryDriver(coreOnly bool) driver {
	var extensions []string
	if !coreOnly {
		for i := range integer(gl.NUM_EXTENSIONS) {
			extensions = append(extensions, gl.GoStr(gl.GetStringi(gl.EXTENSIONS, uint32(i))))
		}
	}
	d := driver{
		name:          gl.GoStr(gl.GetString(gl.RENDERER)),
		clipControl:   slices.Contains(extensions, "GL_ARB_clip_control"),
		maxAnisotropy: 1,
		maxSamples:    integer(gl.MAX_SAMPLES),
		maxTexture:    integer(gl.MAX_TEXTURE_SIZE),
		maxCanvas:     integer(gl.MAX_RENDERBUFFER_SIZE),
	}
	if slices.Contains(extensions, "GL_EXT_texture_filter_anisotropic") {
		d.maxAnisotropy = integer(gl.MAX_TEXTURE_MAX_ANISOTROPY)
	}
	return d
}

func integer(name uint32) int {
	var value int32
	gl.GetIntegerv(name, &value)
	return int(value)
}

func (d driver) software() bool {
	return slices.ContainsFunc([]string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"},
		func(mark string) bool { return strings.Contains(strings.ToLower(d.name), mark) })
}

// resolve fills in a configuration's zero fields, and refuses what the driver cannot do.
func (d driver) resolve(c Config) (Config, error) {
	anisotropy, samples, depth := min(8, d.maxAnisotropy), min(4, d.maxSamples), projection.DepthW
	if d.software() {
		anisotropy, samples = 1, 1
	}
	if c.Filter >= Nearest { // Drivers blend texels when anisotropy is on.
		anisotropy = 1
	}
	if d.clipControl {
		depth = projection.DepthReversed
	}
	c.Anisotropy, c.Samples, c.Depth = cmp.Or(c.Anisotropy, anisotropy), cmp.Or(c.Samples, samples), cmp.Or(c.Depth, depth)
	switch {
	case c.Depth == projection.DepthReversed && !d.clipControl:
		return c, errors.New("reversed depth needs GL_ARB_clip_control, which this driver lacks; the w path is as precise")
	case c.Anisotropy > d.maxAnisotropy:
		return c, fmt.Errorf("anisotropy %d is past this driver's limit of %d", c.Anisotropy, d.maxAnisotropy)
	case c.Samples > d.maxSamples:
		return c, fmt.Errorf("%d samples are past this driver's limit of %d", c.Samples, d.maxSamples)
	}
	return c, nil
}

func (d driver) checkCanvas(size image.Point) error {
	limit := d.maxCanvas
	if size.X < 1 || size.Y < 1 || size.X > limit || size.Y > limit {
		return fmt.Errorf("cannot draw %dx%d pixels: this driver takes 1 to %d a side", size.X, size.Y, limit)
	}
	return nil
}

// checkErrors returns the first error that OpenGL has recorded, and clears the rest.
func checkErrors(doing string) error {
	code := gl.GetError()
	for range 8 { // There is a flag for each kind of error.
		if gl.GetError() == gl.NO_ERROR {
			break
		}
	}
	switch code {
	case gl.NO_ERROR:
		return nil
	case gl.OUT_OF_MEMORY:
		return fmt.Errorf("the graphics driver ran out of memory while %s", doing)
	}
	return fmt.Errorf("OpenGL error 0x%04X while %s", code, doing)
}
