package scene

import (
	"cmp"
	"image"
	"slices"
)

// A Batch is the materials that one draw call can serve: they share a style and
// a texture array.
type Batch struct {
	Style
	Array  int  // index into Mesh.Arrays
	Tinted bool // some vertex of it is not white
}

// rank is lower for batches that are drawn first.
func (b *Batch) rank() int {
	if b.Phase() == BlendedPhase {
		return int(BlendedPhase)<<16 + b.Effect.Order
	}
	return int(b.Phase()) << 16
}

// A TextureArray is textures of one size. Vertex.Layer picks among them.
type TextureArray []*image.NRGBA

// A Slot is a texture's place among Mesh.Arrays.
type Slot struct{ Array, Layer int }

const (
	maxArrayLayers = 256     // what Vertex.Layer can hold, and OpenGL promises
	maxArrayPixels = 1 << 27 // Drivers refuse a texture of a gigabyte or two.
)

// A placement is where a material is drawn from.
type placement struct {
	batch uint16
	layer uint8
}

// packMaterials sorts textures into arrays, and materials into batches.
func (m *Mesh) packMaterials() []placement {
	m.Slots = map[*image.NRGBA]Slot{}
	filling := map[image.Point]int{} // the array of each size that has room
	pack := func(texture *image.NRGBA) Slot {
		if _, packed := m.Slots[texture]; !packed {
			array, ok := filling[texture.Rect.Size()]
			if !ok || len(m.Arrays[array]) >= min(maxArrayLayers, maxArrayPixels/max(texture.Rect.Dx()*texture.Rect.Dy(), 1)) {
				array, m.Arrays = len(m.Arrays), append(m.Arrays, nil)
				filling[texture.Rect.Size()] = array
			}
			m.Slots[texture] = Slot{array, len(m.Arrays[array])}
			m.Arrays[array] = append(m.Arrays[array], texture)
		}
		return m.Slots[texture]
	}

	white := &image.NRGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	wanted, places, numbers := make([]Batch, len(m.Materials)), make([]placement, len(m.Materials)), map[Batch]uint16{}
	for i, material := range m.Materials {
		if material.Effect != nil {
			material.Texture = nil
			for _, layer := range material.Effect.Layers {
				for _, frame := range layer.Frames {
					pack(frame)
				}
			}
		}
		slot := pack(cmp.Or(material.Texture, white))
		wanted[i], places[i].layer = Batch{Style: material.Style, Array: slot.Array}, uint8(slot.Layer)
		if _, seen := numbers[wanted[i]]; !seen {
			numbers[wanted[i]], m.Batches = 0, append(m.Batches, wanted[i])
		}
	}
	slices.SortStableFunc(m.Batches, func(a, b Batch) int { return a.rank() - b.rank() })
	for number, batch := range m.Batches {
		numbers[batch] = uint16(number)
	}
	for i, batch := range wanted {
		places[i].batch = numbers[batch]
	}
	return places
}
