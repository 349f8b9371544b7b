package cells

import (
	"bytes"
	"image"
	"math"

	"github.com/mapwalk/mapwalk/scene"
)

// An Occlusion is the ambient occlusion of a flat plan, as a lightmap seen from
// above. It costs a table look-up for each cell, where baking would cost rays.
type Occlusion struct {
	Lightmap *image.RGBA
	perCell  int // texels along a cell's side; the outer ones lie on its edges
}

// Occlude draws the occlusion map of a plan whose floors all have one height.
func (p *Plan) Occlude() *Occlusion {
	const texelBudget = 1 << 20
	o := &Occlusion{perCell: 8}
	for o.perCell > 2 && (len(p.Cells)*o.perCell*o.perCell > texelBudget || max(p.Width, p.Height)*o.perCell > 4096) {
		o.perCell /= 2
	}
	bounds := image.Rect(0, 0, (p.Width+2)*o.perCell+1, (p.Height+2)*o.perCell+1)
	o.Lightmap = &image.RGBA{Pix: bytes.Repeat(grey(1), bounds.Dx()*bounds.Dy()), Stride: 4 * bounds.Dx(), Rect: bounds}

	var tiles [1 << 9][]byte // by which of a cell's 3×3 neighbourhood are solid
	rowBytes := 4 * (o.perCell + 1)
	for y := range p.Height {
		for x := range p.Width {
			if !p.column(x, y).hasFloor() {
				continue
			}
			solid := 0
			for bit := range 9 {
				if p.column(x+bit%3-1, y+bit/3-1).Shape == Solid {
					solid |= 1 << bit
				}
			}
			if tiles[solid] == nil {
				tiles[solid] = o.tile(solid)
			}
			corner := o.Lightmap.PixOffset((x+1)*o.perCell, (y+1)*o.perCell)
			for row := range o.perCell + 1 {
				copy(o.Lightmap.Pix[corner+row*o.Lightmap.Stride:], tiles[solid][row*rowBytes:][:rowBytes])
			}
		}
	}
	return o
}

func grey(brightness float64) []byte {
	level := byte(math.Round(brightness * scene.LightmapOne))
	return []byte{level, level, level, 255}
}

// tile darkens each texel by how much of a tent, one cell wide, around it is solid.
func (o *Occlusion) tile(solid int) (pixels []byte) {
	shares := func(texel int) [3]float64 {
		t := float64(texel) / float64(o.perCell)
		before, after := 2*math.Pow(max(0.5-t, 0), 2), 2*math.Pow(max(t-0.5, 0), 2)
		return [3]float64{before, 1 - before - after, after}
	}
	for y := range o.perCell + 1 {
		for x := range o.perCell + 1 {
			across, down, covered := shares(x), shares(y), 0.0
			for bit := range 9 {
				covered += float64(solid>>bit&1) * across[bit%3] * down[bit/3]
			}
			pixels = append(pixels, grey(1-0.72*covered)...)
		}
	}
	return pixels
}

// light points a face at the map. A wall reads the floor before it: its foot the
// dark edge, and its head the middle of the cell. Tops stay at texel (0, 0), which is clear.
func (o *Occlusion) light(outline []scene.Vertex, q *quad, points []point) {
	if q.kind == topQuad {
		return
	}
	normal, size := q.normal(), o.Lightmap.Rect.Size()
	across := func(cells float32, texels int) float32 {
		return min(max(((cells+1)*float32(o.perCell)+0.5)/float32(texels), 0), 1)
	}
	for i, at := range points {
		var out float32
		if q.z1 > q.z0 {
			out = (at.z - q.z0) / (q.z1 - q.z0) / 2
		}
		outline[i].LightUV = scene.PackLightUV(across(float32(at.x)+normal[0]*out, size.X), across(float32(at.y)+normal[1]*out, size.Y))
	}
}
