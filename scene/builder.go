package scene

import (
	"image/color"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/internal/parallel"
)

// MaxMaterials is the most materials that one mesh can have.
const MaxMaterials = 1 << 16

// A Builder collects polygons and indexed meshes. The zero value is ready to use.
// Positions must be finite.
type Builder struct {
	// Materials is the list that surfaces refer to by index. It may be filled in
	// at any time before Build.
	Materials []Material
	Movers    []Mover
	// Mover is the number of the one that surfaces are now added to, or zero.
	Mover uint32

	vertices []Vertex
	indices  []uint32
	surfaces []Surface
	clipper  earClipper
}

// Reserve makes room, so that a large mesh is not copied as it grows.
func (b *Builder) Reserve(surfaces, vertices, triangles int) {
	b.surfaces = slices.Grow(b.surfaces, surfaces)
	b.vertices = slices.Grow(b.vertices, vertices)
	b.indices = slices.Grow(b.indices, 3*triangles)
}

// Fork hands some reserved room to a new builder, which another goroutine may fill.
// It must be given exactly that much before b is built, and is not built itself.
func (b *Builder) Fork(surfaces, vertices, triangles int) *Builder {
	return &Builder{surfaces: claim(&b.surfaces, surfaces), vertices: claim(&b.vertices, vertices), indices: claim(&b.indices, 3*triangles)}
}

// claim lengthens a slice within its capacity, and returns it as it was, with room for just the new part.
func claim[T any](items *[]T, count int) []T {
	start := len(*items)
	*items = (*items)[:start+count]
	return (*items)[: start : start+count]
}

// AddPolygon adds a flat outline, convex or not. A corner in the middle of a
// straight edge is kept, so that it can meet a neighbour's corner without a
// crack. An outline with no area is left out.
func (b *Builder) AddPolygon(material uint16, source uint32, outline []Vertex) {
	b.addFlat(Surface{Source: source, Material: material, Polygon: true}, AreaVector(outline), outline)
}

// AddRegion adds flat loops that face along normal. A loop that runs the other
// way is a hole in whichever one it lies in. Loops may touch at their corners.
func (b *Builder) AddRegion(material uint16, source uint32, normal mgl32.Vec3, loops [][]Vertex) {
	b.addFlat(Surface{Source: source, Material: material}, normal, loops...)
}

func (b *Builder) addFlat(surface Surface, normal mgl32.Vec3, loops ...[]Vertex) {
	if normal == (mgl32.Vec3{}) || len(loops) == 0 {
		return
	}
	first := b.addSurface(surface, loops[0])
	for _, loop := range loops[1:] {
		b.vertices = append(b.vertices, loop...)
	}
	packed := PackNormal(normal)
	for i := int(first); i < len(b.vertices); i++ {
		if v := &b.vertices[i]; v.Normal == (Normal{}) {
			v.Normal = packed
		}
	}
	b.indices = b.clipper.triangulate(b.indices, first, normal, loops...)
}

// AddMesh adds triangles that share vertices: three indices into vertices for each.
func (b *Builder) AddMesh(material uint16, source uint32, vertices []Vertex, indices []uint32) {
	if len(indices) == 0 {
		return
	}
	first := b.addSurface(Surface{Source: source, Material: material}, vertices)
	for _, index := range indices {
		b.indices = append(b.indices, first+index)
	}
	deriveNormals(b.vertices[first:], indices)
}

// TakeMesh is AddMesh for slices that the caller gives up, which saves copying a level's first.
func (b *Builder) TakeMesh(material uint16, source uint32, vertices []Vertex, indices []uint32) {
	if cap(b.vertices) > 0 || len(indices) == 0 {
		b.AddMesh(material, source, vertices, indices)
		return
	}
	b.addSurface(Surface{Source: source, Material: material}, nil)
	b.vertices, b.indices = slices.Clip(vertices), slices.Clip(indices)
	deriveNormals(vertices, indices)
}

