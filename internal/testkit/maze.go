// Package testkit holds what the tests of several packages share.
package testkit

import (
	"bytes"
	"image"
	"math/rand/v2"
)

// Maze returns a text maze of side × side cells, with its start in the middle.
// The side is odd. Corridors are one cell wide, which makes the most faces.
func Maze(side int) []byte {
	random := rand.New(rand.NewPCG(uint64(side), 1))
	text := bytes.Repeat(append(bytes.Repeat([]byte{'#'}, side), '\n'), side)
	cell := func(p image.Point) *byte { return &text[p.Y*(side+1)+p.X] }
	start := image.Pt(side/2|1, side/2|1)
	*cell(start) = 'S'
	for path := []image.Point{start}; len(path) > 0; {
		at, steps := path[len(path)-1], []image.Point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}
		random.Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
		path = path[:len(path)-1]
		for _, step := range steps {
			if next := at.Add(step.Mul(2)); next.In(image.Rect(0, 0, side, side)) && *cell(next) == '#' {
				*cell(at.Add(step)), *cell(next) = ' ', ' '
				path = append(path, at, next)
				break
			}
		}
	}
	return text
}
