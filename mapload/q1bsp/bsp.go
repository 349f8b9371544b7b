// Package q1bsp loads the compiled levels of Quake, Half-Life and Quake II, which
// differ in the order of their lumps and the width of their numbers.
package q1bsp

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/internal/brush"
	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// A variant is one of the family's formats.
type variant struct {
	magic, name             string
	family                  quake.Family
	indexBytes, boundsBytes int
}

var variants = []variant{
	{"\x1d\x00\x00\x00", "Quake (29)", quake.FirstFamily, 2, 12},
	{"BSP2", "Quake (BSP2)", quake.FirstFamily, 4, 24},
	{"2PSB", "Quake (2PSB)", quake.FirstFamily, 4, 12},
	{"\x1e\x00\x00\x00", "Half-Life (30)", quake.HalfLifeFamily, 2, 12},
	{"IBSP\x26\x00\x00\x00", "Quake II (38)", quake.SecondFamily, 2, 12},
	{"QBSP\x26\x00\x00\x00", "Quake II (QBSP)", quake.SecondFamily, 4, 24},
}

var (
	quake1Lumps = strings.Fields("entities planes textures vertices visibility nodes texinfo faces light clipnodes leaves leaffaces edges faceedges models")
	quake2Lumps = strings.Fields("entities planes vertices visibility nodes texinfo faces light leaves leaffaces leafbrushes edges faceedges models " +
		"brushes brushsides pop areas areaportals")
)

func variantOf(head []byte) int {
	return slices.IndexFunc(variants, func(v variant) bool { return bytes.HasPrefix(head, []byte(v.magic)) })
}

// Sniff reports whether a file's first bytes are those of one of the family.
func Sniff(head []byte) bool { return variantOf(head) >= 0 }

type bsp struct {
	variant
	lumps     map[string][]byte // with those of the BSPX extension, in upper case
	entities  []quake.Entity
	planes    []brush.Plane
	vertices  []mgl32.Vec3
	edges     [][2]int
	faceEdges []int
	texinfos  []texinfo
	faces     []face
	models    []model
}

type texinfo struct {
	axes    [2]mgl32.Vec4
	texture int // in Quake II, which has no list of textures, the texinfo's own number
	flags   int
	name    string // only in Quake II
	next    int    // the same: the next frame's texinfo
}

type face struct {
	firstEdge, edges, texinfo int
	styles                    [4]byte
	lightOffset               int
}

type model struct {
	low, high        mgl32.Vec3
	node, clipNode   int
	leaves           int // that visibility speaks of
	firstFace, faces int
}

// index reads an unsigned number of the variant's width.
func (v *variant) index(r *record.Reader) int {
	if v.indexBytes == 2 {
		return r.U16()
	}
	return r.I32()
}

// child reads a node's child, among count nodes. Compilers use all 16 bits, so
// only a number past the last node is negative.
func (v *variant) child(r *record.Reader, count int) int {
	if v.indexBytes == 4 || v.family == quake.SecondFamily {
		return r.I32()
	}
	number := r.U16()
	if number >= count {
		number -= 1 << 16
	}
	return number
}

func readAxis(r *record.Reader) mgl32.Vec4 { return quake.ReadVector(r).Vec4(r.F32()) }

func read(in *source.Input) (*bsp, error) {
	which := variantOf(in.Data)
	if which < 0 {
		return nil, fmt.Errorf("not a level of Quake, Half-Life, Quake II or Quake III: it begins %q", in.Data[:min(len(in.Data), 8)])
	}
	b, names := &bsp{variant: variants[which]}, quake1Lumps
	if b.family == quake.SecondFamily {
		names = quake2Lumps
	}
	lumps, end, err := quake.Lumps(in, len(b.magic), names)
	if err != nil {
		return nil, err
	}
	if extension := record.At(in.Data, (end+3)&^3); extension.Name(4) == "BSPX" {
		for count := extension.I32(); count > 0 && !extension.Short; count-- {
			name := strings.ToUpper(extension.Name(24))
			lumps[name] = record.Span(in.Data, extension.I32(), extension.I32())
		}
	}

	b.lumps, b.entities = lumps, quake.ReadEntities(lumps["entities"])
	b.planes = record.Table(lumps["planes"], 20, quake.ReadPlane)
	b.vertices = record.Table(lumps["vertices"], 12, quake.ReadVector)
	b.edges = record.Table(lumps["edges"], 2*b.indexBytes, func(r *record.Reader) [2]int { return [2]int{b.index(r), b.index(r)} })
	b.faceEdges = record.Table(lumps["faceedges"], 4, (*record.Reader).I32)
	b.faces = record.Table(lumps["faces"], 12+4*b.indexBytes, func(r *record.Reader) face {
		r.Bytes(2 * b.indexBytes) // plane and side, which the outline gives too
		return face{r.I32(), b.index(r), b.index(r), [4]byte(r.Bytes(4)), r.I32()}
	})
	if b.family == quake.SecondFamily {
		b.readQuake2Tables()
	} else {
		b.readQuake1Tables()
	}
	if len(b.models) == 0 {
		return nil, in.Errorf("models lump", "it is empty, so there is no world")
	}
	return b, nil
}

func readModelBounds(r *record.Reader) model {
	m := model{low: quake.ReadVector(r), high: quake.ReadVector(r)}
	r.Bytes(12) // origin
	m.node = r.I32()
	return m
}

func (b *bsp) readQuake1Tables() {
	b.texinfos = record.Table(b.lumps["texinfo"], 40, func(r *record.Reader) texinfo {
		return texinfo{axes: [2]mgl32.Vec4{readAxis(r), readAxis(r)}, texture: r.I32()}
	})
	b.models = record.Table(b.lumps["models"], 64, func(r *record.Reader) model {
		m := readModelBounds(r)
		m.clipNode, _, m.leaves, m.firstFace, m.faces = r.I32(), r.Bytes(8), r.I32(), r.I32(), r.I32()
		return m
	})
}

func (b *bsp) readQuake2Tables() {
	b.texinfos = record.Table(b.lumps["texinfo"], 76, func(r *record.Reader) (t texinfo) {
		t.axes, t.flags, _, t.name, t.next = [2]mgl32.Vec4{readAxis(r), readAxis(r)}, r.I32(), r.I32(), r.Name(32), r.I32()
		return t
	})
	for i := range b.texinfos {
		b.texinfos[i].texture = i
	}
	b.models = record.Table(b.lumps["models"], 48, func(r *record.Reader) model {
		m := readModelBounds(r)
		m.firstFace, m.faces = r.I32(), r.I32()
		return m
	})
}

const mostCorners = 256 // of a face

// outline returns a face's corners, clockwise, or nil if its numbers are wrong.
func (b *bsp) outline(f *face) []mgl32.Vec3 {
	edges := record.Span(b.faceEdges, f.firstEdge, f.edges)
	if len(edges) > mostCorners || !record.Has(b.texinfos, f.texinfo) {
		return nil
	}
	corners := make([]mgl32.Vec3, len(edges))
	for i, edge := range edges {
		end := 0
		if edge < 0 {
			edge, end = -edge, 1
		}
		if !record.Has(b.edges, edge) || !record.Has(b.vertices, b.edges[edge][end]) {
			return nil
		}
		corners[i] = b.vertices[b.edges[edge][end]]
	}
	return corners
}
