package scene

import (
	"cmp"
	"image"
	"slices"
)

// A Material says how surfaces look and behave. The zero value is white, lit and solid.
type Material struct {
	Name string
	// Texture repeats, with (0, 0) at its top-left corner and (1, 1) at the opposite
	// one. Its colours are premultiplied by alpha. Nil is white.
	Texture *image.RGBA
	Style
	Passable   bool // the walker goes through it
	Shadowless bool // baked light goes through it
}

// A Style is the part of a material that needs a draw call of its own.
type Style struct {
	Unlit  bool // drawn at the texture's own brightness
	Cutout bool // absent where the texture's alpha is under a half
	Thing  bool // an item or marker, which a view may leave out
}

// A Batch is the materials that one draw call can serve: they share a style and
// a texture array.
type Batch struct {
	Style
	Array int // index into Mesh.Arrays
}

// A TextureArray is textures of one size. Vertex.Layer picks among them.
type TextureArray []*image.RGBA

const maxLayers = 256 // what Vertex.Layer can hold

// A placement is where a material is drawn from.
type placement struct {
	batch uint16
	layer uint8
}

// packMaterials sorts textures into arrays and materials into batches, in the
// order in which they are drawn: cut-outs last, since they defeat early depth tests.
func packMaterials(materials []Material) ([]TextureArray, []Batch, []placement) {
	type slot struct{ array, layer int }
	var (
		arrays  []TextureArray
		slots   = map[*image.RGBA]slot{}
		filling = map[image.Point]int{} // the array of each size that has room
		white   = &image.RGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
		wanted  = make([]Batch, len(materials))
		places  = make([]placement, len(materials))
	)
	for i, material := range materials {
		texture := cmp.Or(material.Texture, white)
		if _, packed := slots[texture]; !packed {
			array, ok := filling[texture.Rect.Size()]
			if !ok || len(arrays[array]) == maxLayers {
				array, arrays = len(arrays), append(arrays, nil)
				filling[texture.Rect.Size()] = array
			}
			slots[texture] = slot{array, len(arrays[array])}
			arrays[array] = append(arrays[array], texture)
		}
		wanted[i] = Batch{material.Style, slots[texture].array}
		places[i].layer = uint8(slots[texture].layer)
	}

	byOrder := func(a, b Batch) int { return cmp.Or(a.rank()-b.rank(), a.Array-b.Array) }
	batches := slices.Compact(slices.SortedFunc(slices.Values(wanted), byOrder))
	for i, batch := range wanted {
		index, _ := slices.BinarySearchFunc(batches, batch, byOrder)
		places[i].batch = uint16(index)
	}
	return arrays, batches, places
}

// rank is distinct for each style, and lower for those drawn first.
func (s Style) rank() (rank int) {
	for _, set := range [...]bool{s.Cutout, s.Thing, s.Unlit} {
		rank *= 2
		if set {
			rank++
		}
	}
	return rank
}
