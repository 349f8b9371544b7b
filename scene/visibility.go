package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Visibility is what a level knows in advance of what can be seen from where.
type Visibility interface {
	// Region returns the part of the level that holds an eye. It reports false
	// outside the level, from where anything may be seen.
	Region(eye mgl32.Vec3) (region int, inside bool)
	// Hide clears seen[source] for each Surface.Source that cannot be seen from a
	// region. It is given a slice that is all true, and long enough for any source.
	Hide(region int, seen []bool)
}

// A sight knows which clusters can be seen from the region that it last looked from.
type sight struct {
	level    *Level
	sources  [][]uint32 // of each cluster
	seen     []bool     // by source
	clusters []bool
	region   int
}

// from returns which clusters can be seen, or nil if all can.
func (s *sight) from(level *Level, eye mgl32.Vec3) []bool {
	if level.Visibility == nil {
		return nil
	}
	if s.level != level {
		s.survey(level)
	}
	region, inside := level.Visibility.Region(eye)
	if !inside {
		return nil
	}
	if region != s.region {
		for i := range s.seen {
			s.seen[i] = true
		}
		level.Visibility.Hide(region, s.seen)
		for i, sources := range s.sources {
			s.clusters[i] = slices.ContainsFunc(sources, func(source uint32) bool { return s.seen[source] })
		}
		s.region = region
	}
	return s.clusters
}

func (s *sight) survey(level *Level) {
	*s = sight{level: level, sources: make([][]uint32, len(level.clusters)), clusters: make([]bool, len(level.clusters)), region: -1}
	var highest uint32
	for i, c := range level.clusters {
		for triangle := c.First; triangle < c.First+c.Count; triangle++ {
			if source := level.SurfaceOf(triangle).Source; !slices.Contains(s.sources[i], source) {
				s.sources[i], highest = append(s.sources[i], source), max(highest, source)
			}
		}
	}
	s.seen = make([]bool, highest+1)
}
