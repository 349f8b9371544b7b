package quakemap

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// bodies shapes the brushes that can be seen or met.
func (m *mason) bodies() []body {
	var bodies []body
	drawn := make([]bool, len(m.entities))
	for i, e := range m.entities {
		drawn[i] = !m.omitted[i] && e.Drawn()
	}
	for i := range m.solids {
		if s := &m.solids[i]; drawn[s.entity] {
			b := body{solid: s, model: s.entity, substance: m.substanceOf(s)}
			if class := m.entities[s.entity].Class(); class == "func_group" || strings.HasPrefix(class, "func_detail") && b.substance == rock {
				b.model = 0
			}
			bodies = append(bodies, b)
		}
	}
	sound := make([]bool, len(bodies))
	parallel.Chunks(len(bodies), 256, func(first, end int) {
		for i := first; i < end; i++ {
			sound[i] = bodies[i].shape()
		}
	})
	var degenerate source.Tally
	kept := bodies[:0]
	for i, b := range bodies {
		if sound[i] {
			kept = append(kept, b)
		} else {
			degenerate.Add(m.in.At(b.line, 0))
		}
	}
	degenerate.Warn(m.in, "this brush encloses no volume, and is left out")
	return kept
}

func (m *mason) soundPatches() (patches []*quake.Patch) {
	var broken source.Tally
	m.patches = slices.DeleteFunc(m.patches, func(p patch) bool {
		if !p.Sound() {
			broken.Add(m.in.At(p.line, 0))
		}
		return !p.Sound() || m.omitted[p.entity] || !m.entities[p.entity].Drawn()
	})
	broken.Warn(m.in, "a patch needs an odd number of points each way, so this one is left out")
	for i := range m.patches {
		patches = append(patches, &m.patches[i].Patch)
	}
	return patches
}

func (m *mason) addBodies(builder *scene.Builder, bodies []body) {
	pieces, corners := 0, 0
	for i := range bodies {
		for _, p := range bodies[i].pieces {
			pieces, corners = pieces+1, corners+len(p.corners)
		}
	}
	builder.Reserve(pieces, corners, corners)
	var outline []scene.Vertex
	for i := range bodies {
		b, at := &bodies[i], &m.placed[bodies[i].entity]
		builder.Mover, m.barriers.Mover = at.Mover, at.Mover
		for _, p := range b.pieces {
			s := &b.sides[p.side]
			d, size := m.dress(b.solid, s), mgl32.Vec2{1, 1}
			if d.look != nil && !s.inRepeats {
				size = d.look.Size()
			}
			outline = outline[:0]
			for _, corner := range p.corners {
				uv := mgl32.Vec2{float32(s.axes[0].Dot(corner.Vec4(1))) / size[0], float32(s.axes[1].Dot(corner.Vec4(1))) / size[1]}
				outline = append(outline, scene.Vertex{Position: camera.Narrow(corner).Add(at.Origin), UV: uv})
			}
			if source.ImportOutline(outline); d.look != nil {
				builder.AddPolygon(d.look.Material, uint32(b.line), outline)
			} else if d.solid {
				m.barriers.AddPolygon(0, uint32(b.line), outline)
			}
		}
	}
}

// addPatches adds each triangle as a polygon, so that it is given baked light.
func (m *mason) addPatches(builder *scene.Builder) {
	for i := range m.patches {
		p, at := &m.patches[i], &m.placed[m.patches[i].entity]
		builder.Mover, m.barriers.Mover = at.Mover, at.Mover
		d := m.dress(&solid{entity: p.entity}, &side{texture: p.texture})
		for triangle := range slices.Chunk(p.Triangles, 3) {
			var outline [3]scene.Vertex
			for j, index := range triangle {
				v := &p.Corners[index]
				outline[j] = scene.Vertex{Position: source.GamePoint(v.Position().Add(at.Origin)), UV: mgl32.Vec2{v[3], v[4]}}
			}
			if d.look != nil {
				builder.AddPolygon(d.look.Material, uint32(p.line), outline[:])
			} else if d.solid {
				m.barriers.AddPolygon(0, uint32(p.line), outline[:])
			}
		}
	}
}
