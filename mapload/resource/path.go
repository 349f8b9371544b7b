package resource

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/diag"
)

// A Path is folders and archives laid over one another, the last on top. Names
// in it may have any letter case, and backslashes. The zero value is empty.
// Once mounted, it may be read by several goroutines at once.
type Path struct {
	layers []layer
	blobs  []*Blob
}

type layer struct {
	fsys fs.FS
	root string
}

// Mount lays a folder or an archive on top. A folder brings its pak and pk3
// files, in the order in which Quake engines take them: loose files win.
func (p *Path) Mount(fsys fs.FS, name string) error {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return diag.InFile(name, err)
	}
	if !info.IsDir() {
		blob, err := OpenRegular(fsys, name)
		if err != nil {
			return diag.InFile(name, err)
		}
		p.blobs = append(p.blobs, blob)
		return p.MountArchive(blob)
	}
	for _, archive := range Archives(fsys, name) {
		err = cmp.Or(p.Mount(fsys, archive), err) // One broken archive does not lose the others.
	}
	p.MountFolder(fsys, name)
	return err
}

// Archives lists the pak and pk3 files of a folder, the one that wins last.
func Archives(fsys fs.FS, folder string) (files []string) {
	entries, _ := fs.ReadDir(fsys, folder) // What cannot be listed holds none.
	for _, entry := range entries {
		if kind := path.Ext(Fold(entry.Name())); !entry.IsDir() && (kind == ".pak" || kind == ".pk3") {
			files = append(files, path.Join(folder, entry.Name()))
		}
	}
	slices.SortFunc(files, func(a, b string) int {
		a, b = Fold(a), Fold(b)
		order := cmp.Compare(path.Ext(a), path.Ext(b))
		if order == 0 && path.Ext(a) == ".pak" { // pak10 follows pak9.
			order = len(a) - len(b)
		}
		return cmp.Or(order, cmp.Compare(a, b))
	})
	return files
}

// MountFolder lays a folder's loose files on top.
func (p *Path) MountFolder(fsys fs.FS, name string) { p.layers = append(p.layers, layer{fsys, name}) }

// MountArchive lays an archive that is already open on top.
func (p *Path) MountArchive(blob *Blob) error {
	a, err := readArchive(blob)
	if err != nil {
		return diag.InFile(blob.Name, err)
	}
	p.layers = append(p.layers, layer{a, a.name})
	return nil
}

// Include lays all of another path on top. That one must stay open.
func (p *Path) Include(other *Path) { p.layers = append(p.layers, other.layers...) }

// Packed reports whether the top layer is an archive.
func (p *Path) Packed() bool {
	if len(p.layers) == 0 {
		return false
	}
	_, packed := p.layers[len(p.layers)-1].fsys.(*archive)
	return packed
}

// Close closes the archives that Mount opened.
func (p *Path) Close() {
	for _, blob := range p.blobs {
		blob.Close()
	}
	*p = Path{}
}

// Locate returns where the topmost file of a name really is.
func (p *Path) Locate(name string) (fsys fs.FS, file string, found bool) {
	if height, file := p.topmost(name); height >= 0 {
		return p.layers[height].fsys, file, true
	}
	return nil, "", false
}

// Height returns how many layers are under the topmost file of a name, or −1.
func (p *Path) Height(name string) int {
	height, _ := p.topmost(name)
	return height
}

func (p *Path) topmost(name string) (height int, file string) {
	folded := Fold(name)
	for height, l := range slices.Backward(p.layers) {
		if a, packed := l.fsys.(*archive); packed {
			if a.members[folded] != nil {
				return height, a.name + "/" + folded
			}
		} else if file, found := Find(l.fsys, l.root, strings.TrimLeft(name, `/\`)); found {
			return height, file
		}
	}
	return -1, ""
}

// Stat implements fs.StatFS, so that a file need not be opened twice.
func (p *Path) Stat(name string) (fs.FileInfo, error) {
	if fsys, file, found := p.Locate(name); found {
		return fs.Stat(fsys, file)
	}
	return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
}

// Open implements fs.FS, for regular files.
func (p *Path) Open(name string) (fs.File, error) {
	if fsys, file, found := p.Locate(name); found {
		return Stream(fsys, file)
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// List returns the names of the files in a folder ("." for the top), in order of
// their folded names. With deep, it takes those in the folders below as well.
func (p *Path) List(folder string, deep bool) []string {
	names := map[string]string{}
	for _, l := range p.layers {
		if a, packed := l.fsys.(*archive); packed {
			prefix := strings.TrimPrefix(Fold(folder)+"/", "./")
			for folded, m := range a.members {
				if rest, ok := strings.CutPrefix(folded, prefix); ok && (deep || !strings.Contains(rest, "/")) {
					names[folded] = strings.ReplaceAll(m.name, `\`, "/")
				}
			}
		} else if actual, found := Find(l.fsys, l.root, folder); found {
			listFolder(names, l.fsys, actual, folder, deep)
		}
	}
	var sorted []string
	for _, folded := range slices.Sorted(maps.Keys(names)) {
		sorted = append(sorted, names[folded])
	}
	return sorted
}

func listFolder(names map[string]string, fsys fs.FS, actual, called string, deep bool) {
	entries, _ := fs.ReadDir(fsys, actual) // What cannot be listed holds nothing.
	for _, entry := range entries {
		if name := path.Join(called, entry.Name()); !entry.IsDir() {
			names[Fold(name)] = name
		} else if deep {
			listFolder(names, fsys, path.Join(actual, entry.Name()), name, true)
		}
	}
}
