package quakemap

import (
	"path"
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/internal/quake"
)

// Helper textures, by their names without a folder. None is drawn.
var (
	// These stop the walker.
	clipTextures = strings.Fields("clip playerclip full_clip fullclip weapclip metal_clip nodraw null caulk caulkshadow skip invisible")
	// These do not.
	airTextures = strings.Fields("trigger aaatrigger hint hintskip origin areaportal clusterportal donotenter nodrop botclip monsterclip " +
		"nodrawnonsolid lightgrid antiportal *waterskip *slimeskip *lavaskip")
)

// Quake II's contents and surface flags.
const (
	mistContents = 64
	clipContents = 0x10000
	glassFlags   = 0x10 | 0x20
	warpFlag     = 0x8
)

func (m *mason) isLiquid(s *side) bool {
	name := path.Base(s.texture)
	return strings.HasPrefix(name, "*") || strings.HasPrefix(name, "!") || strings.HasPrefix(s.texture, "liquids/") || !m.radiant && s.contents&quake.LiquidContents != 0
}

func (m *mason) isAir(s *side) bool { return slices.Contains(airTextures, path.Base(s.texture)) }

func (m *mason) substanceOf(b *solid) substance {
	made, drawn := rock, false
	for i := range b.sides {
		s := &b.sides[i]
		name := path.Base(s.texture)
		switch {
		case m.isLiquid(s):
			return liquid
		case m.isAir(s), strings.HasPrefix(name, "{"), !m.radiant && (s.flags&glassFlags != 0 || s.contents&(clipContents|mistContents) != 0):
			made = air
		}
		drawn = drawn || name == "caulk" || !slices.Contains(clipTextures, name)
	}
	if class := m.entities[b.entity].Class(); !drawn || strings.HasSuffix(class, "illusionary") || strings.HasSuffix(class, "fence") {
		return air
	}
	return made
}

// A dress is how a side is drawn and met.
type dress struct {
	look  *quake.Look // nil if it is not drawn
	solid bool
}

type dressKey struct {
	texture                 string
	entity, contents, flags int
	passable                bool // Another side of its brush makes it so.
}

func (m *mason) dress(b *solid, s *side) dress {
	key := dressKey{s.texture, b.entity, s.contents, s.flags, b.passable}
	d, known := m.dressing[key]
	if known {
		return d
	}
	e, flags := m.entities[b.entity], s.flags
	if m.radiant { // Quake III's flags mean other things.
		flags = 0
	}
	if m.isLiquid(s) {
		flags |= warpFlag
	}
	d.solid = e.Solid() && !key.passable && (m.radiant || s.contents&mistContents == 0)
	if !m.isAir(s) && !slices.Contains(clipTextures, path.Base(s.texture)) && (m.radiant || s.contents&clipContents == 0) {
		d.look = m.Look([]quake.Miptex{{Name: s.texture}}, flags, e, d.solid)
	}
	m.dressing[key] = d
	return d
}

// dressAll asks for the textures that are still to be seen, once the brushes are carved.
func (m *mason) dressAll(bodies []body) {
	for i := range bodies {
		b := &bodies[i]
		b.passable = b.substance == liquid || b.substance == air && slices.ContainsFunc(b.sides, func(s side) bool { return m.isAir(&s) })
		for _, p := range b.pieces {
			m.dress(b.solid, &b.sides[p.side])
		}
	}
	for _, p := range m.patches {
		m.dress(&solid{entity: p.entity}, &side{texture: p.texture})
	}
}
