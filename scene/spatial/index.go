// Package spatial answers ray and sweep queries over a mesh's triangles, from
// either side of them. Queries may run at the same time.
package spatial

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/scene"
)

// regionTriangles bounds the work that a first visit to a region costs: about a
// millisecond.
const regionTriangles = 2048

// An Index finds triangles by place. It sorts each region of the mesh when a
// query first reaches it, so that a huge level costs nothing up front.
type Index struct {
	root   *tree
	shifts scene.Shifts
}

// Shifted returns the index with its movers wherever shifts has them at each query.
func (x *Index) Shifted(shifts scene.Shifts) *Index { return &Index{x.root, shifts} }

type triangle struct {
	a, b, c  mgl32.Vec3
	number   uint32 // in its mesh
	mover    uint32
	material uint16
	grown    bool // see scene.Material.Grown; rays pass through it
}

// New indexes the triangles whose material is accepted by keep.
func New(keep func(*scene.Material) bool, meshes ...*scene.Mesh) *Index {
	var regions []func() *tree
	var boxes []scene.Box
	for _, mesh := range meshes {
		for triangles, box := range mesh.Regions(regionTriangles) {
			regions = append(regions, sync.OnceValue(func() *tree { return regionTree(mesh, triangles, keep) }))
			boxes = append(boxes, box)
		}
	}
	root := &tree{}
	root.nodes, root.regions = buildTree(regions, boxes, 1)
	return &Index{root: root}
}

// Solid indexes what stops a walker.
func Solid(level *scene.Level) *Index {
	meshes := []*scene.Mesh{level.Mesh}
	if level.Barriers != nil {
		meshes = append(meshes, level.Barriers())
	}
	return New(func(m *scene.Material) bool { return !m.Passable }, meshes...)
}

func regionTree(mesh *scene.Mesh, region scene.Range, keep func(*scene.Material) bool) *tree {
	triangles := make([]triangle, 0, region.Count)
	boxes := make([]scene.Box, 0, region.Count)
	for number := region.First; number < region.First+region.Count; number++ {
		surface := mesh.SurfaceOf(number)
		material := surface.Material
		if !keep(&mesh.Materials[material]) {
			continue
		}
		a, b, c := mesh.Triangle(number)
		box := scene.Box{Min: a.Position, Max: a.Position}
		box.Include(&b.Position)
		box.Include(&c.Position)
		mesh.Sweep(&box, surface.Mover)
		triangles, boxes = append(triangles, triangle{a.Position, b.Position, c.Position, number, surface.Mover, material, mesh.Materials[material].Grown}), append(boxes, box)
	}
	t := &tree{}
	t.nodes, t.triangles = buildTree(triangles, boxes, 2)
	return t
}

// near calls visit with every triangle that may touch a box.
func (t *tree) near(box *scene.Box, visit func(*triangle)) {
	leavesNear(t.nodes, 0, box, func(i uint32) {
		if t.regions != nil {
			t.regions[i]().near(box, visit)
		} else {
			visit(&t.triangles[i])
		}
	})
}

// leavesNear calls visit with each item, below a node, whose leaf overlaps a box.
func leavesNear(nodes []node, index uint32, box *scene.Box, visit func(item uint32)) {
	if len(nodes) == 0 {
		return
	}
	switch n := &nodes[index]; {
	case !box.Overlaps(&scene.Box{Min: n.ends[0], Max: n.ends[1]}):
	case n.count == 0:
		leavesNear(nodes, n.first, box, visit)
		leavesNear(nodes, n.first+1, box, visit)
	default:
		for i := n.first; i < n.first+n.count; i++ {
			visit(i)
		}
	}
}
