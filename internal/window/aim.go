package window

import (
	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/internal/hud"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
)

// aimReach is in metres. A longer ray would have much of a huge level indexed.
const aimReach = 100

// A sighting finds the surface under the crosshair.
type sighting struct {
	level   *scene.Level
	visible *spatial.Index
}

func (s *sighting) find(level *scene.Level, view *scene.View) hud.Target {
	if s.level != level {
		s.level, s.visible = level, spatial.New(func(m *scene.Material) bool {
			return m.Sprite == scene.NoSprite && m.Drawn()
		}, level.Mesh)
	}
	const past = 0.002 // metres beyond a face
	eye, ahead, distance := camera.Narrow(view.Pose.Eye), view.Pose.LineOfSight(), float32(0)
	for range 16 { // Backs are not drawn, so it looks through them.
		hit, found := s.visible.Shifted(view.Shifts).Cast(eye.Add(ahead.Mul(distance)), ahead, aimReach-distance)
		if !found {
			break
		}
		material := &level.Materials[hit.Material]
		if distance += hit.Distance + past; hit.Behind && !material.TwoSided {
			continue
		}
		target := hud.Target{Texture: material.Name, Metres: float64(distance - past), Found: true}
		if level.Locate != nil {
			target.Place = level.Locate(level.SurfaceOf(hit.Triangle).Source, eye.Add(ahead.Mul(distance)))
		}
		return target
	}
	return hud.Target{}
}
