package cells

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/scene"
)

// bandRows is how many rows are meshed together: few enough to stay in the cache.
const bandRows = 4 * longestRun

// Mesh adds the plan's faces to a builder. With an occlusion map, which only a
// flat plan can have, they take their light from it; otherwise they are left to be baked.
func (p *Plan) Mesh(builder *scene.Builder, occlusion *Occlusion) {
	// A baked floor must stop at the wall, or the dark beneath it would seep out.
	m := newMesher(p, occlusion != nil)
	var bands []image.Rectangle
	for y := -1; y <= p.Height; y += bandRows {
		bands = append(bands, image.Rect(-1, y, p.Width+1, min(y+bandRows, p.Height+1)))
	}
	quads := make([][]quad, len(bands))
	parallel.For(len(bands), func(i int) { quads[i] = m.quads(bands[i]) })

	points, sizes := make([][]point, len(bands)), make([][]uint16, len(bands))
	parallel.For(len(bands), func(i int) {
		s := newStitcher(bands[i], quads[max(i-1, 0):min(i+2, len(bands))])
		outlines, counts := make([]point, 0, 5*len(quads[i])), make([]uint16, len(quads[i]))
		for j := range quads[i] {
			before := len(outlines)
			outlines = s.outline(outlines, &quads[i][j])
			counts[j] = uint16(len(outlines) - before)
		}
		points[i], sizes[i] = outlines, counts
	})

	faces, vertices := 0, 0
	for i := range bands {
		faces, vertices = faces+len(quads[i]), vertices+len(points[i])
	}
	builder.Reserve(faces, vertices, vertices-2*faces)
	forks := make([]*scene.Builder, len(bands))
	for i := range bands {
		forks[i] = builder.Fork(len(quads[i]), len(points[i]), len(points[i])-2*len(quads[i]))
	}
	parallel.For(len(bands), func(i int) {
		var outline []scene.Vertex
		rest := points[i]
		for j, size := range sizes[i] {
			q := &quads[i][j]
			if outline = p.vertices(outline, q, rest[:size]); occlusion != nil {
				occlusion.light(outline, q, rest[:size])
			}
			forks[i].AddPolygon(q.material, p.Source(q.cell()), outline)
			rest = rest[size:]
		}
	})
}

func (q *quad) normal() mgl32.Vec3 {
	switch q.kind {
	case floorQuad, topQuad:
		return mgl32.Vec3{0, 0, 1}
	case ceilingQuad:
		return mgl32.Vec3{0, 0, -1}
	}
	dx, dy := Side(q.kind).Step()
	return mgl32.Vec3{float32(-dx), float32(-dy), 0}
}

// cell returns the first of the cells whose face a quad is.
func (q *quad) cell() (x, y int) {
	normal := q.normal()
	return int(min(q.x0, q.x1)) - max(int(normal[0]), 0), int(min(q.y0, q.y1)) - max(int(normal[1]), 0)
}

// vertices turns points into an outline, in the memory of an old one.
func (p *Plan) vertices(outline []scene.Vertex, q *quad, points []point) []scene.Vertex {
	finish := &p.Finishes[q.material]
	across, down := finish.Axes(q.normal())
	outline = slices.Grow(outline[:0], len(points))[:len(points)]
	var wholeU, wholeV float32 // repeats taken off, so that far faces keep their precision
	for i, at := range points {
		x, y := float32(at.x)*p.CellSize, float32(at.y)*p.CellSize
		u, v := x*across[0]+y*across[1], y*down[1]+at.z*down[2]
		if i == 0 {
			wholeU, wholeV = float32(int(u)), float32(int(v))
		}
		vertex := &outline[i]
		vertex.Position[0], vertex.Position[1], vertex.Position[2] = p.Origin[0]+x, p.Origin[1]+y, at.z
		vertex.UV[0], vertex.UV[1], vertex.LightUV, vertex.Color = u-wholeU, v-wholeV, scene.LightUV{}, finish.Color
	}
	return outline
}
