package scene

import (
	"cmp"
	"math"
	"slices"
)

// bands files corners by height, so that a floor with thousands of holes does not take quadratic time.
type bands struct {
	low, perUnit float64
	corners      [][]int32
	filed        int // by fileCorners
}

func (b *bands) reset(corners []corner, items int) {
	low, high := math.Inf(1), math.Inf(-1)
	for i := range corners {
		low, high = min(low, corners[i].y), max(high, corners[i].y)
	}
	count := int(math.Sqrt(float64(items))) + 1
	*b = bands{low, float64(count) / (high - low), make([][]int32, count), 0}
}

// between returns the bands from one height to another.
func (b *bands) between(y, other float64) [][]int32 {
	of := func(y float64) int { return min(max(int((y-b.low)*b.perUnit), 0), len(b.corners)-1) }
	return b.corners[min(of(y), of(other)) : max(of(y), of(other))+1]
}

// file puts a corner in each band from its own height to another.
func (b *bands) file(corners []corner, i int32, to float64) {
	span := b.between(corners[i].y, to)
	for band := range span {
		span[band] = append(span[band], i)
	}
}

// fileEdge files a corner wherever the edge from it passes.
func (b *bands) fileEdge(corners []corner, i int32) { b.file(corners, i, corners[corners[i].next].y) }

// fileCorners starts afresh with the corners that are not cut, each band in order of x.
func (b *bands) fileCorners(corners []corner, uncut int) {
	b.reset(corners, uncut/16)
	for i := range corners {
		if corners[i].ring != noRing {
			b.file(corners, int32(i), corners[i].y)
			b.filed++
		}
	}
	for _, band := range b.corners {
		slices.SortFunc(band, func(i, j int32) int { return cmp.Compare(corners[i].x, corners[j].x) })
	}
}
