// Package q3bsp loads compiled Quake III levels (IBSP 46), with their shader scripts.
package q3bsp

import (
	"bytes"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/internal/brush"
	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

var lumpNames = strings.Fields("entities shaders planes nodes leaves leaffaces leafbrushes models brushes brushsides " +
	"vertices indices fogs faces lightmaps lightgrid visibility")

type bsp struct {
	bounds   []scene.Box // of each model
	lumps    map[string][]byte
	entities []quake.Entity
	shaders  []shaderRef
	planes   []brush.Plane
	models   []model
	brushes  []solid
	sides    []int // their planes
	vertices []quake.Vertex
	indices  []int
	faces    []face
}

type shaderRef struct {
	name            string
	flags, contents int
}

const (
	noDrawFlag      = 0x80
	solidContents   = 1 | 0x10000 // solid, or clip for players
	verticesPerByte = 4           // bounds what faces that share data can multiply a file into
)

type model struct{ firstFace, faces, firstBrush, brushes int }

type solid struct{ firstSide, sides, shader int }

// The kinds of face. Flares, the fourth, are not drawn.
const (
	polygonFace = 1 + iota
	patchFace
	meshFace
)

type face struct {
	shader, fog, kind     int
	firstVertex, vertices int
	firstIndex, indices   int
	lightmap              int // below zero if it is lit by its vertices
	patchWidth            int
}

// Sniff reports whether a file's first bytes are those of a Quake III or Quake Live level.
func Sniff(head []byte) bool {
	return bytes.HasPrefix(head, []byte("IBSP\x2e\x00\x00\x00")) || bytes.HasPrefix(head, []byte("IBSP\x2f\x00\x00\x00"))
}

func read(in *source.Input) (*bsp, error) {
	lumps, _, err := quake.Lumps(in, 8, lumpNames)
	if err != nil {
		return nil, err
	}
	number := (*record.Reader).I32
	var bounds []scene.Box
	b := &bsp{
		lumps: lumps, entities: quake.ReadEntities(lumps["entities"]),
		shaders: record.Table(lumps["shaders"], 72, func(r *record.Reader) shaderRef { return shaderRef{r.Name(64), r.I32(), r.I32()} }),
		planes:  record.Table(lumps["planes"], 16, quake.ReadPlane),
		models: record.Table(lumps["models"], 40, func(r *record.Reader) model {
			bounds = append(bounds, scene.Box{Min: quake.ReadVector(r), Max: quake.ReadVector(r)})
			return model{r.I32(), r.I32(), r.I32(), r.I32()}
		}),
		brushes: record.Table(lumps["brushes"], 12, func(r *record.Reader) solid { return solid{r.I32(), r.I32(), r.I32()} }),
		sides:   record.Table(lumps["brushsides"], 8, number),
		indices: record.Table(lumps["indices"], 4, number),
		vertices: record.Table(lumps["vertices"], 44, func(r *record.Reader) (v quake.Vertex) {
			for i := range 10 {
				v[i] = r.F32()
			}
			light := brighten(r.Bytes(3))
			v[10], v[11], v[12], v[13] = float32(light[0]), float32(light[1]), float32(light[2]), float32(r.U8())
			return v
		}),
		faces: record.Table(lumps["faces"], 104, func(r *record.Reader) face {
			f := face{r.I32(), r.I32(), r.I32(), r.I32(), r.I32(), r.I32(), r.I32(), r.I32(), 0}
			r.Bytes(64) // the lightmap's place, which the vertices give too
			f.patchWidth = r.I32()
			return f
		}),
	}
	if b.bounds = bounds; len(b.models) == 0 {
		return nil, in.Errorf("models lump", "it is empty, so there is no world")
	}
	return b, nil
}

func (b *bsp) tree() *quake.Tree {
	leafFaces := record.Table(b.lumps["leaffaces"], 4, (*record.Reader).I32)
	header := record.At(b.lumps["visibility"], 0)
	clusters, rowBytes := header.I32(), header.I32()
	rows := bytes.Clone(header.Rest) // so that the file can be let go
	return &quake.Tree{
		Planes: b.planes, WorldFaces: b.models[0].faces,
		Nodes: record.Table(b.lumps["nodes"], 36, func(r *record.Reader) quake.Node {
			return quake.Node{Plane: r.I32(), Front: r.I32(), Back: r.I32()}
		}),
		Leaves: record.Table(b.lumps["leaves"], 48, func(r *record.Reader) quake.Leaf {
			cluster, _ := r.I32(), r.Bytes(28) // area and bounds
			return quake.Leaf{Cluster: cluster, Faces: record.Span(leafFaces, r.I32(), r.I32())}
		}),
		Sees: func(cluster int) []byte {
			if cluster >= clusters {
				return nil
			}
			return record.Span(rows, cluster*rowBytes, rowBytes)
		},
	}
}
