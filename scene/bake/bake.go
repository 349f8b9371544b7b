// Package bake turns a level's lamps, sun and sky into a lightmap, with shadows,
// ambient occlusion and one bounce.
package bake

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
)

const (
	gamma     = 2.2
	brightest = 4.5 // the most light that a lightmap holds: just under 2 to the power of gamma
)

// A baker holds what the passes share.
type baker struct {
	level    *scene.Level
	lighting *scene.Lighting
	casters  *spatial.Index
	atlas
	direct []mgl32.Vec3 // linear light at each texel of the atlas
}

// Lit returns a copy of a level with its Lighting baked into a lightmap. The
// original may be drawn and walked meanwhile. Indexed meshes cast shadows but are left evenly lit.
func Lit(original *scene.Level) *scene.Level {
	level := new(*original)
	level.Mesh = new(*original.Mesh)
	level.Vertices = slices.Clone(level.Vertices)
	b := baker{
		level:    level,
		lighting: level.Lighting,
		casters:  spatial.New(func(m *scene.Material) bool { return !m.Shadowless }, level.Mesh),
		atlas:    layOut(level.Mesh),
	}
	b.direct = make([]mgl32.Vec3, b.size.X*b.size.Y)
	lamps := newLampGrid(b.lighting.Lamps)
	parallel.For(len(b.charts), func(i int) { b.lightDirectly(&b.charts[i], lamps.reaching(&b.charts[i])) })

	lightmap := image.NewRGBA(image.Rectangle{Max: b.size})
	lightmap.SetRGBA(0, 0, b.encode(mgl32.Vec3{1, 1, 1})) // where a zero LightUV points
	gather := newGatherer(&b)
	parallel.For(len(b.charts), func(i int) {
		c := &b.charts[i]
		indirect := gather.probes(c)
		for at := range pointsOf(image.Rectangle{Max: c.fine.size}.Inset(-gutter)) {
			texel := image.Pt(min(max(at.X, 0), c.fine.size.X-1), min(max(at.Y, 0), c.fine.size.Y-1))
			light := b.direct[b.offset(c.origin.Add(texel))].Add(indirect.at(c.fine.position(texel)))
			lightmap.SetRGBA(c.origin.X+at.X, c.origin.Y+at.Y, b.encode(light))
		}
	})
	level.Lightmap = lightmap
	return level
}

// encode turns linear light into a factor on sRGB colours. Bright light is eased
// toward the most that a lightmap holds, and keeps its hue.
func (b *baker) encode(light mgl32.Vec3) color.RGBA {
	if b.lighting.Classic {
		most := min(cmp.Or(b.lighting.Brightest, 2), 255/scene.LightmapOne)
		light = light.Mul(scene.LightmapOne * most / max(light[0], light[1], light[2], most))
		return color.RGBA{uint8(light[0] + 0.5), uint8(light[1] + 0.5), uint8(light[2] + 0.5), 255}
	}
	if peak := max(light[0], light[1], light[2]); peak > 1 {
		light = light.Mul((1 + (brightest-1)*(peak-1)/(peak+brightest-2)) / peak)
	}
	channel := func(linear float32) uint8 {
		return encodeTable[int(float32(math.Sqrt(float64(linear/brightest)))*float32(len(encodeTable)-1)+0.5)]
	}
	return color.RGBA{channel(light[0]), channel(light[1]), channel(light[2]), 255}
}

// encodeTable is indexed by the square root of the light, which spaces the dark end finely.
var encodeTable = func() (table [1024]uint8) {
	for i := range table {
		root := float64(i) / float64(len(table)-1)
		table[i] = uint8(math.Round(scene.LightmapOne * math.Pow(root*root*brightest, 1/gamma)))
	}
	return table
}()

// Linear converts an sRGB colour, from 0 to 1, to linear light.
func Linear(srgb mgl32.Vec3) (linear mgl32.Vec3) {
	for i, value := range srgb {
		linear[i] = float32(math.Pow(float64(value), gamma))
	}
	return linear
}
