package quakemap

import (
	"cmp"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

const (
	// perLight is the factor on a texture for one of a map's units of light: the
	// compilers halve it, and a lightmap's 127.5 is one.
	perLight = 0.5 / scene.LightmapOne
	// leastLight stands in for bounces and glowing surfaces, so that no corner is black.
	leastLight = 0.25
	faintest   = 4    // units of light at which a lamp that never ends is cut off
	longest    = 4096 // units that any lamp reaches
)

// tint reads a colour from 0 to 1, or from 0 to 255.
func tint(c mgl32.Vec3) mgl32.Vec3 {
	for i := range c {
		c[i] = max(c[i], 0)
	}
	switch peak := max(c[0], c[1], c[2]); {
	case peak == 0:
		return mgl32.Vec3{1, 1, 1}
	case peak > 1:
		return c.Mul(1 / max(peak, 255))
	}
	return c
}

// direction reads a mangle: degrees counter-clockwise from east, and degrees up.
func direction(mangle mgl32.Vec3) mgl32.Vec3 {
	sin, cos := math.Sincos(float64(mgl32.DegToRad(mangle[1])))
	return camera.Forward(mgl32.DegToRad(90 - mangle[0])).Mul(float32(cos)).Add(mgl32.Vec3{2: float32(sin)})
}

// lighting returns nil for a map that has no lights.
func (d *document) lighting(entities []quake.Entity) *scene.Lighting {
	world, targets := entities[0], map[string]mgl32.Vec3{}
	for _, e := range entities {
		targets[e["targetname"]] = e.Vector("origin")
	}
	first := func(keys ...string) (v mgl32.Vec3) {
		for _, key := range keys {
			v = cmp.Or(v, world.Vector(key))
		}
		return v
	}
	light := func(amount float32, color mgl32.Vec3) mgl32.Vec3 { return tint(color).Mul(max(amount, 0) * perLight) }
	l := &scene.Lighting{
		Classic: true,
		Ambient: light(max(first("_minlight", "light", "_ambient", "ambient")[0], leastLight/perLight), first("_minlight_color", "_color")),
		Sky:     light(world.Number("_sunlight2"), first("_sunlight2_color", "_sunlight_color2")),
		Sun:     light(first("_sunlight", "_sun_light")[0], first("_sunlight_color", "_sun_color")),
		ToSun:   direction(cmp.Or(first("_sunlight_mangle", "_sun_mangle", "_sun_angle"), mgl32.Vec3{0, -90})).Mul(-1),
	}
	if d.radiant { // Its lamps are strong, and its engine scales what is too bright down.
		l.Brightest = 1.25
	}
	for _, e := range entities {
		const startsOff = 1
		if !strings.HasPrefix(e.Class(), "light") || e["targetname"] != "" && int(e.Number("spawnflags"))&startsOff != 0 {
			continue
		}
		amount, color := cmp.Or(e.Number("light"), e.Number("_light"), 300), cmp.Or(e.Vector("_color"), e.Vector("color"))
		if fields := strings.Fields(e["_light"]); len(fields) == 4 { // Half-Life's colour and brightness
			amount, color = 1.5*quake.Number(fields[3]), e.Vector("_light")
		}
		aim := mgl32.Vec3{}
		if at, aimed := targets[e["target"]]; aimed && e["target"] != "" && at != e.Vector("origin") {
			aim = source.GameDirection(at.Sub(e.Vector("origin"))).Normalize()
		} else if e["mangle"] != "" {
			aim = direction(e.Vector("mangle"))
		}
		if e.Class() == "light_environment" {
			aim = direction(mgl32.Vec3{cmp.Or(e.Vector("angles")[1], e.Number("angle")), cmp.Or(e.Number("pitch"), e.Vector("angles")[0], -90)})
		}
		if e.Class() == "light_environment" || e.Number("_sun") > 0 {
			l.Sun, l.ToSun = light(amount, color), cmp.Or(aim, mgl32.Vec3{2: -1}).Mul(-1)
		} else if amount > 0 {
			lamp := d.lamp(e, amount)
			cone := mgl32.DegToRad(mgl32.Clamp(cmp.Or(e.Number("angle"), 40), 1, 179) / 2)
			lamp.Color, lamp.Aim = light(amount, color), aim.Mul(float32(math.Cos(float64(cone))))
			l.Lamps = append(l.Lamps, lamp)
		}
	}
	if len(l.Lamps) == 0 && l.Sun == (mgl32.Vec3{}) && l.Sky == (mgl32.Vec3{}) {
		return nil
	}
	return l
}

// lamp gives a light its place and falloff. Its "wait" multiplies distances.
func (d *document) lamp(e quake.Entity, amount float32) scene.Lamp {
	unit := source.GameUnit / cmp.Or(max(e.Number("wait"), 0), 1)
	lamp := scene.Lamp{Position: source.GamePoint(e.Vector("origin")), Radius: 128 * unit, Falloff: scene.Linear, Range: amount * unit}
	delay := e.Number("delay")
	if d.radiant && int(e.Number("spawnflags"))&1 == 0 { // Quake III's are inverse-square unless flagged.
		delay, lamp.Radius = 2, 173*unit
	}
	switch delay {
	case 1:
		lamp.Falloff, lamp.Range = scene.Inverse, lamp.Radius*amount/faintest
	case 2, 5:
		lamp.Falloff, lamp.Range = scene.InverseSquare, lamp.Radius*float32(math.Sqrt(float64(amount/faintest)))
		if delay == 5 {
			lamp.Falloff = scene.SoftenedSquare
		}
	case 3, 4:
		lamp.Falloff, lamp.Range = scene.Constant, math.MaxFloat32
	}
	lamp.Range = min(lamp.Range, longest*source.GameUnit)
	return lamp
}
