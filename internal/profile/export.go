package profile

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"strconv"
	"time"

	"github.com/mapwalk/mapwalk/gpu"
)

// stages returns the stages that ran at some time.
func (r *Report) stages() []Stage { return ran(StageCount, r.CPUMS) }

// passes returns the passes that were measured at some time.
func (r *Report) passes() []gpu.Pass { return ran(gpu.PassCount, r.PassesMS) }

func ran[Name named](count Name, times map[string]float64) (names []Name) {
	for name := Name(0); name < count; name++ {
		if _, ok := times[name.String()]; ok {
			names = append(names, name)
		}
	}
	return names
}

// WriteCSV writes a row for each frame. A cell that was not measured is empty.
func (r *Report) WriteCSV(w io.Writer) error {
	stages, passes := r.stages(), r.passes()
	row := []string{"frame", "start_ms", "frame_ms"}
	for _, stage := range stages {
		row = append(row, "cpu_"+stage.String()+"_ms")
	}
	for _, pass := range passes {
		row = append(row, "gpu_"+pass.String()+"_ms")
	}
	rows := [][]string{append(row, "draw_calls", "triangles", "overdraw", "x", "y", "z", "yaw", "pitch")}
	for i := range r.frames {
		f := &r.frames[i]
		row = nil
		add := func(known bool, values ...float64) {
			for _, value := range values {
				if row = append(row, ""); known {
					row[len(row)-1] = strconv.FormatFloat(value, 'f', -1, 64)
				}
			}
		}
		add(true, float64(i), MS(f.Start-r.frames[0].Start), MS(f.Total))
		for _, stage := range stages {
			add(true, MS(f.CPU[stage]))
		}
		for _, pass := range passes {
			add(f.Measured, MS(f.GPU.Passes[pass]))
		}
		add(true, float64(f.DrawCalls), float64(f.Triangles))
		add(f.Measured, f.GPU.Overdraw)
		pose := r.units.PoseToFile(f.Pose)
		add(true, pose[:]...)
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// A traceEvent is one of Chrome's trace events. Times are in microseconds.
type traceEvent struct {
	Name     string         `json:"name"`
	Phase    string         `json:"ph"`
	Process  int            `json:"pid"`
	Thread   int            `json:"tid"`
	Start    float64        `json:"ts"`
	Duration float64        `json:"dur"`
	Args     map[string]any `json:"args,omitempty"`
}

// WriteTrace writes Chrome trace events, with tracks for frames, the CPU and the
// GPU. Only the length of a pass is known, so passes are laid end to end from
// when their frame was submitted.
func (r *Report) WriteTrace(w io.Writer) error {
	const frameTrack, cpuTrack, gpuTrack = 1, 2, 3
	events := []traceEvent{{Name: "process_name", Phase: "M", Process: 1, Args: map[string]any{"name": "Mapwalk: " + r.Map}}}
	for i, name := range []string{"Frames", "CPU", "GPU"} {
		events = append(events, traceEvent{Name: "thread_name", Phase: "M", Process: 1, Thread: i + 1, Args: map[string]any{"name": name}})
	}
	span := func(track int, name string, start, length time.Duration, args map[string]any) (end time.Duration) {
		events = append(events, traceEvent{name, "X", 1, track, float64(start) / 1000, float64(length) / 1000, args})
		return start + length
	}
	var gpuFree time.Duration
	for i := range r.frames {
		f := &r.frames[i]
		at := f.Start - r.frames[0].Start
		span(frameTrack, "frame", at, f.Total, map[string]any{
			"frame": i, "pose": r.units.PoseToFile(f.Pose).String(), "triangles": f.Triangles, "draw_calls": f.DrawCalls,
		})
		gpuFree = max(gpuFree, at+f.CPU[Input]+f.CPU[Cull])
		for stage := range StageCount {
			if f.Ran[stage] {
				at = span(cpuTrack, stage.String(), at, f.CPU[stage], nil)
			}
		}
		for pass := range gpu.PassCount {
			if f.Measured && f.GPU.Ran[pass] {
				gpuFree = span(gpuTrack, pass.String(), gpuFree, f.GPU.Passes[pass], nil)
			}
		}
	}
	return json.NewEncoder(w).Encode(map[string]any{"traceEvents": events, "displayTimeUnit": "ms"})
}
