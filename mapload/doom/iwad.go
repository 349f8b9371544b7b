package doom

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

// A folder is somewhere that IWADs may be.
type folder struct {
	fsys fs.FS
	name string
}

// usualFolders is where engines and shops keep IWADs, the most deliberate first.
func usualFolders() (folders []string) {
	folders = append(filepath.SplitList(os.Getenv("DOOMWADDIR")), filepath.SplitList(os.Getenv("DOOMWADPATH"))...)
	var steam []string
	if home, err := os.UserHomeDir(); err == nil {
		for _, name := range []string{
			".local/share/games/doom", ".config/gzdoom", "Library/Application Support/GZDoom", "Library/Application Support/dsda-doom",
		} {
			folders = append(folders, filepath.Join(home, name))
		}
		steam = append(steam, filepath.Join(home, ".local/share/Steam"), filepath.Join(home, "Library/Application Support/Steam"))
	}
	for _, prefix := range []string{"/usr/local/share", "/usr/share", "/opt/homebrew/share"} {
		folders = append(folders, prefix+"/games/doom", prefix+"/doom")
	}
	if programs := os.Getenv("ProgramFiles(x86)"); programs != "" {
		steam = append(steam, filepath.Join(programs, "Steam"))
		folders = append(folders, `C:\GOG Games\DOOM`, `C:\GOG Games\DOOM 2\doom2`)
	}
	for _, root := range steam {
		for _, game := range []string{"Ultimate Doom/base", "Ultimate Doom/rerelease", "Doom 2/base", "Final Doom/base"} {
			folders = append(folders, filepath.Join(root, "steamapps/common", game))
		}
	}
	return folders
}

// resources gathers a level's lumps, and owns the files that hold them.
type resources struct {
	in      *source.Input
	layers  []func(*library) // from the bottom up
	folders []folder         // that --with names
	hasIWAD bool
	closers []func()
}

func (r *resources) close() {
	for _, done := range r.closers {
		done()
	}
}

func (r *resources) open(fsys fs.FS, name string) (*wad, error) {
	blob, err := resource.OpenRegular(fsys, name)
	if err != nil {
		return nil, err
	}
	r.closers = append(r.closers, blob.Close)
	return readWAD(blob)
}

func (r *resources) addWAD(w *wad) {
	r.layers, r.hasIWAD = append(r.layers, func(lib *library) { lib.addWAD(w) }), r.hasIWAD || isIWAD(w.Head())
}

// addFiles takes a folder's lumps, or an archive's and those of the WADs at its top.
func (r *resources) addFiles(files *resource.Path) {
	r.layers = append(r.layers, func(lib *library) { lib.addFiles(files) })
	if !files.Packed() {
		return
	}
	for _, name := range files.List(".", false) {
		if fsys, file, _ := files.Locate(name); strings.EqualFold(path.Ext(name), ".wad") && file != r.in.File {
			if w, err := r.open(fsys, file); err == nil {
				r.addWAD(w)
			} else {
				r.in.Warnf(diag.Pos{File: file}, "it is left out: %w", err)
			}
		}
	}
}

func (r *resources) addWith(name string) error {
	files := &resource.Path{}
	r.closers = append(r.closers, files.Close)
	if info, err := fs.Stat(r.in.Disk(), name); err == nil && info.IsDir() {
		files.MountFolder(r.in.Disk(), name)
		r.folders = append(r.folders, folder{r.in.Disk(), name})
	} else if w, err := r.open(r.in.Disk(), name); err == nil {
		r.addWAD(w)
		return nil
	} else if files.Mount(r.in.Disk(), name) != nil {
		return diag.InFile(name, err)
	}
	r.addFiles(files)
	return nil
}

// library lays the map's own WAD over what --with names, over an IWAD.
func (r *resources) library(own *wad, l *level) (*library, error) {
	for _, name := range r.in.With {
		if err := r.addWith(filepath.ToSlash(name)); err != nil {
			return nil, err
		}
	}
	if container := r.in.Container; container != nil && container.Packed() {
		r.addFiles(container.Path)
	}
	r.addWAD(own)

	lib := newLibrary()
	if !r.hasIWAD {
		lib = r.bestIWAD(l)
	}
	for _, add := range r.layers {
		add(lib)
	}
	return lib, nil
}

// bestIWAD returns the lumps of the IWAD that names its levels as this one is named
// and has most of its textures. One that --with points to beats any other.
func (r *resources) bestIWAD(l *level) *library {
	fsys, beside := r.in.Beside()
	slices.Reverse(r.folders)
	elsewhere := []folder{{fsys, beside}}
	for _, name := range usualFolders() {
		elsewhere = append(elsewhere, folder{r.in.Disk(), filepath.ToSlash(name)})
	}
	wanted := l.textureNames()
	best, bestName, bestScore := newLibrary(), "", -1
	for i, place := range append(r.folders, elsewhere...) {
		if i == len(r.folders) && bestName != "" {
			break
		}
		entries, _ := fs.ReadDir(place.fsys, place.name) // Most are not there.
		for _, entry := range entries {
			name := path.Join(place.name, entry.Name())
			if lib, score := r.tryIWAD(place.fsys, name, l.name, wanted); score > bestScore {
				best, bestName, bestScore = lib, name, score
			}
		}
	}
	if r.hasIWAD = bestName != ""; r.hasIWAD {
		r.in.Notef("textures and sprites come from %s (--with names another IWAD)", bestName)
	}
	return best
}

// tryIWAD scores a file, with −1 if it is no IWAD.
func (r *resources) tryIWAD(fsys fs.FS, name, levelName string, wanted []string) (lib *library, score int) {
	if !strings.EqualFold(path.Ext(name), ".wad") {
		return nil, -1
	}
	blob, err := resource.OpenRegular(fsys, name)
	if err != nil {
		return nil, -1
	}
	if !isIWAD(blob.Head()) {
		blob.Close()
		return nil, -1
	}
	r.closers = append(r.closers, blob.Close)
	w, err := readWAD(blob)
	if err != nil {
		return nil, -1
	}
	lib = newLibrary()
	lib.addWAD(w)
	for _, texture := range wanted {
		if lib.has(texture) {
			score += 2
		}
	}
	// A fitting name outweighs textures, unless another game has far more of them.
	if slices.ContainsFunc(w.levels(), func(e levelEntry) bool { return episodic.MatchString(e.name) == episodic.MatchString(levelName) }) {
		score += len(wanted)/2 + 1
	}
	return lib, score
}
