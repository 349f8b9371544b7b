package profile

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/diag"
)

// Differences lists why a run with this setup cannot be compared with a baseline's.
func (s Setup) Differences(baseline Setup) (reasons []string) {
	differ := func(what string, was, is any) {
		if was != is {
			reasons = append(reasons, fmt.Sprintf("its %s is %v, not %v", what, was, is))
		}
	}
	size := func(s Setup) string { return fmt.Sprintf("%dx%d", s.Size[0], s.Size[1]) }
	path := func(s Setup) string { return strings.TrimSpace("the " + s.Path.describe() + " " + s.Path.ID) }
	differ("renderer", baseline.Renderer, s.Renderer)
	differ("size", size(baseline), size(s))
	differ("path", path(baseline), path(s))
	differ("depth", baseline.Depth, s.Depth)
	for _, name := range slices.Sorted(maps.Keys(baseline.Settings)) { // A later release may have more.
		differ("--"+name, baseline.Settings[name], s.Settings[name])
	}
	return reasons
}

// Compare writes how the report differs from a baseline. It returns the figures,
// of the mean and p95, that are slower by more than a fraction.
func (r *Report) Compare(w io.Writer, baseline *Report, tolerance float64) (regressions []string) {
	fmt.Fprintf(w, "\n%-16s %10s %10s %8s\n", "", "baseline", "now", "change")
	row := func(name string, was, is float64, judged bool) {
		change, verdict := "", ""
		if was > 0 {
			change = fmt.Sprintf("%+.1f%%", 100*(is/was-1))
		}
		if judged && is > was*(1+tolerance) {
			verdict, regressions = "  regression", append(regressions, name+" "+change)
		}
		fmt.Fprintf(w, "%-16s %10.3f %10.3f %8s%s\n", diag.Printable(name), was, is, change, verdict)
	}
	was, is := baseline.FrameMS, r.FrameMS
	row("mean ms", was.Mean, is.Mean, true)
	row("p50 ms", was.P50, is.P50, false)
	row("p95 ms", was.P95, is.P95, true)
	row("p99 ms", was.P99, is.P99, false)
	for _, pass := range r.passes() {
		if before, ok := baseline.PassesMS[pass.String()]; ok {
			row(pass.String()+" ms", before, r.PassesMS[pass.String()], false)
		}
	}
	row("draw calls", baseline.DrawCalls, r.DrawCalls, false)
	row("triangles", baseline.Triangles, r.Triangles, false)
	if baseline.Overdraw != nil && r.Overdraw != nil {
		row("overdraw", *baseline.Overdraw, *r.Overdraw, false)
	}
	fmt.Fprintf(w, "The mean and p95 may be up to %.4g%% slower.\n", 100*tolerance)
	return regressions
}