// AddQuad adds two triangles whatever their area, as a sprite needs.
func (b *Builder) AddQuad(material uint16, source uint32, corners [4]Vertex) {
	b.AddMesh(material, source, corners[:], []uint32{0, 1, 2, 0, 2, 3})
}

func (b *Builder) addSurface(surface Surface, vertices []Vertex) (firstVertex uint32) {
	surface.FirstVertex, surface.Mover = uint32(len(b.vertices)), b.Mover
	b.surfaces = append(b.surfaces, surface)
	b.vertices = append(b.vertices, vertices...)
	return surface.FirstVertex
}

// Build returns the mesh and empties the builder.
func (b *Builder) Build() *Mesh {
	m := &Mesh{Vertices: b.vertices, Indices: b.indices, Surfaces: b.surfaces, Materials: b.Materials, Movers: b.Movers}
	*b = Builder{}
	places := m.packMaterials()

	bounds, merging := EmptyBox(), sync.Mutex{}
	owners := owners{batches: make([]uint16, len(m.Vertices))}
	if len(m.Movers) > 0 {
		owners.movers = make([]uint32, len(m.Vertices))
	}
	parallel.Chunks(len(m.Surfaces), 1<<14, func(first, end int) {
		box, tinted := EmptyBox(), make([]bool, len(m.Batches))
		for s := first; s < end; s++ {
			place, vertices := places[m.Surfaces[s].Material], m.SurfaceVertices(s)
			for i := range vertices {
				v := &vertices[i]
				if v.Layer = place.layer; v.Color == (color.RGBA{}) {
					v.Color = color.RGBA{255, 255, 255, 255}
				}
				box.Include(&v.Position)
				tinted[place.batch] = tinted[place.batch] || v.Color.R&v.Color.G&v.Color.B != 255
				index := int(m.Surfaces[s].FirstVertex) + i
				if owners.batches[index] = place.batch; m.Surfaces[s].Mover > 0 {
					owners.movers[index] = m.Surfaces[s].Mover
				}
			}
		}
		merging.Lock()
		defer merging.Unlock()
		bounds.Merge(&box)
		for i, is := range tinted {
			m.Batches[i].Tinted = m.Batches[i].Tinted || is
		}
	})
	if len(m.Indices) > 0 {
		m.Bounds = bounds
		m.cluster(&owners)
	}
	return m
}

// AreaVector returns a flat outline's outward normal times twice its area.
func AreaVector(outline []Vertex) mgl32.Vec3 {
	var sumX, sumY, sumZ float32
	for i := 2; i < len(outline); i++ {
		x, y, z := areaVector(&outline[0], &outline[i-1], &outline[i])
		sumX, sumY, sumZ = sumX+x, sumY+y, sumZ+z
	}
	return mgl32.Vec3{sumX, sumY, sumZ}
}

// areaVector is cross(b−a, c−a), written out because Go keeps scalars in
// registers and arrays in memory.
func areaVector(a, b, c *Vertex) (x, y, z float32) {
	p, q, r := &a.Position, &b.Position, &c.Position
	ux, uy, uz := q[0]-p[0], q[1]-p[1], q[2]-p[2]
	vx, vy, vz := r[0]-p[0], r[1]-p[1], r[2]-p[2]
	return uy*vz - uz*vy, uz*vx - ux*vz, ux*vy - uy*vx
}

// deriveNormals gives each vertex that has no normal the mean of its faces', by area.
func deriveNormals(vertices []Vertex, indices []uint32) {
	if !slices.ContainsFunc(vertices, func(v Vertex) bool { return v.Normal == Normal{} }) {
		return
	}
	sums := make([]mgl32.Vec3, len(vertices))
	for corners := range slices.Chunk(indices, 3) {
		x, y, z := areaVector(&vertices[corners[0]], &vertices[corners[1]], &vertices[corners[2]])
		for _, corner := range corners {
			sum := &sums[corner]
			sum[0], sum[1], sum[2] = sum[0]+x, sum[1]+y, sum[2]+z
		}
	}
	for i, sum := range sums {
		if vertices[i].Normal == (Normal{}) {
			vertices[i].Normal = PackNormal(sum)
		}
	}
}
