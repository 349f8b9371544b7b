package q1bsp

import (
	"strconv"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/internal/limit"
	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

var games = [...]quake.Game{quake.FirstFamily: quake.Quake, quake.HalfLifeFamily: quake.HalfLife, quake.SecondFamily: quake.Quake2}

// A placedFace is a face whose numbers have been checked, where its entity puts it.
type placedFace struct {
	*face
	number  int
	origin  mgl32.Vec3
	mover   uint32
	corners []mgl32.Vec3
	*quake.Look
	chart
}

// Load loads a level.
func Load(in *source.Input) (*scene.Level, error) {
	if _, err := in.ChooseLevel([]string{in.Stem()}); err != nil {
		return nil, err
	}
	b, err := read(in)
	if err != nil {
		return nil, err
	}
	game := games[b.family]
	search, err := game.Search(in)
	if err != nil {
		return nil, err
	}
	defer search.Close()
	images := &quake.Images{Cache: in.Cache, Search: search}
	w := newWardrobe(b, quake.NewWardrobe(in, b.family, b.entities[0], images))
	defer w.Close()
	bounds := make([]scene.Box, len(b.models))
	for i, m := range b.models {
		bounds[i] = scene.Box{Min: m.low, Max: m.high}
	}
	placed, movers := quake.Placements(b.entities, bounds)
	corners := 0
	for i := range b.faces {
		corners += min(max(b.faces[i].edges, 0), mostCorners)
	}
	if err := limit.Triangles.Check(corners); err != nil {
		return nil, in.Errorf("faces lump", "%w", err)
	}
	faces := b.placeFaces(in, placed, w)
	in.Detail("dialect", b.name)
	in.Detail("faces", len(b.faces))
	in.Detail("entities", len(b.entities))
	in.Lap("parse")

	if err := images.Decode(in); err != nil {
		return nil, err
	}
	level := &scene.Level{
		Units: source.GameUnits(), Body: game.Body,
		Starts: game.Starts(b.entities),
	}
	if level.Lightmap, err = b.lightmap(in, faces); err != nil {
		return nil, err
	}
	if level.Lightmap == nil {
		level.Shading = scene.Daylight()
	}
	in.Lap("textures")

	builder := scene.Builder{Materials: w.Materials, Movers: movers}
	builder.Reserve(len(faces), len(b.faceEdges), len(b.faceEdges))
	var outline []scene.Vertex
	for i := range faces {
		f, axes := &faces[i], &b.texinfos[faces[i].texinfo].axes
		size := f.Size()
		outline, builder.Mover = outline[:0], f.mover
		for _, corner := range f.corners { // They run clockwise, so the reflection leaves their order right.
			v := scene.Vertex{Position: source.GamePoint(corner.Add(f.origin))}
			v.UV = mgl32.Vec2{axes[0].Dot(corner.Vec4(1)) / size[0], axes[1].Dot(corner.Vec4(1)) / size[1]}
			if level.Lightmap != nil {
				v.LightUV = f.place(corner, level.Lightmap.Rect.Size())
			}
			outline = append(outline, v)
		}
		builder.AddPolygon(f.Material, uint32(f.number), outline)
	}
	quake.AddMarkers(&builder, b.entities, len(b.faces))
	tree, brushes := b.tree()
	level.Mesh, level.Visibility = builder.Build(), tree
	level.Barriers = sync.OnceValue(func() *scene.Mesh { return b.barriers(placed, movers, tree, brushes) })
	level.Volumes = func() []scene.Volume {
		return append(b.contents(tree, brushes), game.Volumes(b.entities, func(i int) (scene.Box, bool) { return b.entities[i].Box(bounds) })...)
	}
	level.Locate = scene.Numbered([]string{"face", "entity"}, len(b.faces))
	in.Lap("mesh")
	return level, nil
}

func (b *bsp) placeFaces(in *source.Input, placed []quake.Placement, w *wardrobe) (faces []placedFace) {
	var broken source.Tally
	used := make([]bool, len(b.faces))
	for _, p := range placed {
		m := &b.models[p.Model]
		for i := range record.Span(b.faces, m.firstFace, m.faces) {
			number := m.firstFace + i
			if used[number] {
				continue
			}
			used[number] = true
			f := placedFace{face: &b.faces[number], number: number, origin: p.Origin, mover: p.Mover}
			if f.corners = b.outline(f.face); f.corners == nil {
				broken.Add(in.Part("face " + strconv.Itoa(number)))
			} else if f.Look = w.look(&b.texinfos[f.texinfo], p); f.Look != nil && len(f.corners) > 2 {
				faces = append(faces, f)
			}
		}
	}
	broken.Warn(in, "it names edges or a texinfo that are not there, and is left out")
	return faces
}
