// Package quake holds what the Quake family's formats share: entities, game
// folders, pictures, visibility and markers.
package quake

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/internal/script"
)

// An Entity is keys, in lower case, and their values.
type Entity map[string]string

// Class returns the entity's classname, in lower case.
func (e Entity) Class() string { return strings.ToLower(e["classname"]) }

// Number reads a number, which is zero if the text is not one or is absurdly large.
func Number(text string) float32 {
	if value, err := strconv.ParseFloat(text, 32); err == nil && math.Abs(value) < 1e9 {
		return float32(value)
	}
	return 0
}

// Vector returns up to three numbers of a key.
func (e Entity) Vector(key string) (v mgl32.Vec3) {
	if e[key] == "" {
		return v
	}
	for i, field := range strings.Fields(e[key]) {
		if i < len(v) {
			v[i] = Number(field)
		}
	}
	return v
}

// Number returns the first number of a key.
func (e Entity) Number(key string) float32 { return e.Vector(key)[0] }

// Model returns the number of the entity's brush model, or −1. The world's is 0.
func (e Entity) Model() int {
	if number, err := strconv.Atoi(strings.TrimPrefix(e["model"], "*")); err == nil && number > 0 {
		return number
	}
	return -1
}

// Drawn reports whether an entity's brushes are seen.
func (e Entity) Drawn() bool {
	unseen := []string{"ladder", "areaportal", "monsterclip", "buyzone", "bomb_target", "hostage_rescue", "bossgate", "episodegate"}
	return !strings.HasPrefix(e.Class(), "trigger_") && !slices.Contains(unseen, strings.TrimPrefix(e.Class(), "func_"))
}

// Solid reports whether an entity's brushes stop the walker.
func (e Entity) Solid() bool {
	class := e.Class()
	return e.Drawn() && !strings.HasSuffix(class, "illusionary") && class != "func_water"
}

// ReadEntities reads a compiled level's list, as far as it is well formed. The
// first is the world, even if the list is empty.
func ReadEntities(data []byte) []Entity {
	text, _, _ := strings.Cut(string(data), "\x00")
	var entities []Entity
	for s := script.New(text, "{}", false); s.Next().Is("{"); {
		e := Entity{}
		for key := s.Next(); !key.Is("}") && !s.Done(); key = s.Next() {
			e[strings.ToLower(key.Text)] = s.Next().Text
		}
		entities = append(entities, e)
	}
	if len(entities) == 0 {
		return []Entity{{}}
	}
	return entities
}
