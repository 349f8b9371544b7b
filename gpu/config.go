package gpu

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/mapwalk/mapwalk/projection"
)

// A Config says how a Renderer draws. Zero fields are chosen to suit the driver.
type Config struct {
	Depth  projection.Depth
	Filter Filter
	// Anisotropy and Samples (MSAA) are off at 1. At 0 they are on with a hardware
	// renderer and off with a software one.
	Anisotropy, Samples int
	// CoreOnly ignores the driver's extensions and its shortcuts, which leaves bare OpenGL 4.1.
	CoreOnly bool
}

// A Filter is a way of sampling textures.
type Filter uint8

// The filters.
const (
	Trilinear Filter = iota
	Bilinear         // within the nearest mip level
	Nearest          // the nearest texel of the nearest mip level
	Point            // the nearest texel, with no mipmaps
)

func (f Filter) String() string { return [...]string{"trilinear", "bilinear", "nearest", "point"}[f] }

func (f Filter) modes() (minify, magnify int32) {
	modes := [...][2]int32{
		Trilinear: {gl.LINEAR_MIPMAP_LINEAR, gl.LINEAR},
		Bilinear:  {gl.LINEAR_MIPMAP_NEAREST, gl.LINEAR},
		Nearest:   {gl.NEAREST_MIPMAP_NEAREST, gl.NEAREST},
		Point:     {gl.NEAREST, gl.NEAREST},
	}[f]
	return modes[0], modes[1]
}
