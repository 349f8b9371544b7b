// Package doom loads levels in the Doom, Hexen and UDMF formats from their lines
// alone, so that they need no nodes.
package doom

import (
	"maps"
	"slices"
	"sync"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

const eyeHeight = 41 // units

// Load loads one level of a WAD.
func Load(in *source.Input) (*scene.Level, error) {
	w, err := readWAD(in.Blob)
	if err != nil {
		return nil, err
	}
	entries := w.levels()
	if len(entries) == 0 {
		return nil, diag.Errorf(in.At(0, 0), "this WAD holds no levels; if it holds textures, name it with --with")
	}
	chosen, err := in.ChooseLevel(levelNames(entries))
	if err != nil {
		return nil, err
	}
	l, err := readLevel(in, w, entries[chosen])
	if err != nil {
		return nil, err
	}
	l.mend(in)
	if !slices.ContainsFunc(l.lines, func(ln line) bool { return ln.sides != [2]int{noSide, noSide} }) {
		return nil, in.Errorf(l.name, "no line has a sector beside it, so there is nothing to draw")
	}
	in.Detail("dialect", l.dialect)
	in.Detail("linedefs", len(l.lines))
	in.Detail("sectors", len(l.sectors))
	in.Detail("things", len(l.things))
	in.Lap("parse")

	files := &resources{in: in}
	defer files.close()
	lib, err := files.library(w, l)
	if err != nil {
		return nil, err
	}
	g := &graphics{library: lib}
	g.palette, _ = picture.ReadPalette(lib.read(general, "PLAYPAL"))
	m := &mason{level: l}
	if m.wardrobe, err = newWardrobe(g, l); err != nil {
		return nil, in.Errorf(l.name, "%w", err)
	}
	m.sky = m.add(skyMaterial(g, l.name))
	sprites, atlas := loadSprites(g, l.things)
	in.Lap("textures")

	outlines := l.outlines(in)
	m.drawn.Movers = l.movers()
	m.barriers.Movers = m.drawn.Movers
	m.survey()
	m.drawn.Reserve(3*len(l.lines), 14*len(l.lines), 9*len(l.lines))
	for number, loops := range outlines {
		m.buildSector(number, loops)
	}
	for number := range l.lines {
		m.buildLine(number)
	}
	where := newLocator(l, outlines)
	m.buildThings(where, sprites, atlas)
	m.drawn.Materials, m.barriers.Materials = m.materials, []scene.Material{{Name: "blocking line"}}
	barriers := m.barriers
	level := &scene.Level{
		Mesh: m.drawn.Build(), Barriers: sync.OnceValue(barriers.Build), Fade: new(fade),
		Units: source.GameUnits(), Body: source.GameBody(16, 56, eyeHeight, 24, 32, 230),
	}
	teleporters := l.teleporters(where)
	level.Starts, level.Volumes = l.starts(in, where), func() []scene.Volume { return teleporters }
	level.Locate = scene.Numbered([]string{"linedef", "sector", "thing"}, len(l.lines), len(l.sectors))
	m.reportMissing(in, files.hasIWAD)
	in.Lap("mesh")
	return level, nil
}

func (m *mason) reportMissing(in *source.Input, hasIWAD bool) {
	maps.DeleteFunc(m.missing, func(_ string, missing bool) bool { return !missing })
	advice := "name the WAD that has them with --with"
	if !hasIWAD {
		advice = "no IWAD was found: name one with --with, set DOOMWADDIR, or install Freedoom"
	}
	in.Missing(in.Part(m.name), slices.Sorted(maps.Keys(m.missing)), advice)
}

// starts returns the last start of player 1, whose earlier ones are only dummies,
// then the deathmatch starts, and then those of the other players.
func (l *level) starts(in *source.Input, where *locator) (poses []camera.Pose) {
	const deathmatch = 11
	for _, kind := range []int{1, deathmatch, 2, 3, 4} {
		first := len(poses)
		for i, t := range l.things {
			if t.kind != kind {
				continue
			}
			number := where.sectorAt(t.at)
			if number < 0 {
				in.Warnf(l.at(in, "thing", i), "this start is outside the level")
				continue
			}
			if kind != deathmatch {
				poses = poses[:first]
			}
			poses = append(poses, l.eyeOf(&t, number))
		}
	}
	return poses
}

// eyeOf returns the eye of a player who stands as a thing does, in a sector.
func (l *level) eyeOf(t *thing, number int) camera.Pose {
	units, z := source.GameUnits(), l.sectors[number].floorZ+t.lift+eyeHeight
	return units.PoseToMap(scene.FilePose{float64(t.at[0]), float64(t.at[1]), float64(z), units.Yaw(float64(t.degrees))})
}
