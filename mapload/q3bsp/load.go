package q3bsp

import (
	"sync"

	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// Load loads a level.
func Load(in *source.Input) (*scene.Level, error) {
	if _, err := in.ChooseLevel([]string{in.Stem()}); err != nil {
		return nil, err
	}
	b, err := read(in)
	if err != nil {
		return nil, err
	}
	placed, movers := quake.Placements(b.entities, b.bounds)
	faces, err := b.placeFaces(in, placed)
	if err != nil {
		return nil, err
	}
	search, err := quake.Quake3.Search(in)
	if err != nil {
		return nil, err
	}
	defer search.Close()
	images := &quake.Images{Cache: in.Cache, Search: search, BottomUp: true}
	lights, w := b.newLightmaps(in, images, faces), newWardrobe(b, images)
	for i := range faces {
		faces[i].material, faces[i].drawn = w.material(faces[i].face, lights.has(faces[i].lightmap))
	}
	in.Detail("faces", len(b.faces))
	in.Detail("brushes", len(b.brushes))
	in.Detail("entities", len(b.entities))
	in.Lap("parse")
	if err := images.Decode(in); err != nil {
		return nil, err
	}
	level := &scene.Level{
		Lightmap: lights.atlas(), Units: source.GameUnits(), Body: quake.Quake3.Body,
		Starts: quake.Quake3.Starts(b.entities),
	}
	in.Lap("textures")

	var patches []*quake.Patch
	for i := range faces {
		if faces[i].kind == patchFace {
			patches = append(patches, &faces[i].Patch)
		}
	}
	if err := quake.Tessellate(patches); err != nil {
		return nil, err
	}
	builder := scene.Builder{Materials: w.materials, Movers: movers}
	addFaces(&builder, faces, lights)
	quake.AddMarkers(&builder, b.entities, len(b.faces))
	level.Mesh, level.Barriers = builder.Build(), sync.OnceValue(func() *scene.Mesh { return b.barriers(placed, movers, faces) })
	level.Volumes, level.Locate = b.volumes, scene.Numbered([]string{"face", "entity"}, len(b.faces))
	level.Visibility = b.tree()
	in.Lap("mesh")
	return level, nil
}
