package quake

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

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
