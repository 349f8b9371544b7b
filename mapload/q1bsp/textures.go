package q1bsp

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
)

// A wardrobe knows the level's own list of textures.
type wardrobe struct {
	*bsp
	*quake.Wardrobe
	textures []quake.Miptex
	named    map[string]int
}

func newWardrobe(b *bsp, shared *quake.Wardrobe) *wardrobe {
	w := &wardrobe{bsp: b, Wardrobe: shared, named: map[string]int{}}
	if b.family == quake.SecondFamily {
		for _, t := range b.texinfos {
			w.textures = append(w.textures, quake.Miptex{Name: strings.ToLower(t.name)})
		}
		return w
	}
	lump := b.lumps["textures"]
	for i, offset := range record.Table(record.Span(lump, 4, 4*record.At(lump, 0).I32()), 4, (*record.Reader).I32) {
		t := quake.ReadMiptex(record.At(lump, offset).Rest, 16, b.family == quake.HalfLifeFamily) // One that is absent keeps its slot.
		t.Name = cmp.Or(t.Name, "texture "+strconv.Itoa(i))
		w.textures, w.named[t.Name] = append(w.textures, t), i
	}
	return w
}

// look returns how a face is drawn, or nil if it is not.
func (w *wardrobe) look(t *texinfo, p quake.Placement) *quake.Look {
	texture := quake.Miptex{Name: "texture " + strconv.Itoa(t.texture)}
	if record.Has(w.textures, t.texture) {
		texture = w.textures[t.texture]
	}
	// Faces stop the walker too, in case the level has no hull; Quake II has its brushes.
	return w.Look(w.frames(t, texture), t.flags, p.Entity, w.family != quake.SecondFamily && p.Solid())
}

// frames returns a texture's animation: by a chain of texinfos, or by names from +0 to +9.
func (w *wardrobe) frames(t *texinfo, first quake.Miptex) []quake.Miptex {
	const mostFrames = 32
	frames := []quake.Miptex{first}
	if w.family == quake.SecondFamily {
		for next := t.next; next > 0 && next < len(w.texinfos) && next != t.texture && len(frames) < mostFrames; next = w.texinfos[next].next {
			frames = append(frames, w.textures[next])
		}
	} else if len(first.Name) > 2 && first.Name[0] == '+' && first.Name[1] >= '0' && first.Name[1] <= '9' {
		for step := 1; step < 10; step++ {
			if i, ok := w.named["+"+strconv.Itoa((int(first.Name[1]-'0')+step)%10)+first.Name[2:]]; ok {
				frames = append(frames, w.textures[i])
			}
		}
	}
	return frames
}
