package doom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A locator finds the sector at a point, by the first outline to its east.
type locator struct {
	south, bandHeight float32
	bands             [][]border
}

type border struct {
	from, to mgl32.Vec2 // from south to north
	sector   int        // to its west
}

func newLocator(l *level, outlines [][][]int) *locator {
	var borders []border
	south, north := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for s, loops := range outlines {
		for _, loop := range loops {
			for i, vertex := range loop {
				if from, to := l.vertices[vertex], l.vertices[loop[(i+1)%len(loop)]]; to.Y() > from.Y() {
					borders, south, north = append(borders, border{from, to, s}), min(south, from.Y()), max(north, to.Y())
				}
			}
		}
	}
	count := int(math.Sqrt(float64(len(borders))))*2 + 1
	f := &locator{south, (north - south) / float32(count), make([][]border, count)}
	for _, b := range borders {
		for band := f.band(b.from.Y()); band <= f.band(b.to.Y()); band++ {
			f.bands[band] = append(f.bands[band], b)
		}
	}
	return f
}

func (f *locator) band(y float32) int {
	return min(max(int((y-f.south)/f.bandHeight), 0), len(f.bands)-1)
}

// sectorAt returns −1 if there is no sector east of the point.
func (f *locator) sectorAt(p mgl32.Vec2) int {
	if sector := f.sectorWestOfBorder(p); sector >= 0 {
		return sector
	}
	return f.sectorWestOfBorder(p.Sub(mgl32.Vec2{0.25, 0.25})) // It may be on the level's northern edge.
}

func (f *locator) sectorWestOfBorder(p mgl32.Vec2) int {
	sector, nearest := -1, float32(math.MaxFloat32)
	for _, b := range f.bands[f.band(p.Y())] {
		if b.from[1] <= p[1] && p[1] < b.to[1] {
			if x := b.from[0] + (p[1]-b.from[1])*(b.to[0]-b.from[0])/(b.to[1]-b.from[1]); x >= p[0] && x < nearest {
				sector, nearest = b.sector, x
			}
		}
	}
	return sector
}
