// Package stage gets a map from a command line onto the GPU, for every command that draws.
package stage

import (
	"fmt"
	"io"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/gpu/headless"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

// A Stage is a map on the GPU, and the frame to draw of it.
type Stage struct {
	Name     string
	Map      *mapload.Map
	Renderer *gpu.Renderer
	Frame    gpu.Frame

	level        *gpu.Level
	trail        *resource.Trail
	closeContext func()
}

// Set loads the map while openContext makes a GL context current, and then uploads it.
func (r *Request) Set(openContext func() (closeContext func(), err error)) (_ *Stage, err error) {
	r.Options.Trail = &resource.Trail{}
	load := sync.OnceValues(r.Load)
	go load() //nolint:errcheck // The result is taken below.

	s := &Stage{Frame: r.Frame, Name: r.Name(), trail: r.Options.Trail}
	if s.closeContext, err = openContext(); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			s.closeContext()
		}
	}()
	if s.Renderer, err = gpu.New(r.Config); err != nil {
		return nil, err
	}
	m, err := load()
	if err != nil {
		return nil, err
	}
	if s.Frame.Pose, err = r.pose(m); err != nil {
		return nil, err
	}
	return s, s.Show(m)
}

// Show uploads a map, and only then lets go of the last one.
func (s *Stage) Show(m *mapload.Map) error {
	if s.level == nil || m.TriangleCount() > 200_000 {
		debug.FreeOSMemory() // The driver's copy can then take the place of the loader's leavings.
	}
	start := time.Now()
	level, err := s.Renderer.Upload(m.Level)
	if err != nil {
		return diag.InFile(s.Name, err)
	}
	s.Renderer.Finish()
	m.Stages = append(m.Stages, mapload.Stage{Name: "upload", Time: time.Since(start)})
	if s.level != nil {
		s.level.Release()
	}
	s.Map, s.level = m, level
	return nil
}

// SetHeadless is Set with no window.
func (r *Request) SetHeadless() (*Stage, error) {
	return r.Set(func() (func(), error) {
		context, err := headless.Open()
		return func() { context.Close() }, err
	})
}

// Title names the map and, if it has several, the level.
func (s *Stage) Title() string {
	if len(s.Map.Levels) > 1 {
		return diag.Printable(s.Name + " " + s.Map.LevelName)
	}
	return diag.Printable(s.Name)
}

// Announce logs the line that tells a script that the level is on screen.
func (s *Stage) Announce(log io.Writer) {
	fmt.Fprintf(log, "loaded %s: %d triangles in %d ms\n", s.Title(), s.Map.TriangleCount(), s.Map.LoadTime().Milliseconds())
}

// Draw draws the frame.
func (s *Stage) Draw() (gpu.Stats, error) { return s.Renderer.Draw(s.level, &s.Frame) }

// NewMeter makes a meter with the timing that this driver can be trusted for. It
// draws the whole level with and without it, so that no later frame compiles a shader.
func (s *Stage) NewMeter() (*gpu.Meter, error) {
	everything := s.Frame
	everything.NoCull = true
	if _, err := s.Renderer.Draw(s.level, &everything); err != nil {
		return nil, err
	}
	timing, err := s.Renderer.CheckQueries()
	if err != nil {
		return nil, err
	}
	meter := s.Renderer.NewMeter(timing)
	meter.Begin(-1) // No recorder has such a frame.
	_, err = s.Renderer.Draw(s.level, &everything)
	meter.End()
	return meter, err
}

// Inputs lists the files that its first map was loaded from.
func (s *Stage) Inputs() []string { return slices.Collect(maps.Keys(s.trail.Seen())) }

// GPUBytes returns the GPU memory in use.
func (s *Stage) GPUBytes() int { return s.Renderer.Bytes(s.level) }

// Close frees the GPU's memory and the context.
func (s *Stage) Close() {
	s.level.Release()
	s.Renderer.Release()
	s.closeContext()
}
