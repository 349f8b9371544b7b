package profile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/route"
	"github.com/mapwalk/mapwalk/internal/stage"
	"github.com/mapwalk/mapwalk/internal/stored"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/scene"
)

// reportVersion is the newest version of the report. Every older one must still open.
const reportVersion = 1

// A Setup is what must be the same for two reports to be compared.
type Setup struct {
	Renderer string            `json:"renderer"`
	Size     [2]int            `json:"size"`
	Depth    string            `json:"depth"`
	Settings map[string]string `json:"settings"`
	Path     Path              `json:"path"`
}

// A Path says where the camera went.
type Path struct {
	Kind string      `json:"kind"` // "tour", "pose", "file" or "live"
	ID   string      `json:"id,omitempty"`
	Keys route.Route `json:"keys,omitempty"` // of a tour, so that a later run can repeat it
}

// NewSetup describes a stage as it is now.
func NewSetup(s *stage.Stage, inWindow bool, path Path) Setup {
	config, lens := s.Renderer.Config(), s.Frame.Lens.WithDefaults()
	settings := map[string]string{}
	for name, value := range map[string]any{
		"window": inWindow, "filter": config.Filter, "aniso": config.Anisotropy, "msaa": config.Samples,
		"view": s.Frame.Mode, "fov": lens.FOVDegrees, "pixel-aspect": lens.PixelAspect, "near": lens.Near, "far": lens.Far,
		"no-cull": s.Frame.NoCull, "no-things": s.Frame.NoThings,
	} {
		settings[name] = fmt.Sprint(value)
	}
	return Setup{s.Renderer.Name(), [2]int{lens.Canvas.X, lens.Canvas.Y}, config.Depth.String(), settings, path}
}

// A Report describes a run. What was not measured is absent or null, never zero.
type Report struct {
	Version int    `json:"version"`
	Map     string `json:"map"`
	Level   string `json:"level"`

	Timing         *string            `json:"timing"`
	Frames         int                `json:"frames"`
	WallS          float64            `json:"wall_s"`
	FPS            float64            `json:"fps"`
	FrameMS        Spread             `json:"frame_ms"`
	PassesMS       map[string]float64 `json:"passes_ms"`
	CPUMS          map[string]float64 `json:"cpu_ms"`
	DrawCalls      float64            `json:"draw_calls"`
	Triangles      float64            `json:"triangles"`
	TotalTriangles int                `json:"total_triangles"`
	Overdraw       *float64           `json:"overdraw"`
	GPUBytes       int                `json:"gpu_bytes"`
	LoadMS         map[string]float64 `json:"load_ms"`
	Worst          []SlowFrame        `json:"worst"`
	Setup

	frames    []Frame
	units     scene.Units
	loadOrder []string
}

// A SlowFrame is somewhere to go and look.
type SlowFrame struct {
	Frame     int            `json:"frame"`
	FrameMS   float64        `json:"frame_ms"`
	Pose      scene.FilePose `json:"pose"`
	Triangles int            `json:"triangles"`
}

// NewReport sums up frames, at least one of them undisturbed, that took wall in
// all. The meter is nil if there was none.
func NewReport(s *stage.Stage, setup Setup, meter *gpu.Meter, frames []Frame, wall time.Duration) *Report {
	var sum Summary
	for i := range frames {
		sum.Add(&frames[i])
	}
	r := &Report{
		Version: reportVersion, Map: s.Name, Level: s.Map.LevelName, Setup: setup,
		Frames: len(sum.Times), WallS: wall.Seconds(), FPS: float64(len(sum.Times)) / wall.Seconds(), FrameMS: SpreadOf(sum.Times),
		PassesMS: known[gpu.Pass](sum.Passes[:]), CPUMS: known[Stage](sum.CPU[:]), LoadMS: map[string]float64{},
		DrawCalls: sum.DrawCalls.Value(), Triangles: sum.Triangles.Value(), TotalTriangles: s.Map.TriangleCount(), GPUBytes: s.GPUBytes(),
		frames: slices.DeleteFunc(slices.Clone(frames), func(f Frame) bool { return f.Disturbed }), units: s.Map.Units,
	}
	if sum.Overdraw.Known() {
		r.Timing, r.Overdraw = new(meter.Timing().String()), new(sum.Overdraw.Value())
	}
	for _, step := range s.Map.Stages {
		r.LoadMS[step.Name], r.loadOrder = MS(step.Time), append(r.loadOrder, step.Name)
	}
	r.Worst = r.slowest(5)
	return r
}

type named interface {
	~uint8
	fmt.Stringer
}

func known[Name named](means []Mean) map[string]float64 {
	values := map[string]float64{}
	for i, mean := range means {
		if mean.Known() {
			values[Name(i).String()] = math.Round(mean.Value()*1e6) / 1e6
		}
	}
	return values
}

func (r *Report) slowest(count int) (worst []SlowFrame) {
	order := make([]int, len(r.frames))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(r.frames[b].Total, r.frames[a].Total) })
	for _, i := range order[:min(count, len(order))] {
		f := &r.frames[i]
		worst = append(worst, SlowFrame{i, MS(f.Total), r.units.PoseToFile(f.Pose), f.Triangles})
	}
	return worst
}

// ReadReport opens a report that was stored as JSON.
func ReadReport(file string) (*Report, error) {
	r := &Report{}
	if err := stored.Read(file, "report", reportVersion, r); err != nil {
		return nil, err
	}
	if r.FrameMS.Mean <= 0 || r.FrameMS.P95 <= 0 {
		return nil, diag.Errorf(diag.Pos{File: file}, "this is not a report: it has no frame times")
	}
	if r.Path.Kind == "tour" {
		return r, r.Path.Keys.Check(file)
	}
	return r, nil
}
