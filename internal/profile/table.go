package profile

import (
	"fmt"
	"io"
	"strings"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/mapload/diag"
)

// WriteTable writes the report for people.
func (r *Report) WriteTable(w io.Writer) error {
	var text strings.Builder
	line := func(format string, args ...any) {
		text.WriteString(diag.Printable(fmt.Sprintf(format, args...)) + "\n")
	}
	line("%s, level %s", r.Map, r.Level)
	line("%s, %dx%d, %s depth", r.Renderer, r.Size[0], r.Size[1], r.Depth)
	line("%d frames of a %s in %.2f s: %.1f fps", r.Frames, r.Path.describe(), r.WallS, r.FPS)
	line("")
	t := r.FrameMS
	line("%-10s %8s %8s %8s %8s %14s %8s", "", "mean", "p50", "p95", "p99", "worst 1% mean", "max")
	line("%-10s %8.3f %8.3f %8.3f %8.3f %14.3f %8.3f", "frame ms", t.Mean, t.P50, t.P95, t.P99, t.WorstPercent, t.Max)

	share := func(name string, times map[string]float64) {
		if ms, ok := times[name]; ok {
			bar := strings.Repeat("#", min(int(30*ms/t.Mean+0.5), 45))
			line("%s", strings.TrimRight(fmt.Sprintf("  %-8s %8.3f %4.0f%% %s", name, ms, 100*ms/t.Mean, bar), " "))
		}
	}
	line("")
	line("CPU ms by stage")
	for stage := range StageCount {
		share(stage.String(), r.CPUMS)
	}
	overdraw := "unknown"
	if r.Timing != nil {
		line("GPU ms by pass (%s)", *r.Timing)
		for pass := range gpu.PassCount {
			share(pass.String(), r.PassesMS)
		}
		overdraw = fmt.Sprintf("%.2f", *r.Overdraw)
	}
	line("")
	line("per frame  %.1f draw calls, %.0f of %d triangles, overdraw %s", r.DrawCalls, r.Triangles, r.TotalTriangles, overdraw)
	line("GPU memory %.1f MB", float64(r.GPUBytes)/1e6)
	var steps []string
	for _, name := range r.loadOrder {
		steps = append(steps, fmt.Sprintf("%s %.1f", name, r.LoadMS[name]))
	}
	line("load ms    %s", strings.Join(steps, ", "))
	line("")
	line("worst frames")
	for _, f := range r.Worst {
		line("  %8.3f ms  frame %-6d %8d triangles  --pose=%v", f.FrameMS, f.Frame, f.Triangles, f.Pose)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (p Path) describe() string {
	switch p.Kind {
	case "pose":
		return "fixed pose"
	case "file":
		return "recorded path"
	case "live":
		return "live walk"
	}
	return "tour"
}
