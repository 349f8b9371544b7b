package scene

import "github.com/mapwalk/mapwalk/internal/parallel"

// A sortKey is a triangle's place along a Z-order curve, above its number.
type sortKey uint64

const (
	axisBits     = 12
	triangleBits = 64 - 3*axisBits
)

func (k sortKey) place() uint64    { return uint64(k >> triangleBits) }
func (k sortKey) triangle() uint32 { return uint32(k & (1<<triangleBits - 1)) }

// sortByPlace orders the triangles along a Z-order curve through their centres.
func (m *Mesh) sortByPlace() []sortKey {
	var spread [1 << axisBits]uint64 // each bit moved to three times its position
	for i := 1; i < len(spread); i++ {
		spread[i] = spread[i>>1]<<3 | uint64(i&1)
	}
	size := m.Bounds.Size()
	scale := (1<<axisBits - 1) / max(size[0], size[1], size[2], 1e-6)

	keys := make([]sortKey, m.TriangleCount())
	parallel.Chunks(len(keys), 1<<14, func(first, end int) {
		for t := first; t < end; t++ {
			a, b, c := m.Triangle(uint32(t))
			var place uint64
			for axis := range 3 {
				low := m.Bounds.Min[axis]
				centre := ((a.Position[axis] - low) + (b.Position[axis] - low) + (c.Position[axis] - low)) * (1.0 / 3)
				place |= spread[int(centre*scale)&(1<<axisBits-1)] << axis
			}
			keys[t] = sortKey(place<<triangleBits | uint64(t))
		}
	})
	sorted, _ := radixSort(keys, make([]sortKey, len(keys)))
	return sorted
}

// radixSort orders keys by all but their last triangleBits, stably and in linear time. It uses spare, which is as long.
func radixSort[Key ~uint64](keys, spare []Key) (sorted, left []Key) {
	const mask = 1<<axisBits - 1
	for shift := triangleBits; shift < 64; shift += axisBits {
		var next [1 << axisBits]uint32
		for _, key := range keys {
			next[key>>shift&mask]++
		}
		var total uint32
		for digit, count := range &next {
			next[digit], total = total, total+count
		}
		for _, key := range keys {
			digit := key >> shift & mask
			spare[next[digit]] = key
			next[digit]++
		}
		keys, spare = spare, keys
	}
	return keys, spare
}
