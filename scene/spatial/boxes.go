package spatial

import (
	"slices"

	"github.com/mapwalk/mapwalk/scene"
)

// Boxes finds which of some boxes overlap another.
type Boxes struct {
	nodes   []node
	numbers []int
}

// NewBoxes indexes a list of boxes.
func NewBoxes(boxes []scene.Box) *Boxes {
	numbers := make([]int, len(boxes))
	for i := range numbers {
		numbers[i] = i
	}
	b := &Boxes{}
	b.nodes, b.numbers = buildTree(numbers, slices.Clone(boxes), 1)
	return b
}

// Overlapping appends the places in the list of the boxes that share a point with one.
func (b *Boxes) Overlapping(into []int, box *scene.Box) []int {
	leavesNear(b.nodes, 0, box, func(i uint32) { into = append(into, b.numbers[i]) })
	return into
}
