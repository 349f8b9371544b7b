package profile_test

import (
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/internal/testkit"
)

func TestSpreadOfWorkedValues(t *testing.T) {
	oneToMany := rand.New(rand.NewPCG(1, 1)).Perm(100000)
	for i := range oneToMany {
		oneToMany[i]++
	}
	for _, test := range []struct {
		ms   []int
		want profile.Spread
	}{
		{[]int{7}, profile.Spread{Mean: 7, P50: 7, P95: 7, P99: 7, WorstPercent: 7, Max: 7}},
		{[]int{30, 10}, profile.Spread{Mean: 20, P50: 10, P95: 30, P99: 30, WorstPercent: 30, Max: 30}},
		{oneToMany, profile.Spread{Mean: 50000.5, P50: 50000, P95: 95000, P99: 99000, WorstPercent: 99500.5, Max: 100000}},
		{append(slices.Repeat([]int{1}, 198), 101, 301), profile.Spread{Mean: 3, P50: 1, P95: 1, P99: 1, WorstPercent: 201, Max: 301}},
	} {
		var times []time.Duration
		for _, ms := range test.ms {
			times = append(times, time.Duration(ms)*time.Millisecond)
		}
		if got := profile.SpreadOf(times); got != test.want {
			t.Errorf("%d frames: got %+v, want %+v", len(times), got, test.want)
		}
	}
}

func TestADisturbedFrameCountsOnlyForItsPasses(t *testing.T) {
	probe := profile.Frame{Total: time.Second, Disturbed: true, Measured: true}
	probe.GPU.Ran[gpu.PassSky], probe.GPU.Passes[gpu.PassSky] = true, 3*time.Millisecond
	var sum profile.Summary
	sum.Add(&profile.Frame{Total: time.Millisecond})
	if sum.Overdraw.Known() {
		t.Error("overdraw is known before any frame was measured")
	}
	sum.Add(&probe)
	if !slices.Equal(sum.Times, []time.Duration{time.Millisecond}) || sum.Passes[gpu.PassSky].Value() != 3 || sum.Passes[gpu.PassCutout].Known() {
		t.Errorf("got %+v", sum)
	}
}

func TestARecorderKeepsItsLatestFramesInOrder(t *testing.T) {
	recorder := profile.NewRecorder(3)
	for i := range 5 {
		recorder.Begin(false)
		recorder.Submitted(profile.Frame{}.Pose, gpu.Stats{Triangles: i})
		recorder.End(false)
	}
	frames := recorder.Latest(time.Hour)
	if len(frames) != 3 || frames[0].Triangles != 2 || frames[2].Triangles != 4 || frames[1].Start != frames[0].Start+frames[0].Total {
		t.Errorf("got %+v", frames)
	}
}

// The file stands for what users have stored: never edit it.
func TestAVersion1ReportIsABaseline(t *testing.T) {
	old := testkit.Must(profile.ReadReport("testdata/version1.json"))(t)
	if old.Size != [2]int{64, 36} || old.Path.ID != old.Path.Keys.ID() || old.Settings["filter"] != "trilinear" || len(old.Worst) != 2 {
		t.Errorf("got %+v", old)
	}
	for slower, regressions := range map[float64]int{0.5: 0, 1.09: 0, 1.11: 2} {
		now := *old
		now.FrameMS.Mean, now.FrameMS.P95 = slower*old.FrameMS.Mean, slower*old.FrameMS.P95
		if got := now.Compare(io.Discard, old, 0.1); len(got) != regressions {
			t.Errorf("at %v times the baseline: %v", slower, got)
		}
	}
}
