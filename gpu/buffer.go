package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// An attribute is one field of a vertex. Its location is its place in the list.
type attribute struct {
	count      int32
	kind       uint32
	normalized bool
	offset     uintptr
}

// geometry is a vertex array with its two buffers.
type geometry struct {
	array, vertices, indices uint32
}

// newGeometry makes empty buffers for vertices of type V, and leaves them bound.
func newGeometry[V any](attributes ...attribute) (g geometry) {
	gl.GenVertexArrays(1, &g.array)
	gl.GenBuffers(1, &g.vertices)
	gl.GenBuffers(1, &g.indices)
	gl.BindVertexArray(g.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, g.vertices)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, g.indices)
	var vertex V
	for location, a := range attributes {
		gl.EnableVertexAttribArray(uint32(location))
		gl.VertexAttribPointerWithOffset(uint32(location), a.count, a.kind, a.normalized, int32(unsafe.Sizeof(vertex)), a.offset)
	}
	return g
}

func (g *geometry) release() {
	gl.DeleteVertexArrays(1, &g.array)
	gl.DeleteBuffers(1, &g.vertices)
	gl.DeleteBuffers(1, &g.indices)
	*g = geometry{}
}

// fill replaces the contents of the buffer that is bound to kind.
func fill[T any](kind uint32, items []T, usage uint32) {
	var item T
	gl.BufferData(kind, len(items)*int(unsafe.Sizeof(item)), unsafe.Pointer(unsafe.SliceData(items)), usage)
}
