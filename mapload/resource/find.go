// Package resource finds and reads the files that a map names.
package resource

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Disk is the machine's files. Unlike os.DirFS it takes any path that the
// system does, so that a map can reach "../textures".
type Disk struct{ Trail *Trail }

// Open implements fs.FS.
func (d Disk) Open(name string) (fs.File, error) {
	d.Trail.note(filepath.FromSlash(name))
	return os.Open(filepath.FromSlash(name))
}

// Stat implements fs.StatFS. It does not open the file, which would block on a pipe.
func (d Disk) Stat(name string) (fs.FileInfo, error) {
	d.Trail.note(filepath.FromSlash(name))
	return os.Stat(filepath.FromSlash(name))
}

// ReadDir implements fs.ReadDirFS. It too leaves a pipe unopened.
func (d Disk) ReadDir(name string) ([]fs.DirEntry, error) {
	d.Trail.note(filepath.FromSlash(name))
	return os.ReadDir(filepath.FromSlash(name))
}

// Find returns the path of the file that name means, seen from a folder. It takes
// backslashes for slashes, and tries the exact letter case before any other.
func Find(fsys fs.FS, folder, name string) (string, bool) {
	name = strings.ReplaceAll(name, `\`, "/")
	if len(filepath.VolumeName(name)) > len("C:") { // On Windows this is a device, or a share that it would log in to.
		return "", false
	}
	if filepath.IsAbs(name) {
		folder, name = filepath.VolumeName(name)+"/", name[len(filepath.VolumeName(name)):]
	}
	if _, err := fs.Stat(fsys, path.Join(folder, name)); err == nil {
		return path.Join(folder, name), true
	}
	found := folder
	for part := range strings.SplitSeq(path.Clean(name), "/") {
		if _, err := fs.Stat(fsys, path.Join(found, part)); err != nil {
			if info, err := fs.Stat(fsys, found); err != nil || !info.IsDir() {
				return "", false
			}
			entries, _ := fs.ReadDir(fsys, found) // What cannot be listed is not found.
			i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), part) })
			if i < 0 {
				return "", false
			}
			part = entries[i].Name()
		}
		found = path.Join(found, part)
	}
	return found, true
}
