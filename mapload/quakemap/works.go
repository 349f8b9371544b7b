package quakemap

import (
	"path"
	"slices"

	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/scene"
)

// works finds the movers and the volumes, and notes where each entity rests.
func (m *mason) works(game quake.Game) (movers []scene.Mover, volumes []scene.Volume) {
	boxes := map[int]scene.Box{}
	for i := range m.solids {
		b := body{solid: &m.solids[i]}
		if m.omitted[b.entity] {
			continue
		}
		ladder := slices.ContainsFunc(b.sides, func(s side) bool {
			return !m.radiant && s.contents&quake.LadderContents != 0 || m.radiant && path.Base(s.texture) == "ladder"
		})
		volumes = quake.AppendContents(volumes, m.substanceOf(b.solid) == liquid, ladder, b.planes)
		if b.entity > 0 && b.shape() {
			if box, ok := boxes[b.entity]; ok {
				b.box.Merge(&box)
			}
			boxes[b.entity] = b.box
		}
	}
	m.placed = make([]quake.Placement, len(m.entities))
	for i, e := range m.entities {
		if box, ok := boxes[i]; ok {
			if mover, rest, moves := e.Mover(box); moves {
				movers = append(movers, mover)
				m.placed[i] = quake.Placement{Origin: rest, Mover: uint32(len(movers))}
			}
		}
	}
	return movers, append(volumes, game.Volumes(m.entities, func(i int) (scene.Box, bool) {
		box, ok := boxes[i]
		return box, ok
	})...)
}
