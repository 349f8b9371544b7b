package profile

import (
	"slices"
	"time"

	"github.com/mapwalk/mapwalk/gpu"
)

// MS converts a duration to milliseconds.
func MS(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// A Spread describes frame times, in milliseconds.
type Spread struct {
	Mean float64 `json:"mean"`
	P50  float64 `json:"p50"`
	P95  float64 `json:"p95"`
	P99  float64 `json:"p99"`
	// WorstPercent is the mean of the slowest 1 % of frames, rounded up to a whole frame.
	WorstPercent float64 `json:"worst_1_percent_mean"`
	Max          float64 `json:"max"`
}

// SpreadOf sorts one or more times, and describes them. Percentile p is the time
// of rank ⌈p·n/100⌉, so it is always one that a frame really took.
func SpreadOf(times []time.Duration) Spread {
	slices.Sort(times)
	n := len(times)
	percentile := func(p int) float64 { return MS(times[(p*n+99)/100-1]) }
	mean := func(times []time.Duration) float64 {
		var sum Mean
		for _, t := range times {
			sum.add(MS(t))
		}
		return sum.Value()
	}
	return Spread{mean(times), percentile(50), percentile(95), percentile(99), mean(times[n-(n+99)/100:]), MS(times[n-1])}
}

// A Mean is an average that may be unknown.
type Mean struct {
	sum   float64
	count int
	seen  bool
}

func (m *Mean) add(value float64) { m.addIf(true, value) }

// addIf counts a frame, in which the thing may not have happened.
func (m *Mean) addIf(happened bool, value float64) {
	m.sum, m.count, m.seen = m.sum+value, m.count+1, m.seen || happened
}

// Known reports whether there was anything to average.
func (m Mean) Known() bool { return m.seen }

// Value returns the average, which must be known.
func (m Mean) Value() float64 { return m.sum / float64(m.count) }

// A Summary adds up frames. Times are in milliseconds. Reused, it allocates nothing.
type Summary struct {
	CPU                            [StageCount]Mean
	Passes                         [gpu.PassCount]Mean
	DrawCalls, Triangles, Overdraw Mean
	Times                          []time.Duration // of the frames that were not disturbed
}

// Reset empties the summary.
func (s *Summary) Reset() { *s = Summary{Times: s.Times[:0]} }

// Add counts a frame.
func (s *Summary) Add(f *Frame) {
	if f.Measured {
		for pass, took := range f.GPU.Passes {
			s.Passes[pass].addIf(f.GPU.Ran[pass], MS(took))
		}
		s.Overdraw.add(f.GPU.Overdraw)
	}
	if f.Disturbed {
		return
	}
	for stage, took := range f.CPU {
		s.CPU[stage].addIf(f.Ran[stage], MS(took))
	}
	s.DrawCalls.add(float64(f.DrawCalls))
	s.Triangles.add(float64(f.Triangles))
	s.Times = append(s.Times, f.Total)
}
