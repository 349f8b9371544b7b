// Package quake holds what the Quake family's formats share: entities, game
// folders, pictures, visibility and markers.
package quake

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/internal/script"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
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

// eyeAt returns the eye of a player who is some units above an entity, and faces as it does.
func (g Game) eyeAt(e Entity, lift float32) camera.Pose {
	eye, degrees, units := camera.Widen(e.Vector("origin").Add(mgl32.Vec3{2: lift + g.EyeAboveOrigin})), e.Number("angle"), source.GameUnits()
	if _, given := e["angle"]; !given {
		degrees = e.Vector("angles").Y()
	}
	return units.PoseToMap(scene.FilePose{eye[0], eye[1], eye[2], units.Yaw(float64(degrees))})
}

// Starts returns the eye of every player start: the usual kind first.
func (g Game) Starts(entities []Entity) []camera.Pose {
	var leading, others []camera.Pose
	for _, e := range entities {
		class := e.Class()
		team := strings.HasPrefix(class, "team_ctf_") && (strings.HasSuffix(class, "player") || strings.HasSuffix(class, "spawn"))
		if !team && (!strings.HasPrefix(class, "info_player_") || class == "info_player_intermission") {
			continue
		}
		if pose := g.eyeAt(e, 0); class == g.FirstStart {
			leading = append(leading, pose)
		} else {
			others = append(others, pose)
		}
	}
	return append(leading, others...)
}

// markerColors is by the start of a classname. The first that fits is taken.
var markerColors = []struct {
	prefix string
	color  [3]uint8
}{
	{"weapon_", [3]uint8{255, 150, 50}}, {"ammo_", [3]uint8{240, 220, 110}}, {"item_health", [3]uint8{90, 230, 120}},
	{"item_armor", [3]uint8{90, 170, 255}}, {"item_", [3]uint8{220, 130, 255}}, {"holdable_", [3]uint8{220, 130, 255}},
	{"monster_", [3]uint8{255, 70, 70}}, {"team_ctf_redflag", [3]uint8{255, 70, 70}}, {"team_ctf_blueflag", [3]uint8{70, 110, 255}},
}

// AddMarkers stands a coloured diamond at each item. Their sources count from firstSource.
func AddMarkers(builder *scene.Builder, entities []Entity, firstSource int) {
	const halfWidth, height = 0.2, 0.6 // metres
	material := -1
	builder.Mover = 0
	for i, e := range entities {
		for _, kind := range markerColors {
			if !strings.HasPrefix(e.Class(), kind.prefix) {
				continue
			}
			if material < 0 {
				material, builder.Materials = len(builder.Materials), append(builder.Materials, scene.Material{
					Name: "items", Texture: assets.Marker([3]uint8{255, 255, 255}), Passable: true, Shadowless: true,
					Style: scene.Style{Unlit: true, Cutout: true, Thing: true, Sprite: scene.AxialSprite},
				})
			}
			var corners [4]scene.Vertex
			for j, uv := range [...]mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
				corners[j] = scene.Vertex{
					Position: source.GamePoint(e.Vector("origin")), UV: uv, Normal: scene.Normal{2: 127},
					LightUV: scene.SpriteOffset((2*uv[0]-1)*halfWidth, (1-uv[1])*height),
				}
				corners[j].Color.R, corners[j].Color.G, corners[j].Color.B, corners[j].Color.A = kind.color[0], kind.color[1], kind.color[2], 255
			}
			builder.AddQuad(uint16(material), uint32(firstSource+i), corners)
			break
		}
	}
}
