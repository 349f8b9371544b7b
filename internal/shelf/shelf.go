// Package shelf packs rectangles into one picture.
package shelf

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// Pack lays rectangles on shelves, tallest first, in a picture that is about
// square. It returns each one's corner, and the picture's size. Pixel (0, 0) is left free.
func Pack(sizes []image.Point) (corners []image.Point, whole image.Point) {
	order, area, widest := make([]int, len(sizes)), 0, 0
	for i, size := range sizes {
		order[i], area, widest = i, area+size.X*size.Y, max(widest, size.X)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(sizes[b].Y-sizes[a].Y, a-b) })
	corners, whole = make([]image.Point, len(sizes)), image.Pt(max(widest, int(math.Sqrt(float64(area))))+1, 1)
	next := image.Pt(1, 0)
	for _, i := range order {
		if next.X+sizes[i].X > whole.X {
			next = image.Pt(0, whole.Y)
		}
		corners[i] = next
		next.X += sizes[i].X
		whole.Y = max(whole.Y, next.Y+sizes[i].Y)
	}
	return corners, whole
}
