package quakemap

import (
	"path"
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

// game tells which game a map is for from how it is written.
func (d *document) game() (game quake.Game, family quake.Family, dialect string) {
	if dialect = "Standard"; d.valve {
		dialect = "Valve 220"
	}
	switch {
	case d.radiant:
		return quake.Quake3, quake.SecondFamily, "Quake III"
	case d.flagged:
		return quake.Quake2, quake.SecondFamily, "Quake II, " + dialect
	case slices.ContainsFunc(d.entities, func(e quake.Entity) bool { return len(strings.Fields(e["_light"])) == 4 || e["rendermode"] != "" }):
		return quake.HalfLife, quake.HalfLifeFamily, "Half-Life, " + dialect
	}
	return quake.Quake, quake.FirstFamily, dialect
}

// A search is a game's path, over the folders in which an editor's project keeps loose textures.
type search struct {
	resource.Path
	game *resource.Path
}

func (s *search) Close() { s.game.Close() }

func searchPath(in *source.Input, game quake.Game) (s *search, err error) {
	s = &search{}
	if s.game, err = game.Search(in); err != nil {
		return nil, err
	}
	fsys, beside := in.Beside()
	for up := 4; up > 0; up-- {
		s.MountFolder(fsys, path.Join(beside, strings.Repeat("../", up)))
	}
	s.MountFolder(fsys, path.Join(beside, in.Stem()))
	s.Include(s.game)
	return s, nil
}
