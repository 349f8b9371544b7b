// Package assets holds the demo level, and draws the default textures and sky.
package assets

import (
	_ "embed"
	"image"
	"maps"
	"slices"
	"sync"
)

// Demo is the built-in level, in Mapwalk's own TOML format.
//
//go:embed demo.toml
var Demo string

// textureSide is the width and height in pixels of every default texture, which
// lets them share one texture array. They are drawn to span two metres.
const textureSide = 512

var textures = map[string]func() *image.NRGBA{
	"bars":      once(bars),
	"brick":     once(brick),
	"cobbles":   once(cobbles),
	"crate":     once(crate),
	"earth":     once(earth),
	"flagstone": once(flagstone),
	"grass":     once(grass),
	"hedge":     once(hedge),
	"ice":       once(ice),
	"iron":      once(iron),
	"lava":      once(lava),
	"marble":    once(marble),
	"missing":   once(missing),
	"paving":    once(paving),
	"planks":    once(planks),
	"plaster":   once(plaster),
	"rock":      once(rock),
	"sandstone": once(sandstone),
	"stone":     once(stone),
	"tiles":     once(tiles),
	"water":     once(water),
}

func once(p pattern) func() *image.NRGBA {
	return sync.OnceValue(func() *image.NRGBA { return paint(p) })
}

// TextureNames lists the default textures in alphabetical order.
func TextureNames() []string { return slices.Sorted(maps.Keys(textures)) }

// Texture returns a default texture, or nil if there is none of that name. It is
// drawn on first use and then shared, so do not change it.
func Texture(name string) *image.NRGBA {
	if draw, ok := textures[name]; ok {
		return draw()
	}
	return nil
}
