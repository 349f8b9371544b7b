package resource

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/klauspost/compress/zip"
)

// IsArchive reports whether a file's first bytes are those of a zip, a pk3 or a Quake pak.
func IsArchive(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06")) ||
		bytes.HasPrefix(head, []byte("PACK")) && bytes.IndexByte(head, 0) >= 0
}

// An archive is a file system in which each member's path begins with the archive's own.
type archive struct {
	name    string
	members map[string]*member // by folded name
}

// A member is its own fs.FileInfo.
type member struct {
	name string
	size int64
	open func() (io.ReadCloser, error)
}

func (m *member) Name() string       { return path.Base(m.name) }
func (m *member) Size() int64        { return m.size }
func (m *member) Mode() fs.FileMode  { return 0o444 }
func (m *member) ModTime() time.Time { return time.Time{} }
func (m *member) IsDir() bool        { return false }
func (m *member) Sys() any           { return nil }

type openMember struct {
	io.ReadCloser
	info *member
}

func (m openMember) Stat() (fs.FileInfo, error) { return m.info, nil }

// Fold gives the same text for two ways of writing a path within an archive.
func Fold(name string) string {
	return strings.TrimPrefix(path.Clean(strings.ToLower(strings.ReplaceAll(name, `\`, "/"))), "/")
}

func (a *archive) find(name string) (*member, error) {
	if inside, ok := strings.CutPrefix(name, a.name+"/"); ok && a.members[Fold(inside)] != nil {
		return a.members[Fold(inside)], nil
	}
	return nil, fs.ErrNotExist
}

func (a *archive) Stat(name string) (fs.FileInfo, error) {
	m, err := a.find(name)
	if err != nil {
		return nil, err
	}
	return m, nil
}

func (a *archive) Open(name string) (fs.File, error) {
	m, err := a.find(name)
	if err != nil {
		return nil, err
	}
	content, err := m.open()
	return openMember{content, m}, err
}

// An archive may unpack to this many times its own size, or to so many bytes if that is more.
const mostGrowth, alwaysUnpacked = 100, 64 << 20

func readArchive(blob *Blob) (a *archive, err error) {
	a = &archive{name: path.Clean(blob.Name), members: map[string]*member{}}
	if head := blob.Head(); bytes.HasPrefix(head, []byte("PACK")) && len(head) >= 12 {
		err = a.listPak(blob, head)
	} else {
		err = a.listZip(blob)
	}
	var unpacked int64
	for _, m := range a.members {
		unpacked += m.size
	}
	if unpacked > max(mostGrowth*blob.Size, alwaysUnpacked) {
		return nil, fmt.Errorf("the archive is past the limit of unpacking to %d times its size", mostGrowth)
	}
	return a, err
}

func (a *archive) listZip(blob *Blob) error {
	listing, err := zip.NewReader(blob, blob.Size)
	if listing == nil { // An odd path is no danger, since nothing is unpacked to disk.
		return err
	}
	for _, file := range listing.File {
		if !strings.HasSuffix(file.Name, "/") {
			a.members[Fold(file.Name)] = &member{file.Name, int64(min(file.UncompressedSize64, maxBytes+1)), file.Open}
		}
	}
	return nil
}

func (a *archive) listPak(blob *Blob, head []byte) error {
	const entryBytes, nameBytes = 64, 56
	number := func(data []byte) int64 { return int64(binary.LittleEndian.Uint32(data)) }
	directory, err := blob.Part(number(head[4:]), number(head[8:]))
	if err != nil {
		return fmt.Errorf("the pak's directory is broken: %w", err)
	}
	for ; len(directory) >= entryBytes; directory = directory[entryBytes:] {
		name, _, _ := strings.Cut(string(directory[:nameBytes]), "\x00")
		offset, size := number(directory[nameBytes:]), number(directory[nameBytes+4:])
		a.members[Fold(name)] = &member{name, size, func() (io.ReadCloser, error) {
			if !blob.holds(offset, size) {
				return nil, errors.New("it lies outside the pak; is that cut short?")
			}
			return io.NopCloser(io.NewSectionReader(blob, offset, size)), nil
		}}
	}
	return nil
}
