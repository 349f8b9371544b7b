package grid

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/internal/optional"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/bake"
)

// air is a level's weather and light. Its colours are sRGB.
type air struct {
	outdoors, sunGiven        bool
	toSun                     mgl32.Vec3
	sun, zenith, fog, ambient mgl32.Vec3
	sunStrength               float32
}

func newAir(header, overlay *document, outdoors bool) air {
	given := cmp.Or(overlay.Sun, header.Sun)
	s := optional.Or(given, sun{})
	fog := srgb{24, 26, 32}
	if outdoors {
		fog = srgb{198, 212, 226}
	}
	toward := camera.Pose{}.Turned(optional.Or(s.Azimuth, 235).azimuth(), mgl32.DegToRad(float32(optional.Or(s.Elevation, 42))))
	return air{
		outdoors: outdoors, sunGiven: given != nil && outdoors,
		toSun:       toward.LineOfSight(),
		sun:         optional.Or(s.Color, srgb{255, 238, 210}).vec(),
		sunStrength: float32(optional.Or(s.Strength, 1)),
		zenith:      optional.Or(cmp.Or(overlay.SkyColor, header.SkyColor), srgb{74, 128, 204}).vec(),
		fog:         optional.Or(cmp.Or(overlay.FogColor, header.FogColor), fog).vec(),
		ambient:     optional.Or(cmp.Or(overlay.Ambient, header.Ambient), srgb{110, 110, 120}).vec(),
	}
}

func (a air) sky() *image.RGBA {
	if !a.outdoors {
		return nil
	}
	return assets.Sky(a.zenith, a.fog, a.sun, a.toSun)
}

// light chooses how the level is lit. One that names a lamp or a sun has them
// baked. Any other is shaded by direction, with its occlusion baked unless it is flat.
func (a air) light(level *scene.Level, lamps []scene.Lamp, flat bool) {
	level.Fog = &scene.Fog{Color: a.fog, Reach: 1}
	if len(lamps) == 0 && !a.sunGiven {
		level.Shading = scene.Daylight()
		if !flat {
			level.Lighting = &scene.Lighting{Ambient: mgl32.Vec3{1, 1, 1}}
		}
		return
	}
	level.Lighting = &scene.Lighting{Lamps: lamps, Ambient: bake.Linear(a.ambient)}
	if a.outdoors {
		level.Lighting.ToSun, level.Lighting.Sun = a.toSun, bake.Linear(a.sun).Mul(1.8*a.sunStrength)
		level.Lighting.Sky = bake.Linear(a.zenith.Add(a.fog).Mul(0.5))
	}
}
