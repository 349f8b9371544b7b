package quake

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/internal/brush"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// A Node parts space by a plane. A child below zero is leaf −1 − child.
type Node struct {
	Plane       int
	Front, Back int
}

// A Leaf is a convex part of a level.
type Leaf struct {
	Cluster  int // below zero in solid space
	Faces    []int
	Contents int
}

// A Tree is a compiled level's visibility, for surfaces whose sources are face numbers.
type Tree struct {
	Planes []brush.Plane
	Nodes  []Node
	Leaves []Leaf
	// WorldFaces is how many faces, from the first, the tree speaks for.
	WorldFaces int
	// Sees returns a bit for each cluster that one can see, or nil if that is not known.
	Sees func(cluster int) []byte
}

// Region implements scene.Visibility.
func (t *Tree) Region(eye mgl32.Vec3) (int, bool) {
	point, at := camera.Widen(source.GameDirection(eye)).Mul(1/source.GameUnit), 0
	for range t.Nodes { // No path is longer, unless the tree has a cycle.
		if !record.Has(t.Nodes, at) || !record.Has(t.Planes, t.Nodes[at].Plane) {
			break
		}
		if node := &t.Nodes[at]; t.Planes[node.Plane].Height(&point) > 0 {
			at = node.Front
		} else {
			at = node.Back
		}
	}
	if !record.Has(t.Leaves, -1-at) {
		return 0, false
	}
	return t.Leaves[-1-at].Cluster, t.Leaves[-1-at].Cluster >= 0
}

// Hide implements scene.Visibility.
func (t *Tree) Hide(cluster int, seen []bool) {
	bits := t.Sees(cluster)
	if bits == nil {
		return
	}
	clear(seen[:min(max(t.WorldFaces, 0), len(seen))])
	for i := range t.Leaves {
		leaf := &t.Leaves[i]
		if c := leaf.Cluster; c == cluster || c >= 0 && c/8 < len(bits) && bits[c/8]>>(c%8)&1 != 0 {
			for _, face := range leaf.Faces {
				if record.Has(seen, face) {
					seen[face] = true
				}
			}
		}
	}
}
