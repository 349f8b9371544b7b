package quake

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload/internal/limit"
)

const (
	flatEnough = 1.5 // units by which a chord may miss its curve
	mostSteps  = 16  // along one span
)

var patchLimit = limit.Limit{Most: 10_000_000, What: "vertices of patches"}

// A Vertex is its fields in a row, so that a patch can blend them all alike:
// position 0–2, texture 3–4, lightmap 5–6, normal 7–9 and colour 10–13.
type Vertex [14]float32

// Position returns the first three.
func (v *Vertex) Position() mgl32.Vec3 { return mgl32.Vec3(v[:3]) }

// A Patch is rows of Bézier control points until it is tessellated, and then
// triangles that run clockwise.
type Patch struct {
	Corners   []Vertex
	Width     int
	Triangles []uint32
}

// Sound reports whether the control points make whole spans in both directions.
func (p *Patch) Sound() bool {
	return p.Width > 2 && p.Width%2 == 1 && len(p.Corners)%p.Width == 0 && len(p.Corners)/p.Width%2 == 1 && len(p.Corners) > p.Width
}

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
func spansOf(points []Vertex, count, along, across int, ends map[curve]*span) (spans []*span) {
	lines := len(points) / count
	for first := 0; first+2 < count; first += 2 {
		s := &span{}
		for line := range lines {
			at := line*across + first*along
			c := curve{points[at].Position(), points[at+along].Position(), points[at+2*along].Position()}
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
func (s *station) blend(a, b, c *Vertex) (v Vertex) {
	for i := range v {
		v[i] = float32(a[i]*s.weights[0]) + float32(c[i]*s.weights[2]) + float32(b[i]*s.weights[1])
	}
	return v
}

// Tessellate turns each patch's control points into a grid of triangles.
func Tessellate(patches []*Patch) error {
	ends, spans := map[curve]*span{}, make([][2][]*span, len(patches))
	for i, p := range patches {
		spans[i] = [2][]*span{spansOf(p.Corners, p.Width, 1, p.Width, ends), spansOf(p.Corners, len(p.Corners)/p.Width, p.Width, 1, ends)}
	}
	stations, total := make([][2][]station, len(patches)), 0
	for i := range patches {
		stations[i] = [2][]station{stationsOf(spans[i][0]), stationsOf(spans[i][1])}
		total += len(stations[i][0]) * len(stations[i][1])
		if err := patchLimit.Check(total); err != nil {
			return err
		}
	}
	parallel.For(len(patches), func(i int) { patches[i].evaluate(stations[i][0], stations[i][1]) })
	return nil
}

func (p *Patch) evaluate(columns, rows []station) {
	points, line := p.Corners, make([]Vertex, p.Width)
	p.Corners = make([]Vertex, 0, len(columns)*len(rows))
	for y, row := range rows {
		for x := range line {
			at := row.first*p.Width + x
			line[x] = row.blend(&points[at], &points[at+p.Width], &points[at+2*p.Width])
		}
		for x, column := range columns {
			if here := uint32(len(p.Corners)); x > 0 && y > 0 {
				above := here - uint32(len(columns))
				p.Triangles = append(p.Triangles, above-1, here-1, above, above, here-1, here)
			}
			p.Corners = append(p.Corners, column.blend(&line[column.first], &line[column.first+1], &line[column.first+2]))
		}
	}
}
