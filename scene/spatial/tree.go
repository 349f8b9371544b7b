package spatial

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/scene"
)

// A tree is a bounding volume hierarchy whose leaves hold either regions or triangles.
type tree struct {
	nodes     []node
	regions   []func() *tree
	triangles []triangle
}

// A node holds count items from first or, if count is zero, the two nodes from first.
type node struct {
	ends         [2]mgl32.Vec3 // of its box: the lowest corner and the highest
	first, count uint32
}

const (
	maxDepth = 48 // bounds the stack of a ray
	binCount = 12
)

// buildTree returns the nodes over items, and the items in the order that the nodes expect.
func buildTree[T any](items []T, boxes []scene.Box, leafSize int) ([]node, []T) {
	if len(items) == 0 {
		return nil, nil
	}
	nodes := make([]node, 1, 2*len(items))
	var fill func(index, first, end, depth int)
	fill = func(index, first, end, depth int) {
		bounds := scene.EmptyBox()
		for i := first; i < end; i++ {
			bounds.Merge(&boxes[i])
		}
		if end-first <= leafSize || depth == maxDepth {
			nodes[index] = node{[2]mgl32.Vec3{bounds.Min, bounds.Max}, uint32(first), uint32(end - first)}
			return
		}
		middle, plane := first, cheapestCut(boxes[first:end], &bounds)
		for i := first; i < end; i++ {
			if binOf(&boxes[i], &bounds, plane.axis) < plane.bin {
				items[i], items[middle] = items[middle], items[i]
				boxes[i], boxes[middle] = boxes[middle], boxes[i]
				middle++
			}
		}
		if middle == first { // All the centres are in one bin.
			middle = (first + end) / 2
		}
		children := len(nodes)
		nodes = append(nodes, node{}, node{})
		nodes[index] = node{ends: [2]mgl32.Vec3{bounds.Min, bounds.Max}, first: uint32(children)}
		fill(children, first, middle, depth+1)
		fill(children+1, middle, end, depth+1)
	}
	fill(0, 0, len(items), 0)
	return nodes, items
}

// A cut parts the boxes whose centres are below a bin of an axis from the rest.
type cut struct{ axis, bin int }

func binOf(box, bounds *scene.Box, axis int) int {
	offset := (box.Min[axis]+box.Max[axis])/2 - bounds.Min[axis]
	return min(max(int(offset*binCount/(bounds.Max[axis]-bounds.Min[axis]+1e-9)), 0), binCount-1)
}

// A tally is some boxes: their bounds and their number.
type tally struct {
	box   scene.Box
	count int
}

func (t *tally) add(box *scene.Box, count int) {
	t.box.Merge(box)
	t.count += count
}

// cost is in proportion to the work that a random ray does among the boxes.
func (t *tally) cost() float32 {
	if t.count == 0 {
		return math.MaxFloat32
	}
	s := t.box.Size()
	return (s[0]*s[1] + s[1]*s[2] + s[2]*s[0]) * float32(t.count)
}

// cheapestCut applies the surface area heuristic. It returns bin 0 if no cut
// leaves boxes on both sides.
func cheapestCut(boxes []scene.Box, bounds *scene.Box) (best cut) {
	empty := tally{box: scene.EmptyBox()}
	bestCost := float32(math.MaxFloat32)
	for axis := range 3 {
		var bins [binCount]tally
		for i := range bins {
			bins[i] = empty
		}
		for i := range boxes {
			bins[binOf(&boxes[i], bounds, axis)].add(&boxes[i], 1)
		}
		var costAbove [binCount]float32
		for i, above := binCount-1, empty; i > 0; i-- {
			above.add(&bins[i].box, bins[i].count)
			costAbove[i] = above.cost()
		}
		for i, below := 1, empty; i < binCount; i++ {
			below.add(&bins[i-1].box, bins[i-1].count)
			if cost := below.cost() + costAbove[i]; cost < bestCost {
				best, bestCost = cut{axis, i}, cost
			}
		}
	}
	return best
}
