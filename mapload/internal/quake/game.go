package quake

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/resource"
	"github.com/mapwalk/mapwalk/scene"
)

// A Game says where one game keeps its files, and what its player is like.
type Game struct {
	Bases     []string // the names of its own folder, beside which mods stand
	Installed []string // where packages put that folder

	Body           scene.Body
	EyeAboveOrigin float32 // units
	FirstStart     string  // the classname of the usual start

	ArrivalLift   float32 // units above a teleporter's destination
	NotForPlayers int     // the spawnflags of a teleporter that leaves players alone
	PushScale     float32 // units a second for one of a push's speed
}

// The games.
var (
	Quake    = Game{[]string{"id1"}, []string{"/usr/share/games/quake/id1"}, source.GameBody(16, 56, 46, 18, 45, 190), 22, "info_player_start", 27, 0, 10}
	HalfLife = Game{[]string{"valve"}, nil, source.GameBody(16, 72, 64, 18, 45, 190), 28, "info_player_start", 37, 2, 1}
	Quake2   = Game{[]string{"baseq2"}, []string{"/usr/share/games/quake2/baseq2"}, Quake.Body, 22, "info_player_start", 10, 0, 10}
	Quake3   = Game{
		[]string{"baseq3", "baseoa"}, []string{"/usr/share/games/quake3/baseq3", "/usr/share/games/openarena/baseoa"},
		source.GameBody(15, 56, 50, 18, 45, 190), 26, "info_player_deathmatch", 1, 1, 1,
	}
)

// Search returns a map's search path, which the caller closes. From the bottom up
// it is the game's own folder, the folder that the map is in, what --with names,
// and the map's own archive.
func (g Game) Search(in *source.Input) (*resource.Path, error) {
	search := &resource.Path{}
	mount := func(fsys fs.FS, name string) {
		if err := search.Mount(fsys, name); err != nil {
			in.Warnings = append(in.Warnings, diag.InFile(name, err))
		}
	}
	fsys, beside := in.Beside()
	home, inMaps := gameFolder(fsys, beside)
	holdsPaks := slices.ContainsFunc(resource.Archives(fsys, home), func(name string) bool { return strings.HasPrefix(resource.Fold(path.Base(name)), "pak0.") })

	base, hasBase := g.baseBeside(fsys, home)
	if hasBase {
		mount(fsys, base)
	} else if !holdsPaks && len(in.With) == 0 {
		if i := slices.IndexFunc(g.Installed, func(name string) bool { return len(resource.Archives(in.Disk(), name)) > 0 }); i >= 0 {
			in.Notef("the game's files come from %s (--with names another game folder)", g.Installed[i])
			mount(in.Disk(), g.Installed[i])
		}
	}
	switch {
	case in.Container != nil && in.Container.Name == home:
		search.Include(in.Container.Path)
	case inMaps || holdsPaks || hasBase:
		mount(fsys, home)
	}
	if home != beside || !holdsPaks {
		search.MountFolder(fsys, beside)
	}
	for _, name := range in.With {
		if strings.EqualFold(filepath.Ext(name), ".wad") { // a file of textures, not an archive
			continue
		}
		if err := search.Mount(in.Disk(), filepath.ToSlash(name)); err != nil {
			search.Close()
			return nil, err
		}
	}
	if in.Container != nil && in.Container.Packed() {
		search.Include(in.Container.Path)
	}
	return search, nil
}

// absolute lets a folder's own name, and its parent's, be known.
func absolute(fsys fs.FS, folder string) string {
	_, onDisk := fsys.(resource.Disk)
	if whole, err := filepath.Abs(folder); err == nil && onDisk {
		return filepath.ToSlash(whole)
	}
	return folder
}

// gameFolder returns the folder that holds the "maps" that a folder is in, or else the folder itself.
func gameFolder(fsys fs.FS, folder string) (home string, inMaps bool) {
	at := absolute(fsys, folder)
	for range 4 { // A map may be some folders down.
		if strings.EqualFold(path.Base(at), "maps") {
			return path.Dir(at), true
		}
		at = path.Dir(at)
	}
	return folder, false
}

// baseBeside finds the game's own folder, if home is a mod that stands beside it.
func (g Game) baseBeside(fsys fs.FS, home string) (string, bool) {
	home = absolute(fsys, home)
	if slices.Contains(g.Bases, strings.ToLower(path.Base(home))) {
		return "", false
	}
	for _, name := range g.Bases {
		if base, found := resource.Find(fsys, path.Dir(home), name); found {
			return base, true
		}
	}
	return "", false
}
