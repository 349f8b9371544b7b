package gpu

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/mapwalk/mapwalk/scene"
)

// Ways of sampling that overrule a texture's own.
const (
	ownSampler = iota
	crispSampler
	// These two have no mip levels: their coordinates jump at seams, where a level chosen by slope would draw a line.
	cylinderSampler
	cubeSampler
)

type samplers [cubeSampler + 1]uint32

func newSamplers(filter Filter) (s samplers) {
	gl.GenSamplers(int32(len(s)-1), &s[crispSampler])
	minify, magnify := filter.modes()
	for way, modes := range map[int][3]int32{
		crispSampler: {minify, gl.NEAREST, gl.REPEAT}, cylinderSampler: {magnify, magnify, gl.REPEAT}, cubeSampler: {magnify, magnify, gl.CLAMP_TO_EDGE},
	} {
		gl.SamplerParameteri(s[way], gl.TEXTURE_MIN_FILTER, modes[0])
		gl.SamplerParameteri(s[way], gl.TEXTURE_MAG_FILTER, modes[1])
		gl.SamplerParameteri(s[way], gl.TEXTURE_WRAP_S, modes[2])
	}
	return s
}

func (s *samplers) of(style *scene.Style, layer *scene.Layer) uint32 {
	switch {
	case layer.Coords == scene.Cylinder:
		return s[cylinderSampler]
	case layer.Coords == scene.Cube:
		return s[cubeSampler]
	case style.Crisp:
		return s[crispSampler]
	}
	return s[ownSampler]
}
