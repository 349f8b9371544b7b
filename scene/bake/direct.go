package bake

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/scene"
)

// edgeSamples are offsets, in texels, over which a shadow's edge is smoothed.
var edgeSamples = [...]mgl32.Vec2{
	{0.1, -0.3}, {-0.1, 0.3}, {0.5, 0.1}, {-0.3, -0.5}, {-0.5, 0.5}, {-0.7, -0.1}, {0.3, 0.7}, {0.7, -0.7},
}

// lightDirectly fills a chart's part of b.direct with the sun's and the lamps' light.
func (b *baker) lightDirectly(c *chart, lamps []*scene.Lamp) {
	shadows := make([]uint64, c.fine.count())
	for texel := range c.fine.points() {
		at := c.samplePoint(c.fine.position(texel))
		b.direct[b.offset(c.origin.Add(texel))], shadows[c.fine.offset(texel)] = b.lightAt(c, at, lamps)
	}
	for texel := range c.fine.points() {
		if !onShadowEdge(&c.fine, shadows, texel) {
			continue
		}
		var sum mgl32.Vec3
		for _, offset := range edgeSamples {
			light, _ := b.lightAt(c, c.samplePoint(c.fine.position(texel).Add(offset.Mul(c.fine.spacing))), lamps)
			sum = sum.Add(light)
		}
		b.direct[b.offset(c.origin.Add(texel))] = sum.Mul(1 / float32(len(edgeSamples)))
	}
}

func onShadowEdge(l *lattice, shadows []uint64, texel image.Point) bool {
	for other := range l.around(texel) {
		if shadows[l.offset(other)] != shadows[l.offset(texel)] {
			return true
		}
	}
	return false
}

// lightAt returns the direct light on a face, and a bit for each source that is shadowed.
func (b *baker) lightAt(c *chart, point mgl32.Vec3, lamps []*scene.Lamp) (light mgl32.Vec3, shadows uint64) {
	normal := c.normalAt(point)
	add := func(source int, position, color mgl32.Vec3) {
		if b.casters.Blocked(point, position) {
			shadows ^= 1 << (source % 64)
		} else {
			light = light.Add(color)
		}
	}
	if facing := normal.Dot(b.lighting.ToSun); facing > 0 && b.lighting.Sun != (mgl32.Vec3{}) {
		beyond := b.level.Bounds.Size().Len() + 1
		add(0, point.Add(b.lighting.ToSun.Mul(beyond)), b.lighting.Sun.Mul(b.slant(facing, facing)))
	}
	for i, lamp := range lamps {
		toLamp := lamp.Position.Sub(point)
		distance := float32(math.Sqrt(float64(toLamp.LenSqr())))
		if facing := normal.Dot(toLamp) / distance; facing > 0 && distance < lamp.Range && -toLamp.Dot(lamp.Aim) >= distance*lamp.Aim.LenSqr() {
			// Grazing light is lifted a little, or floors would be dark a few steps from a lamp.
			add(i+1, lamp.Position, lamp.Color.Mul(b.slant(facing, facing*1.5/(0.5+facing))*lamp.Share(distance)))
		}
	}
	return light, shadows
}

// slant returns the share of light that a face gets at an angle with some cosine.
func (b *baker) slant(cosine, unlessClassic float32) float32 {
	if b.lighting.Classic {
		return 0.5 + 0.5*cosine
	}
	return unlessClassic
}

// A lampGrid finds the lamps near a chart without trying them all.
type lampGrid struct {
	side  float32 // of a square, in metres: the longest range
	lamps map[image.Point][]*scene.Lamp
}

func newLampGrid(lamps []scene.Lamp) lampGrid {
	g := lampGrid{side: 8, lamps: map[image.Point][]*scene.Lamp{}}
	for _, lamp := range lamps {
		g.side = max(g.side, lamp.Range)
	}
	for i := range lamps {
		square := g.square(lamps[i].Position)
		g.lamps[square] = append(g.lamps[square], &lamps[i])
	}
	return g
}

func (g lampGrid) square(p mgl32.Vec3) image.Point {
	return latticeOver(p.Vec2(), p.Vec2(), g.side).first
}

func (g lampGrid) reaching(c *chart) (lamps []*scene.Lamp) {
	for square := range pointsOf(image.Rectangle{g.square(c.box.Min), g.square(c.box.Max).Add(image.Pt(1, 1))}.Inset(-1)) {
		lamps = append(lamps, g.lamps[square]...)
	}
	return slices.DeleteFunc(lamps, func(lamp *scene.Lamp) bool {
		behind := c.normal.Dot(lamp.Position.Sub(c.outline[0].Position)) <= 0
		return behind || c.box.DistanceSquared(lamp.Position) >= lamp.Range*lamp.Range
	})
}
