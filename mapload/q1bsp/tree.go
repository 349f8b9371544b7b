package q1bsp

import (
	"bytes"

	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
)

const solidLeaf = -2 // Quake's contents of a wall

// tree returns the level's visibility and, in Quake II, the brushes of each leaf.
func (b *bsp) tree() (t *quake.Tree, leafBrushes [][]int) {
	t = &quake.Tree{Planes: b.planes, WorldFaces: b.models[0].faces}
	nodeBytes, leafBytes := 4+b.boundsBytes+4*b.indexBytes, 12+b.boundsBytes+2*b.indexBytes
	if b.family == quake.SecondFamily {
		nodeBytes, leafBytes = 12+b.boundsBytes+2*b.indexBytes, 4+b.boundsBytes+6*b.indexBytes
	}
	count := len(b.lumps["nodes"]) / nodeBytes
	t.Nodes = record.Table(b.lumps["nodes"], nodeBytes, func(r *record.Reader) quake.Node {
		return quake.Node{Plane: r.I32(), Front: b.child(r, count), Back: b.child(r, count)}
	})

	packed := bytes.Clone(b.lumps["visibility"])
	faces, brushes := record.Table(b.lumps["leaffaces"], b.indexBytes, b.index), record.Table(b.lumps["leafbrushes"], b.indexBytes, b.index)
	var offsets []int // of each cluster's row in packed
	if b.family == quake.SecondFamily {
		header := record.At(packed, 0)
		offsets = record.Table(record.Span(packed, 4, 8*header.I32()), 8, (*record.Reader).I32)
	}
	number := 0
	t.Leaves = record.Table(b.lumps["leaves"], leafBytes, func(r *record.Reader) (leaf quake.Leaf) {
		contents := r.I32()
		leaf.Contents = contents
		if b.family == quake.SecondFamily {
			if leaf.Cluster, _ = b.index(r), b.index(r); leaf.Cluster >= len(offsets) {
				leaf.Cluster = -1
			}
		} else { // Each of the world's leaves but the first is a cluster.
			leaf.Cluster = -1
			if offset := r.I32(); number > 0 && number <= b.models[0].leaves {
				if offsets = append(offsets, offset); contents != solidLeaf {
					leaf.Cluster = number - 1
				}
			}
			number++
		}
		r.Bytes(b.boundsBytes)
		if leaf.Faces = record.Span(faces, b.index(r), b.index(r)); b.family == quake.SecondFamily {
			leafBrushes = append(leafBrushes, record.Span(brushes, b.index(r), b.index(r)))
		}
		return leaf
	})
	row := make([]byte, (len(offsets)+7)/8)
	t.Sees = func(cluster int) []byte {
		if !record.Has(packed, offsets[cluster]) {
			return nil
		}
		return unpackRow(row, packed[offsets[cluster]:])
	}
	return t, leafBrushes
}

// unpackRow fills a row from bytes in which a zero is followed by how many it stands for.
func unpackRow(row, packed []byte) []byte {
	clear(row)
	for at := 0; at < len(row) && len(packed) > 0; {
		if packed[0] != 0 || len(packed) == 1 {
			row[at], at, packed = packed[0], at+1, packed[1:]
		} else {
			at, packed = at+int(packed[1]), packed[2:]
		}
	}
	return row
}
