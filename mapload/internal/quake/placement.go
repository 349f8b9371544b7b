package quake

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/scene"
)

// A Placement is a brush model, and where an entity puts it.
type Placement struct {
	Entity
	Model  int
	Origin mgl32.Vec3 // at rest
	Mover  uint32
}

// Placements returns the world and each model that is seen, once each, and the movers
// among them. It takes the bounds of every model.
func Placements(entities []Entity, models []scene.Box) (placed []Placement, movers []scene.Mover) {
	placed, used := []Placement{{Entity: entities[0]}}, make([]bool, len(models))
	for _, e := range entities {
		if box, ok := e.Box(models); ok && !used[e.Model()] && e.Drawn() {
			p := Placement{Entity: e, Model: e.Model(), Origin: e.Vector("origin")}
			if mover, rest, moves := e.Mover(box); moves {
				movers = append(movers, mover)
				p.Origin, p.Mover = p.Origin.Add(rest), uint32(len(movers))
			}
			placed, used[p.Model] = append(placed, p), true
		}
	}
	return placed, movers
}

// Box returns the bounds of the entity's model where it stands, if it has one.
func (e Entity) Box(models []scene.Box) (scene.Box, bool) {
	if model := e.Model(); model > 0 && model < len(models) {
		return models[model].Moved(e.Vector("origin")), true
	}
	return scene.Box{}, false
}
