package scene

import (
	"image"
	"image/color"
	"iter"
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
)

// A Mesh is a level's geometry, ready to upload. A Builder makes one.
type Mesh struct {
	Vertices  []Vertex
	Indices   []uint32  // three to a triangle; triangles that are near each other are together
	Surfaces  []Surface // in the order of their vertices
	Materials []Material
	Arrays    []TextureArray
	Slots     map[*image.NRGBA]Slot // of every texture
	Batches   []Batch               // in drawing order
	Movers    []Mover
	Bounds    Box // with the movers at rest

	clusters []cluster
	nodes    []node
}

// A Vertex is laid out as the GPU reads it, in 32 bytes.
type Vertex struct {
	Position mgl32.Vec3
	UV       mgl32.Vec2 // in repeats of the texture
	LightUV  LightUV
	Color    color.RGBA // multiplies the texture; the builder makes the zero value white
	Normal   Normal     // if zero, the builder derives it from the faces
	Layer    uint8      // set by the builder
}

// A LightUV is a place on the lightmap, from 0 to 65535 across it.
type LightUV [2]uint16

// PackLightUV converts a place on the lightmap given from 0 to 1.
func PackLightUV(u, v float32) LightUV {
	return LightUV{uint16(u*math.MaxUint16 + 0.5), uint16(v*math.MaxUint16 + 0.5)}
}

// Vec2 returns the place from 0 to 1.
func (l LightUV) Vec2() mgl32.Vec2 {
	return mgl32.Vec2{float32(l[0]) / math.MaxUint16, float32(l[1]) / math.MaxUint16}
}

// A Normal is a unit vector times 127.
type Normal [3]int8

// PackNormal converts a direction of any length. The zero vector stays zero.
func PackNormal(direction mgl32.Vec3) (n Normal) {
	if length := direction.Len(); length > 0 {
		for axis := range n {
			n[axis] = int8(int(direction[axis]*127/length+127.5) - 127)
		}
	}
	return n
}

// Vec3 returns the unit vector, to within 1 %.
func (n Normal) Vec3() mgl32.Vec3 {
	return mgl32.Vec3{float32(n[0]), float32(n[1]), float32(n[2])}.Mul(1.0 / 127)
}

// A Surface is one polygon or one indexed mesh, as the builder was given it.
type Surface struct {
	FirstVertex uint32
	Source      uint32 // where it is in the map file; the loader decides how to count
	Mover       uint32 // from 1, or zero
	Material    uint16
	Polygon     bool // its vertices are a flat outline, in order
}

// A Range is consecutive triangles of a mesh.
type Range struct{ First, Count uint32 }

// TriangleCount returns the number of triangles in the mesh.
func (m *Mesh) TriangleCount() int { return len(m.Indices) / 3 }

// Triangle returns the corners of a triangle.
func (m *Mesh) Triangle(triangle uint32) (a, b, c *Vertex) {
	corners := m.Indices[3*triangle:][:3]
	return &m.Vertices[corners[0]], &m.Vertices[corners[1]], &m.Vertices[corners[2]]
}

// SurfaceOf returns the surface that a triangle is part of.
func (m *Mesh) SurfaceOf(triangle uint32) Surface {
	vertex := m.Indices[3*triangle]
	after := sort.Search(len(m.Surfaces), func(i int) bool { return m.Surfaces[i].FirstVertex > vertex })
	return m.Surfaces[after-1]
}

// SurfaceVertices returns the part of Vertices that belongs to Surfaces[surface].
func (m *Mesh) SurfaceVertices(surface int) []Vertex {
	vertices := m.Vertices
	if surface+1 < len(m.Surfaces) {
		vertices = vertices[:m.Surfaces[surface+1].FirstVertex]
	}
	return vertices[m.Surfaces[surface].FirstVertex:]
}

// Regions divides the mesh into compact parts of about maxTriangles or fewer.
func (m *Mesh) Regions(maxTriangles uint32) iter.Seq2[Range, Box] {
	return func(yield func(Range, Box) bool) {
		for i := uint32(0); int(i) < len(m.nodes); {
			n := &m.nodes[i]
			first, last := m.clusters[n.firstCluster], m.clusters[n.endCluster-1]
			triangles := Range{first.First, last.First + last.Count - first.First}
			if triangles.Count > maxTriangles && n.after != i+1 {
				i++
				continue
			}
			if !yield(triangles, n.box) {
				return
			}
			i = n.after
		}
	}
}
