package mapload_test

import (
	"fmt"
	"testing"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/internal/testkit"
)

func benchmarkLoad(b *testing.B, name, text string) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		stages := map[string]float64{}
		for b.Loop() {
			for _, stage := range testkit.Load(b, text).Stages {
				stages[stage.Name] += stage.Time.Seconds() * 1000
			}
		}
		for name, total := range stages {
			b.ReportMetric(total/float64(b.N), name+"-ms")
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	benchmarkLoad(b, "demo", assets.Demo)
	for _, side := range []int{129, 1025, 2049} {
		benchmarkLoad(b, fmt.Sprint("maze", side), string(testkit.Maze(side)))
	}
}
