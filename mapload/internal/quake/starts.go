package quake

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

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
