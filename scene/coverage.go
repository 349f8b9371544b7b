package scene

import (
	"image"
	"math"
	"slices"
)

// A coverage has a bit for each pixel of a frame, set once its centre is covered.
type coverage struct {
	size        image.Point
	stride      int // words
	words       []uint64
	gaps        [][2]int32 // of each row, the first word and the end of those that are not full
	openRows    int
	left, right []int32 // of the polygon being filled
}

func (c *coverage) reset(size image.Point) {
	c.size, c.stride, c.openRows = size, (size.X+63)/64, size.Y
	c.words = slices.Grow(c.words[:0], c.stride*size.Y)[:c.stride*size.Y]
	c.gaps = slices.Grow(c.gaps[:0], size.Y)[:size.Y]
	c.left, c.right = slices.Grow(c.left[:0], size.Y)[:size.Y], slices.Grow(c.right[:0], size.Y)[:size.Y]
	clear(c.words)
	for y := range size.Y {
		c.gaps[y], c.words[(y+1)*c.stride-1] = [2]int32{0, int32(c.stride)}, ^uint64(1)<<((size.X-1)%64)
	}
}

// firstAfter returns the first of some pixels whose centre is past a coordinate.
func firstAfter(at float64, count int) int {
	if !(at > 0) {
		return 0
	} else if at > float64(count) {
		return count
	}
	return int(at + 0.5)
}

// fill covers a convex polygon that runs clockwise, with y down. Two that share an edge leave no gap.
func (c *coverage) fill(corners [][2]float32) {
	top, bottom, from := c.size.Y, 0, &corners[len(corners)-1]
	for i := range corners {
		upper, lower, ends := from, &corners[i], c.right
		if from = lower; upper[1] > lower[1] {
			upper, lower, ends = lower, upper, c.left
		}
		first, end := firstAfter(float64(upper[1]), c.size.Y), firstAfter(float64(lower[1]), c.size.Y)
		if first == end {
			continue
		}
		slope := float64(lower[0]-upper[0]) / float64(lower[1]-upper[1])
		x := float64(upper[0]) + slope*(float64(first)+0.5-float64(upper[1]))
		for y := first; y < end; y, x = y+1, x+slope {
			ends[y] = int32(firstAfter(x, c.size.X))
		}
		top, bottom = min(top, first), max(bottom, end)
	}
	for y := top; y < bottom; y++ {
		left, right, gap := c.left[y], c.right[y]-1, &c.gaps[y]
		if left > right || left>>6 >= gap[1] || right>>6 < gap[0] {
			continue
		}
		row, mask := c.words[y*c.stride:][:c.stride], uint64(math.MaxUint64)<<(left&63)
		for word := left >> 6; word < right>>6; word, mask = word+1, math.MaxUint64 {
			row[word] |= mask
		}
		row[right>>6] |= mask & (math.MaxUint64 >> (63 - right&63))
		for gap[0] < gap[1] && row[gap[0]] == math.MaxUint64 {
			gap[0]++
		}
		for gap[0] < gap[1] && row[gap[1]-1] == math.MaxUint64 {
			gap[1]--
		}
		if gap[0] == gap[1] {
			*gap, c.openRows = [2]int32{}, c.openRows-1
		}
	}
}

// covers reports whether every pixel of a rectangle within the frame is covered.
func (c *coverage) covers(r image.Rectangle) bool {
	if r.Empty() {
		return true
	}
	first, last := r.Min.X>>6, (r.Max.X-1)>>6
	head, tail := uint64(math.MaxUint64)<<(r.Min.X&63), uint64(math.MaxUint64)>>(63-(r.Max.X-1)&63)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for word := max(first, int(c.gaps[y][0])); word < min(last+1, int(c.gaps[y][1])); word++ {
			open := ^c.words[y*c.stride+word]
			if word == first {
				open &= head
			}
			if word == last {
				open &= tail
			}
			if open != 0 {
				return false
			}
		}
	}
	return true
}
