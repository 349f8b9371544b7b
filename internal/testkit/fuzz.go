package testkit

import (
	"errors"
	"testing"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/scene"
)

// Survive takes whatever a fuzzed load gives. An error must have a place; a
// level must be finite, and is lit, culled and walked.
func Survive(m *mapload.Map, err error) func(testing.TB) {
	return func(t testing.TB) {
		t.Helper()
		if err != nil {
			if d, placed := errors.AsType[*diag.Diagnostic](err); !placed || d.File == "" {
				t.Errorf("%q names no file", err)
			}
			return
		}
		for i := range m.Vertices {
			if at := m.Vertices[i].Position; !(camera.Widen(at).Len() < 1e15) {
				t.Fatalf("a vertex is at %v", at)
			}
		}
		if m.Light != nil && m.Bounds.Size().Len() < 60 { // A larger one would take the fuzzer's time.
			m = m.Light()
		}
		list, view := scene.DrawList{SparePixels: true}, Frame(64, 64).View
		for _, view.Pose = range m.Starts[:min(len(m.Starts), 2)] {
			list.Choose(m.Level, &view)
		}
		WantWalkable(t, m)
	}
}
