package quake

import (
	"image/color"
	"path"

	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

func (s *textureSources) findPalette(f Family) *picture.Palette {
	name := "gfx/palette.lmp"
	if f == SecondFamily {
		name = "pics/colormap.pcx"
	}
	for _, file := range []string{name, path.Base(name)} {
		data, _ := resource.ReadFile(s.images.Search, file)                       // What cannot be read is too short.
		if palette, ok := picture.ReadPalette(data[max(len(data)-768, 0):]); ok { // A PCX ends with it.
			return palette
		}
	}
	s.in.Warnf(s.in.At(0, 0), "there is no %s, so colours are only near the game's; name the game's folder with --with", name)
	return ramps()
}

// ramps stands in for the palette, which is sixteen runs of sixteen shades.
func ramps() (p *picture.Palette) {
	ends := [16][2][3]int{
		{{0, 0, 0}, {235, 235, 235}}, {{14, 10, 6}, {144, 110, 40}}, {{10, 10, 16}, {136, 136, 200}}, {{2, 2, 0}, {108, 108, 16}},
		{{8, 0, 0}, {128, 0, 0}}, {{18, 18, 0}, {176, 104, 36}}, {{34, 18, 8}, {250, 180, 30}}, {{12, 8, 0}, {226, 178, 150}},
		{{170, 140, 164}, {16, 8, 8}}, {{186, 116, 160}, {16, 8, 8}}, {{218, 196, 186}, {16, 12, 8}}, {{110, 132, 122}, {8, 12, 8}},
		{{254, 242, 28}, {12, 8, 0}}, {{0, 0, 254}, {12, 12, 16}}, {{44, 0, 0}, {248, 210, 140}}, {{170, 124, 60}, {255, 240, 220}},
	}
	p = &picture.Palette{}
	for i := range p {
		from, to, step := ends[i/16][0], ends[i/16][1], i%16
		channel := func(c int) uint8 { return uint8(from[c] + (to[c]-from[c])*step/15) }
		p[i] = color.NRGBA{channel(0), channel(1), channel(2), 255}
	}
	return p
}
