// Package quakemap loads the .map files that Quake's editors save, with no compile step.
package quakemap

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/resource"
	"github.com/mapwalk/mapwalk/scene"
)

// A mason builds a map's surfaces. Their sources are the lines on which their brushes begin.
type mason struct {
	*document
	*quake.Wardrobe
	in       *source.Input
	omitted  []bool // of each entity
	dressing map[dressKey]dress
	barriers scene.Builder
	placed   []quake.Placement // of each entity
}

const markerSources = 1 << 30 // past any line

// Load loads a map.
func Load(in *source.Input) (*scene.Level, error) {
	if _, err := in.ChooseLevel([]string{in.Stem()}); err != nil {
		return nil, err
	}
	d, err := parse(in)
	if err != nil {
		return nil, err
	}
	if len(d.entities) == 0 {
		return nil, diag.Errorf(in.At(0, 0), "there are no entities")
	}
	game, family, dialect := d.game()
	in.Sealed = true
	search, err := searchPath(in, game)
	if err != nil {
		return nil, err
	}
	defer search.Close()
	images := &quake.Images{Cache: in.Cache, Search: &search.Path}
	m := &mason{document: d, in: in, omitted: d.omitted(), dressing: map[dressKey]dress{}, Wardrobe: quake.NewWardrobe(in, family, d.entities[0], images)}
	defer m.Close()
	bodies, patches := m.bodies(), m.soundPatches()
	in.Detail("dialect", dialect)
	in.Detail("brushes", len(d.solids))
	in.Detail("entities", len(d.entities))
	in.Lap("parse")

	if err := findNeighbours(bodies); err != nil {
		return nil, err
	}
	carve(bodies)
	stitch(bodies)
	if err := quake.Tessellate(patches); err != nil {
		return nil, err
	}
	in.Lap("mesh")
	m.dressAll(bodies)
	if err := images.Decode(in); err != nil {
		return nil, err
	}
	in.Lap("textures")

	movers, volumes := m.works(game)
	builder := scene.Builder{Materials: m.Materials, Movers: movers}
	m.addBodies(&builder, bodies)
	m.addPatches(&builder)
	var entities []quake.Entity
	for i, e := range d.entities {
		if i == 0 || !m.omitted[i] {
			entities = append(entities, e)
		}
	}
	quake.AddMarkers(&builder, entities, markerSources)
	barriers := m.barriers
	barriers.Materials, barriers.Movers = []scene.Material{{Name: "clip"}}, movers
	level := &scene.Level{
		Mesh: builder.Build(), Barriers: sync.OnceValue(barriers.Build), Lighting: d.lighting(entities),
		Units: source.GameUnits(), Body: game.Body, Starts: game.Starts(entities),
		Volumes: func() []scene.Volume { return volumes }, Locate: scene.Numbered([]string{"line", "entity"}, markerSources),
	}
	if level.Lighting == nil {
		level.Shading = scene.Daylight()
	}
	in.Lap("mesh")
	return level, nil
}

// game tells which game a map is for from how it is written.
func (d *document) game() (game quake.Game, family quake.Family, dialect string) {
	if dialect = "Standard"; d.valve {
		dialect = "Valve 220"
	}
	switch {
	case d.radiant:
		return quake.Quake3, quake.SecondFamily, "Quake III"
	case d.flagged:
		return quake.Quake2, quake.SecondFamily, "Quake II, " + dialect
	case slices.ContainsFunc(d.entities, func(e quake.Entity) bool { return len(strings.Fields(e["_light"])) == 4 || e["rendermode"] != "" }):
		return quake.HalfLife, quake.HalfLifeFamily, "Half-Life, " + dialect
	}
	return quake.Quake, quake.FirstFamily, dialect
}

// A search is a game's path, over the folders in which an editor's project keeps loose textures.
type search struct {
	resource.Path
	game *resource.Path
}

func (s *search) Close() { s.game.Close() }

func searchPath(in *source.Input, game quake.Game) (s *search, err error) {
	s = &search{}
	if s.game, err = game.Search(in); err != nil {
		return nil, err
	}
	fsys, beside := in.Beside()
	for up := 4; up > 0; up-- {
		s.MountFolder(fsys, path.Join(beside, strings.Repeat("../", up)))
	}
	s.MountFolder(fsys, path.Join(beside, in.Stem()))
	s.Include(s.game)
	return s, nil
}

// omitted finds the entities in TrenchBroom's layers that are not exported, however deep in groups.
func (d *document) omitted() []bool {
	containers := map[string]quake.Entity{}
	for _, e := range d.entities {
		if id := e["_tb_id"]; id != "" {
			containers[id] = e
		}
	}
	omitted := make([]bool, len(d.entities))
	for i, e := range d.entities {
		for range 64 {
			parent := containers[e["_tb_group"]+e["_tb_layer"]]
			if parent == nil {
				break
			}
			e = parent
		}
		if omitted[i] = e["_tb_layer_omit_from_export"] == "1"; e["_tb_type"] != "_tb_layer" { // It is in the default layer.
			omitted[i] = d.entities[0]["_tb_layer_omit_from_export"] == "1"
		}
	}
	return omitted
}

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
