// Package resource finds and reads the files that a map names.
package resource

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// MaxBytes is the most that is read from one file.
const MaxBytes = 1 << 30

// Disk is the machine's files. Unlike os.DirFS it takes any path that the
// system does, so that a map can reach "../textures".
type Disk struct{}

// Open implements fs.FS.
func (Disk) Open(name string) (fs.File, error) { return os.Open(filepath.FromSlash(name)) }

// Stat implements fs.StatFS. It does not open the file, which would block on a pipe.
func (Disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(filepath.FromSlash(name)) }

// Find returns the path of the file that name means, seen from a folder. It takes
// backslashes for slashes, and tries the exact letter case before any other.
func Find(fsys fs.FS, folder, name string) (string, bool) {
	name = strings.ReplaceAll(name, `\`, "/")
	if filepath.IsAbs(name) {
		folder, name = filepath.VolumeName(name)+"/", name[len(filepath.VolumeName(name)):]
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

// ReadRegular reads a file that a map names, and refuses a device, pipe or folder.
func ReadRegular(fsys fs.FS, name string) ([]byte, error) {
	if info, err := fs.Stat(fsys, name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	return ReadFile(fsys, name)
}

// ReadFile reads a file of up to MaxBytes.
func ReadFile(fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return ReadAll(file, info.Size())
}

// ReadAll reads a stream of up to MaxBytes. Expected is its likely size, or zero.
func ReadAll(stream io.Reader, expected int64) ([]byte, error) {
	tooLarge := fmt.Errorf("the file is past the limit of %d MiB", MaxBytes>>20)
	if expected > MaxBytes {
		return nil, tooLarge
	}
	data := bytes.NewBuffer(make([]byte, 0, max(expected, 0)+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(stream, MaxBytes+1)); err != nil {
		return nil, err
	}
	if data.Len() > MaxBytes {
		return nil, tooLarge
	}
	return data.Bytes(), nil
}
