// Package quakemap loads the .map files that Quake's editors save, with no compile step.
package quakemap

import (
	"sync"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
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
