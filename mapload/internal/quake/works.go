package quake

import (
	"cmp"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// Boxes here are in the game's units until they are imported.
func importBox(box scene.Box) scene.Box {
	imported := scene.EmptyBox()
	imported.Include(new(source.GamePoint(box.Min)))
	imported.Include(new(source.GamePoint(box.Max)))
	return imported
}

// heading returns the unit vector of an entity's angle, where −1 is up and −2 is down.
func (e Entity) heading() mgl32.Vec3 {
	pitch, yaw := e.Vector("angles")[0], cmp.Or(e.Number("angle"), e.Vector("angles")[1])
	if yaw == -1 || yaw == -2 {
		return mgl32.Vec3{2: 2*yaw + 3}
	}
	v := mgl32.SphericalToCartesian(1, mgl32.DegToRad(90+pitch), mgl32.DegToRad(yaw))
	for i := range v {
		v[i] = float32(math.Round(float64(v[i])*1e5) / 1e5) // so that a door stays in its slot
	}
	return v
}

// Mover describes an entity whose brushes fill a box, and returns how far from there it rests. It reports false if it is still.
func (e Entity) Mover(box scene.Box) (mover scene.Mover, rest mgl32.Vec3, moves bool) {
	const startsOpen, standingRoom = 1, 48
	size, lip := box.Size(), float32(8)
	if e["lip"] != "" {
		lip = e.Number("lip")
	}
	var travel mgl32.Vec3
	switch class := e.Class(); {
	case !(size.Len() < 1e6):
	case class == "func_plat", class == "func_plat2":
		if mover.Kind, travel[2] = scene.Lift, -cmp.Or(e.Number("height"), size[2]-lip); e["targetname"] == "" {
			rest = travel
		}
	case class == "func_door":
		way := e.heading()
		travel = way.Mul(mgl32.Abs(way[0])*size[0] + mgl32.Abs(way[1])*size[1] + mgl32.Abs(way[2])*size[2] - lip)
		// Makers use doors as lifts and bridges, which must not leave as one comes.
		switch stoodOn := min(size[0], size[1]) >= standingRoom; {
		case stoodOn && mgl32.Abs(way[2]) == 1:
			mover.Kind = scene.Lift
		case stoodOn && size[2] < standingRoom, int(e.Number("spawnflags"))&startsOpen != 0:
			mover.Kind = scene.Switched
		}
		if int(e.Number("spawnflags"))&startsOpen != 0 {
			rest = travel
		}
	case strings.HasPrefix(class, "func_door"): // It should swing or sidestep, and sinks instead.
		travel[2] = -size[2]
	}
	if rest != (mgl32.Vec3{}) {
		travel = travel.Mul(-1)
	}
	mover.Box, mover.Travel = importBox(box.Moved(rest)), source.GamePoint(travel)
	return mover, rest, travel != mgl32.Vec3{}
}

// Volumes returns the teleporters, jump pads and ladders among entities. BoxOf gives the bounds of one's brushes.
func (g Game) Volumes(entities []Entity, boxOf func(entity int) (scene.Box, bool)) (volumes []scene.Volume) {
	named := map[string]Entity{}
	for _, e := range entities {
		if name := e["targetname"]; name != "" && (named[name] == nil || e.Class() == "target_teleporter" || e.Class() == "target_push") {
			named[name] = e
		}
	}
	for i, e := range entities {
		box, ok := boxOf(i)
		if origin := e.Vector("origin"); e.Class() == "misc_teleporter" { // Quake II's is a point.
			box, ok = scene.Box{Min: origin.Add(mgl32.Vec3{-8, -8, 8}), Max: origin.Add(mgl32.Vec3{8, 8, 24})}, true
		}
		if relay := named[e["target"]]; e.Class() == "trigger_multiple" && relay != nil {
			e = relay
		}
		if !ok || !(box.Size().Len() < 1e6) {
			continue
		}
		v, target := scene.Volume{Box: importBox(box)}, named[e["target"]]
		switch _, class, _ := strings.Cut(e.Class(), "_"); {
		case class == "ladder":
			v.Kind = scene.Ladder
		case class == "push":
			v.Kind, v.Velocity = scene.JumpPad, g.push(e, box.Centre(), target)
		case strings.HasPrefix(class, "teleport") && target != nil && int(e.Number("spawnflags"))&g.NotForPlayers == 0:
			v.Kind, v.To = scene.Teleporter, g.eyeAt(target, g.ArrivalLift)
		default:
			continue
		}
		volumes = append(volumes, v)
	}
	return volumes
}

// push returns a velocity whose path, under the walker's gravity, is the one in the game.
func (g Game) push(e Entity, from mgl32.Vec3, apex Entity) mgl32.Vec3 {
	if apex != nil {
		if e.Class() == "target_push" {
			from = e.Vector("origin")
		}
		if way := source.GamePoint(apex.Vector("origin").Sub(from)); way.Z() > 0.01 {
			seconds := float32(math.Sqrt(2 * float64(way.Z()) / scene.Gravity))
			return way.Vec2().Mul(1 / seconds).Vec3(seconds * scene.Gravity)
		}
	}
	const gravity, fastest = 800 * source.GameUnit, 2000 // m/s², and units a second
	speed := min(cmp.Or(e.Number("speed"), 1000)*g.PushScale, fastest)
	return source.GamePoint(e.heading().Mul(speed * float32(math.Sqrt(scene.Gravity/gravity))))
}
