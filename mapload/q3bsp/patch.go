package q3bsp

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

const (
	flatEnough = 1.5 // units by which a chord may miss its curve
	mostSteps  = 16  // along one span
	// mostPatchVertices is far above any released level's.
	mostPatchVertices = 10_000_000
)

// A span is a strip of a patch, three control points wide. Spans that share an
// end curve are joined, and take the same steps, so that no crack opens between them.
type span struct {
	joined *span
	steps  int
}

func (s *span) leader() *span {
	for s.joined != nil {
		if s.joined.joined != nil {
			s.joined = s.joined.joined
		}
		s = s.joined
	}
	return s
}

type curve [3]mgl32.Vec3

func (c curve) steps() int {
	miss, steps := c[0].Add(c[2]).Sub(c[1].Mul(2)).Len()/4, 1
	for ; miss > flatEnough && steps < mostSteps; miss /= 4 {
		steps *= 2
	}
	return steps
}

// spansOf returns the spans along one direction of a patch: count points, each
// along apart, in lines that are across apart.
func spansOf(points []vertex, count, along, across int, ends map[curve]*span) (spans []*span) {
	lines := len(points) / count
	for first := 0; first+2 < count; first += 2 {
		s := &span{}
		for line := range lines {
			at := line*across + first*along
			c := curve{points[at].position(), points[at+along].position(), points[at+2*along].position()}
			s.leader().steps = max(s.leader().steps, c.steps())
			if slices.Compare(c[0][:], c[2][:]) > 0 {
				c[0], c[2] = c[2], c[0]
			}
			if line != 0 && line != lines-1 || c[0] == c[2] {
				continue
			}
			if ends[c] == nil {
				ends[c] = s
			} else if own, other := s.leader(), ends[c].leader(); own != other {
				own.joined, other.steps = other, max(own.steps, other.steps)
			}
		}
		spans = append(spans, s)
	}
	return spans
}

// A station is a place along a patch: the first of three control points, and their weights.
type station struct {
	first   int
	weights [3]float32
}

func stationsOf(spans []*span) []station {
	stations := []station{{0, [3]float32{1, 0, 0}}}
	for i, s := range spans {
		for step, steps := 1, s.leader().steps; step <= steps; step++ {
			t := float32(step) / float32(steps)
			stations = append(stations, station{2 * i, [3]float32{(1 - t) * (1 - t), 2 * t * (1 - t), t * t}})
		}
	}
	return stations
}

// blend gives the same bits from either end of a curve.
func (s *station) blend(a, b, c *vertex) (v vertex) {
	for i := range v {
		v[i] = float32(a[i]*s.weights[0]) + float32(c[i]*s.weights[2]) + float32(b[i]*s.weights[1])
	}
	return v
}

// tessellate turns each patch's control points into triangles.
func tessellate(in *source.Input, faces []placedFace) error {
	ends, spans := map[curve]*span{}, make([][2][]*span, len(faces))
	for i := range faces {
		if f := &faces[i]; f.kind == patchFace {
			spans[i] = [2][]*span{spansOf(f.corners, f.patchWidth, 1, f.patchWidth, ends), spansOf(f.corners, f.vertices/f.patchWidth, f.patchWidth, 1, ends)}
		}
	}
	stations, total := make([][2][]station, len(faces)), 0
	for i := range faces {
		if faces[i].kind == patchFace {
			stations[i] = [2][]station{stationsOf(spans[i][0]), stationsOf(spans[i][1])}
			if total += len(stations[i][0]) * len(stations[i][1]); total > mostPatchVertices {
				return in.Errorf("faces lump", "its patches are past the limit of %d vertices", mostPatchVertices)
			}
		}
	}
	parallel.For(len(faces), func(i int) {
		if faces[i].kind == patchFace {
			faces[i].evaluate(stations[i][0], stations[i][1])
		}
	})
	return nil
}

func (f *placedFace) evaluate(columns, rows []station) {
	points, line := f.corners, make([]vertex, f.patchWidth)
	f.corners = make([]vertex, 0, len(columns)*len(rows))
	for y, row := range rows {
		for x := range line {
			at := row.first*f.patchWidth + x
			line[x] = row.blend(&points[at], &points[at+f.patchWidth], &points[at+2*f.patchWidth])
		}
		for x, column := range columns {
			if here := uint32(len(f.corners)); x > 0 && y > 0 {
				above := here - uint32(len(columns))
				f.triangles = append(f.triangles, above-1, here-1, above, above, here-1, here)
			}
			f.corners = append(f.corners, column.blend(&line[column.first], &line[column.first+1], &line[column.first+2]))
		}
	}
}
