package testkit

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/walk"
)

// Must returns a function that takes the place of checking an error: Must(f())(t).
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		Check(t, err)
		return value
	}
}

// Check ends the test if there is an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Load loads a map from its text, as the file "map".
func Load(t testing.TB, text string) *mapload.Map {
	t.Helper()
	return Must(Files{"map": text}.Open("map", mapload.Options{}))(t)
}

// Detail returns one of the facts that a map's format reported, or nil.
func Detail(m *mapload.Map, name string) any {
	for _, detail := range m.Details {
		if detail.Name == name {
			return detail.Value
		}
	}
	return nil
}

// Outline makes vertices of positions.
func Outline(corners ...mgl32.Vec3) []scene.Vertex {
	outline := make([]scene.Vertex, len(corners))
	for i, corner := range corners {
		outline[i].Position = corner
	}
	return outline
}

// Floor is a rectangle that faces up.
func Floor(x0, y0, x1, y1, z float32) []scene.Vertex {
	return Outline(mgl32.Vec3{x0, y0, z}, mgl32.Vec3{x1, y0, z}, mgl32.Vec3{x1, y1, z}, mgl32.Vec3{x0, y1, z})
}

// NorthWall is a rectangle that faces south, with a whole texture upright on it.
func NorthWall(x0, z0, x1, z1, y float32) []scene.Vertex {
	outline := Outline(mgl32.Vec3{x1, y, z0}, mgl32.Vec3{x0, y, z0}, mgl32.Vec3{x0, y, z1}, mgl32.Vec3{x1, y, z1})
	for i, uv := range []mgl32.Vec2{{1, 1}, {0, 1}, {0, 0}, {1, 0}} {
		outline[i].UV = uv
	}
	return outline
}

// Level makes a level of polygons that share a material.
func Level(material scene.Material, polygons ...[]scene.Vertex) *scene.Level {
	builder := scene.Builder{Materials: []scene.Material{material}}
	for i, polygon := range polygons {
		builder.AddPolygon(0, uint32(i), polygon)
	}
	return &scene.Level{Mesh: builder.Build(), Body: scene.Human()}
}

// Corpus returns a folder of real maps, under the one that MAPWALK_CORPUS names.
func Corpus(t testing.TB, folder string) string {
	t.Helper()
	path := filepath.Join(os.Getenv("MAPWALK_CORPUS"), folder)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("set MAPWALK_CORPUS to the folder of real maps: %v", err)
	}
	return path
}

// WantWalkable runs through a level for a second, and checks that the eye stays finite.
func WantWalkable(t testing.TB, m *mapload.Map) {
	t.Helper()
	w := walk.New(m.Level, m.Starts[0])
	w.Advance(walk.Input{Forward: 1, Up: 1}, time.Second)
	if eye := w.Pose().Eye; !(eye.Len() < 1e12) || m.TriangleCount() == 0 {
		t.Errorf("among %d triangles, the eye is at %v", m.TriangleCount(), eye)
	}
}
