package assets

import (
	"math"
	"sync"
)

// hash returns a number from 0 to 1 that depends only on its arguments.
func hash(x, y, seed int) float32 {
	h := uint32(x)*0x9E3779B1 + uint32(y)*0x85EBCA77 + uint32(seed)*0xC2B2AE3D + 0x27D4EB2F
	h = (h ^ h>>15) * 0x2C1B3C6D
	h = (h ^ h>>12) * 0x297A2D39
	return float32((h^h>>15)>>8) / (1 << 24)
}

// A noise is a square of values around zero, mostly within ±1, that tiles.
type noise [textureSide * textureSide]float32

func (n *noise) at(x, y int) float32 {
	return n[(y&(textureSide-1))*textureSide+x&(textureSide-1)]
}

// noises holds the two fields from which every pattern is made.
type noises struct {
	cloud *noise // broad patches
	grain *noise // specks a few pixels wide
}

var sharedNoises = sync.OnceValue(func() noises { return noises{fractal(4, 0.58, 1), fractal(64, 0.8, 2)} })

// fractal sums octaves of value noise, from cells across to one a pixel, each
// weaker than the last by gain. Doubling the sum so far, rather than each octave
// by itself, makes it cost little more than its last octave.
func fractal(cells int, gain float32, seed int) *noise {
	field := make([]float32, cells*cells)
	for strength := float32(1); ; strength *= gain {
		for i := range field {
			field[i] += strength * (2*hash(i, cells, seed) - 1)
		}
		if cells == textureSide {
			return (*noise)(field)
		}
		field, cells = doubled(field, cells), 2*cells
	}
}

// doubled enlarges a tiling square smoothly to twice its side.
func doubled(field []float32, side int) []float32 {
	larger := make([]float32, 4*len(field))
	for y := range 2 * side {
		near, far := field[y/2*side:][:side], field[(y/2+y%2*2-1)&(side-1)*side:][:side]
		for x := range 2 * side {
			other := (x/2 + x%2*2 - 1) & (side - 1)
			larger[y*2*side+x] = (9*near[x/2] + 3*near[other] + 3*far[x/2] + far[other]) / 16
		}
	}
	return larger
}

// A pebble is the nearest of a set of scattered points.
type pebble struct {
	shade float32 // from 0 to 1, its own
	edge  float32 // pixels to the border with the next one
}

// scatter returns a function that finds the pebble at a pixel, among about
// across² that tile. Across is a power of two.
func scatter(across, seed int) func(x, y int) pebble {
	type site struct{ x, y, shade float32 }
	cell, stride := textureSide/across, across+2
	sites := make([]site, stride*stride) // with a border that wraps around
	for i := range sites {
		column, row := i%stride-1, i/stride-1
		own := func(n int) float32 { return hash(column&(across-1), row&(across-1), seed+n) }
		sites[i] = site{(float32(column) + 0.1 + 0.8*own(0)) * float32(cell), (float32(row) + 0.1 + 0.8*own(1)) * float32(cell), own(2)}
	}
	return func(x, y int) (p pebble) {
		x, y = x&(textureSide-1), y&(textureSide-1)
		first, second := float32(math.MaxFloat32), float32(math.MaxFloat32)
		corner := y*across/textureSide*stride + x*across/textureSide
		for row := range 3 {
			for _, s := range sites[corner+row*stride:][:3] {
				dx, dy := s.x-float32(x), s.y-float32(y)
				if squared := dx*dx + dy*dy; squared < first {
					first, second, p.shade = squared, first, s.shade
				} else if squared < second {
					second = squared
				}
			}
		}
		p.edge = (sqrt(second) - sqrt(first)) / 2
		return p
	}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func abs(x float32) float32 { return float32(math.Abs(float64(x))) }

// ramp rises smoothly from 0 at low to 1 at high.
func ramp(low, high, x float32) float32 {
	t := (x - low) / (high - low)
	switch {
	case t <= 0:
		return 0
	case t >= 1:
		return 1
	}
	return t * t * (3 - 2*t)
}
