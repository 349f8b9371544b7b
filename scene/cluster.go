package scene

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/internal/parallel"
)

// leafTriangles bounds a leaf of the tree, which then parts into clusters. Small
// clusters sort well from near to far; large ones are cheaper to submit.
const leafTriangles = 128

// A cluster is neighbouring triangles of one batch, mover and facing, culled as one.
type cluster struct {
	Range
	box    Box // wherever it may be drawn
	cone   cone
	mover  uint32
	batch  uint16
	facing facing
}

// owners holds what each vertex belongs to.
type owners struct {
	batches []uint16
	movers  []uint32 // nil if there are none
}

// A node bounds a run of clusters. Nodes are stored depth first, so a leaf is
// one whose after is its own index plus one.
type node struct {
	box                      Box
	firstCluster, endCluster uint32
	after                    uint32 // the first node that is not below this one
}

// A facing is twice the axis that a triangle looks exactly along, plus one if it
// looks toward the negative end.
type facing uint8

const oblique facing = 6

func facingOf(x, y, z float32) facing {
	along, side := x, facing(0)
	switch {
	case y == 0 && z == 0:
	case x == 0 && z == 0:
		along, side = y, 2
	case x == 0 && y == 0:
		along, side = z, 4
	default:
		return oblique
	}
	if along < 0 {
		side++
	}
	return side
}

// cluster reorders the triangles into clusters and builds the tree over them.
func (m *Mesh) cluster(owners *owners) {
	keys := m.sortByPlace()
	var leaves []Range // of keys
	var grow func(first, end int)
	grow = func(first, end int) {
		index := len(m.nodes)
		m.nodes = append(m.nodes, node{})
		if end-first <= leafTriangles {
			leaves = append(leaves, Range{uint32(first), uint32(end - first)})
		} else {
			middle := first + splitPoint(keys[first:end])
			grow(first, middle)
			grow(middle, end)
		}
		m.nodes[index].after = uint32(len(m.nodes))
	}
	grow(0, len(keys))

	indices, parts := make([]uint32, len(m.Indices)), make([][]cluster, len(leaves))
	parallel.For(len(leaves), func(i int) {
		parts[i] = m.partLeaf(keys[leaves[i].First:][:leaves[i].Count], leaves[i].First, owners, indices)
	})
	m.Indices, m.clusters = indices, slices.Concat(parts...)

	end := uint32(len(m.clusters))
	for i := len(m.nodes) - 1; i >= 0; i-- { // Children come after their parent.
		n := &m.nodes[i]
		if int(n.after) != i+1 {
			first := &m.nodes[i+1]
			second := &m.nodes[first.after]
			n.box, n.firstCluster, n.endCluster = first.box, first.firstCluster, second.endCluster
			n.box.Merge(&second.box)
			continue
		}
		part := parts[len(parts)-1]
		n.box, n.firstCluster, n.endCluster = EmptyBox(), end-uint32(len(part)), end
		for c := range part {
			n.box.Merge(&part[c].box)
		}
		parts, end = parts[:len(parts)-1], n.firstCluster
	}
}

// splitPoint finds where the highest bit that differs among sorted keys turns on:
// a plane through the middle of their cube.
func splitPoint(keys []sortKey) int {
	differing := bits.Len64(keys[0].place() ^ keys[len(keys)-1].place())
	if differing == 0 {
		return len(keys) / 2
	}
	return sort.Search(len(keys), func(i int) bool { return keys[i].place()>>(differing-1)&1 == 1 })
}

// partLeaf groups a leaf's triangles by batch and facing, and writes them to
// indices from triangle number next.
func (m *Mesh) partLeaf(keys []sortKey, next uint32, owners *owners, indices []uint32) []cluster {
	var groups [leafTriangles]uint64
	var slots [leafTriangles]int // of each triangle, in groups
	count := 0
	for i, key := range keys {
		vertex := m.Indices[3*key.triangle()]
		batch, mover, side := owners.batches[vertex], uint32(0), oblique
		if owners.movers != nil {
			mover = owners.movers[vertex]
		}
		if !m.Batches[batch].shifts() && !m.Batches[batch].TwoSided {
			side = facingOf(areaVector(m.Triangle(key.triangle())))
		}
		group := uint64(mover)<<32 | uint64(batch)<<8 | uint64(side)
		if slots[i] = slices.Index(groups[:count], group); slots[i] < 0 {
			groups[count], slots[i], count = group, count, count+1
		}
	}
	clusters := make([]cluster, count)
	for _, slot := range slots[:len(keys)] {
		clusters[slot].Count++
	}
	for slot, group := range groups[:count] {
		size := clusters[slot].Count
		clusters[slot], next = cluster{Range{First: next}, EmptyBox(), cone{}, uint32(group >> 32), uint16(group >> 8), facing(group)}, next+size
	}
	for i, key := range keys {
		c := &clusters[slots[i]]
		for corner, vertex := range m.Indices[3*key.triangle():][:3] {
			indices[3*int(c.First+c.Count)+corner] = vertex
			c.box.Include(&m.Vertices[vertex].Position)
		}
		c.Count++
	}
	for i := range clusters {
		c := &clusters[i]
		own := indices[3*c.First:][:3*c.Count]
		if m.Sweep(&c.box, c.mover); m.Batches[c.batch].shifts() {
			m.widen(c, own)
		} else if !m.Batches[c.batch].TwoSided {
			c.cone = m.coneOf(c, own)
		}
	}
	return clusters
}

// shifts reports whether vertices are drawn elsewhere than at their positions.
func (s *Style) shifts() bool {
	return s.Sprite != NoSprite || s.Effect != nil && len(s.Effect.Deforms) > 0
}

// widen grows a cluster's box to hold its vertices wherever they are drawn.
func (m *Mesh) widen(c *cluster, indices []uint32) {
	var reach float32
	batch := &m.Batches[c.batch]
	if batch.Sprite != NoSprite {
		for _, index := range indices {
			reach = max(reach, m.Vertices[index].LightUV.spriteReach())
		}
	}
	if batch.Effect != nil {
		reach += batch.Effect.reach()
	}
	c.box = c.box.Grown(mgl32.Vec3{reach, reach, reach})
}
