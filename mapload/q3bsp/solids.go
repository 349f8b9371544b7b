package q3bsp

import (
	"github.com/mapwalk/mapwalk/mapload/internal/brush"
	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/scene"
)

// barriers returns what the game collides with: brushes and patches, and no other face.
func (b *bsp) barriers(placed []quake.Placement, movers []scene.Mover, faces []placedFace) *scene.Mesh {
	builder := scene.Builder{Materials: []scene.Material{{Name: "brush"}}, Movers: movers}
	stops := func(shader int) bool {
		return record.Has(b.shaders, shader) && b.shaders[shader].contents&solidContents != 0
	}
	budget := 2 * len(b.sides) // Brushes that share their sides could otherwise multiply them.
	for _, p := range placed {
		for _, s := range record.Span(b.brushes, b.models[p.Model].firstBrush, b.models[p.Model].brushes) {
			if budget -= max(s.sides, 1); !p.Solid() || !stops(s.shader) || budget < 0 {
				continue
			}
			builder.Mover = p.Mover
			quake.AddSolid(&builder, b.planesOf(s), p.Origin)
		}
	}
	for i := range faces {
		if f := &faces[i]; f.kind == patchFace && f.solid && stops(f.shader) {
			builder.Mover = f.mover
			builder.AddMesh(0, 0, f.convert(nil, nil), f.Triangles)
		}
	}
	return builder.Build()
}

func (b *bsp) planesOf(s solid) (planes []brush.Plane) {
	for _, plane := range record.Span(b.sides, s.firstSide, s.sides) {
		planes = append(planes, record.Span(b.planes, plane, 1)...)
	}
	return planes
}

func (b *bsp) volumes() []scene.Volume {
	const ladderFlag = 0x8
	volumes := quake.Quake3.Volumes(b.entities, func(i int) (scene.Box, bool) { return b.entities[i].Box(b.bounds) })
	budget := 2 * len(b.sides)
	for _, s := range record.Span(b.brushes, b.models[0].firstBrush, b.models[0].brushes) {
		if budget -= max(s.sides, 1); !record.Has(b.shaders, s.shader) || budget < 0 {
			continue
		}
		if liquid, ladder := b.shaders[s.shader].contents&quake.LiquidContents != 0, b.shaders[s.shader].flags&ladderFlag != 0; liquid || ladder {
			volumes = quake.AppendContents(volumes, liquid, ladder, b.planesOf(s))
		}
	}
	return volumes
}
