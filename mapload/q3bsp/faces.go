package q3bsp

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// A placedFace is a face whose numbers have been checked, where its entity puts it.
type placedFace struct {
	*face
	number       int
	origin       mgl32.Vec3
	mover        uint32
	quake.Patch  // or, of any other kind, its triangles
	material     uint16
	drawn, solid bool
}

func (b *bsp) placeFaces(in *source.Input, placed []quake.Placement) ([]placedFace, error) {
	var faces []placedFace
	var broken source.Tally
	total := 0
	for _, p := range placed {
		m, solid := b.models[p.Model], p.Solid()
		for i := range record.Span(b.faces, m.firstFace, m.faces) {
			f := placedFace{face: &b.faces[m.firstFace+i], number: m.firstFace + i, origin: p.Origin, mover: p.Mover, solid: solid}
			if f.kind < polygonFace || f.kind > meshFace {
				continue
			}
			f.Corners, f.Width = record.Span(b.vertices, f.firstVertex, f.vertices), f.patchWidth
			indices := record.Span(b.indices, f.firstIndex, f.indices-f.indices%3)
			if total += 1 + len(f.Corners) + len(indices); total > verticesPerByte*len(in.Data) {
				return nil, in.Errorf("faces lump", "its faces use far more vertices than a file of this size holds")
			}
			sound := record.Has(b.shaders, f.shader) && len(f.Corners) == f.vertices
			if f.kind == patchFace {
				sound = sound && f.Sound()
			} else {
				f.Triangles = make([]uint32, len(indices))
				for j, index := range indices {
					f.Triangles[j], sound = uint32(index), sound && record.Has(f.Corners, index)
				}
			}
			if sound {
				faces = append(faces, f)
			} else {
				broken.Add(in.Part("face " + strconv.Itoa(f.number)))
			}
		}
	}
	broken.Warn(in, "it names a shader or vertices that are not there, and is left out")
	return faces, nil
}

// convert appends the face's vertices in map space. The game's faces run
// clockwise, so the reflection leaves their order right.
func (f *placedFace) convert(into []scene.Vertex, lights *lightmaps) []scene.Vertex {
	for i := range f.Corners {
		v := &f.Corners[i]
		converted := scene.Vertex{
			Position: source.GamePoint(v.Position().Add(f.origin)), UV: mgl32.Vec2{v[3], v[4]},
			Normal: scene.PackNormal(source.GameDirection(mgl32.Vec3(v[7:10]))),
			// With all four zero, the builder would make it white.
			Color: color.RGBA{uint8(v[10] + 0.5), uint8(v[11] + 0.5), max(uint8(v[12]+0.5), 1), uint8(v[13] + 0.5)},
		}
		if lights != nil {
			converted.LightUV = lights.place(f.lightmap, v[5], v[6])
		}
		into = append(into, converted)
	}
	return into
}

func addFaces(builder *scene.Builder, faces []placedFace, lights *lightmaps) {
	vertexCount, indexCount := 0, 0
	for i := range faces {
		vertexCount, indexCount = vertexCount+len(faces[i].Corners), indexCount+len(faces[i].Triangles)
	}
	builder.Reserve(len(faces)+1024, vertexCount+4096, indexCount/3+2048) // with room for markers
	var vertices []scene.Vertex
	for i := range faces {
		f := &faces[i]
		if !f.drawn {
			continue
		}
		vertices, builder.Mover = f.convert(vertices[:0], lights), f.mover
		style := &builder.Materials[f.material].Style
		if style.Effect == nil && !style.VertexLit { // The colours are light, and the lightmap has that.
			for j := range vertices {
				vertices[j].Color = color.RGBA{}
			}
		}
		if style.Sprite != scene.NoSprite {
			for quad := range slices.Chunk(vertices[:len(vertices)/4*4], 4) {
				builder.AddQuad(f.material, uint32(f.number), spriteOf([4]scene.Vertex(quad), style.Sprite))
			}
			continue
		}
		builder.AddMesh(f.material, uint32(f.number), vertices, f.Triangles)
	}
}

// spriteOf makes a quad turn to face the viewer: freely about its middle, or about its long axis.
func spriteOf(quad [4]scene.Vertex, way scene.Sprite) [4]scene.Vertex {
	middle := func(corners ...scene.Vertex) (sum mgl32.Vec3) {
		for _, corner := range corners {
			sum = sum.Add(corner.Position)
		}
		return sum.Mul(1 / float32(len(corners)))
	}
	gap := func(a, b scene.Vertex) float32 { return a.Position.Sub(b.Position).Len() }
	if way == scene.FreeSprite {
		centre := middle(quad[:]...)
		half := quad[0].Position.Sub(centre).Len() * 0.707
		for i, uv := range [...]mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			quad[i].Position, quad[i].UV, quad[i].LightUV = centre, uv, scene.SpriteOffset((2*uv[0]-1)*half, (1-2*uv[1])*half)
		}
		return quad
	}
	// By distance from the first corner come the short side, the long side and the diagonal.
	slices.SortFunc(quad[1:], func(a, b scene.Vertex) int { return cmp.Compare(gap(quad[0], a), gap(quad[0], b)) })
	quad[2], quad[3] = quad[3], quad[2]
	ends, half := [2]mgl32.Vec3{middle(quad[:2]...), middle(quad[2:]...)}, gap(quad[0], quad[1])/2
	axis := ends[1].Sub(ends[0])
	if quad[1].Position.Sub(quad[0].Position).Dot(quad[0].Normal.Vec3().Cross(axis)) < 0 { // Seen from its front, it stays as it is.
		half = -half
	}
	for i, side := range [...]float32{-1, 1, 1, -1} {
		quad[i].Position, quad[i].Normal, quad[i].LightUV = ends[i/2], scene.PackNormal(axis), scene.SpriteOffset(side*half, 0)
	}
	return quad
}
