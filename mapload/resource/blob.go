package resource

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// maxBytes is the most that is read into memory from one file, unpacked.
const maxBytes = 1 << 30

var errTooLarge = fmt.Errorf("the file is past the limit of %d MiB", maxBytes>>20)

// A Blob is an open file, of which any part can be read, by several goroutines at once.
type Blob struct {
	Name string
	Size int64

	file io.ReaderAt // nil if it is all in memory
	data []byte
}

// Open opens a file. One that cannot be read in parts, such as a pipe, is read whole.
func Open(fsys fs.FS, name string) (*Blob, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	return blobOf(file, name)
}

func blobOf(file fs.File, name string) (*Blob, error) {
	info, err := file.Stat()
	if parts, ok := file.(io.ReaderAt); ok && err == nil && info.Mode().IsRegular() {
		return &Blob{Name: name, Size: info.Size(), file: parts}, nil
	}
	defer file.Close()
	if err != nil {
		return nil, err
	}
	if info.Size() > maxBytes {
		return nil, errTooLarge
	}
	return Read(file, name, info.Size())
}

// Stream opens a file that a map names, and refuses a device, pipe or folder.
func Stream(fsys fs.FS, name string) (fs.File, error) {
	if info, err := fs.Stat(fsys, name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	return fsys.Open(name)
}

// OpenRegular is Open for a file that a map names.
func OpenRegular(fsys fs.FS, name string) (*Blob, error) {
	file, err := Stream(fsys, name)
	if err != nil {
		return nil, err
	}
	return blobOf(file, name)
}

// Read reads a stream to its end. Expected is its likely size, or zero.
func Read(stream io.Reader, name string, expected int64) (*Blob, error) {
	// An archive may lie about a size, so only so much is taken on trust.
	data := bytes.NewBuffer(make([]byte, 0, min(max(expected, 0), 64<<20)+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(stream, maxBytes+1)); err != nil {
		return nil, err
	}
	if data.Len() > maxBytes {
		return nil, errTooLarge
	}
	return &Blob{Name: name, Size: int64(data.Len()), data: data.Bytes()}, nil
}

func (b *Blob) holds(offset, size int64) bool {
	return offset >= 0 && size >= 0 && size <= b.Size-offset
}

// Part returns some of the file, which must not be changed.
func (b *Blob) Part(offset, size int64) ([]byte, error) {
	switch {
	case size == 0:
		return nil, nil
	case !b.holds(offset, size):
		return nil, fmt.Errorf("%d bytes at offset %d lie outside the file's %d; is it cut short?", size, offset, b.Size)
	case size > maxBytes:
		return nil, errTooLarge
	case b.file == nil:
		return b.data[offset : offset+size : offset+size], nil
	}
	data := make([]byte, size)
	if n, err := b.file.ReadAt(data, offset); n < len(data) {
		return nil, err
	}
	return data, nil
}

// Head returns the start of the file, for telling its format: nothing, if it cannot be read.
func (b *Blob) Head() []byte {
	head, _ := b.Part(0, min(b.Size, 16<<10)) // Reading the rest will report the fault.
	return head
}

// ReadAt implements io.ReaderAt.
func (b *Blob) ReadAt(into []byte, offset int64) (int, error) {
	if b.file == nil {
		return bytes.NewReader(b.data).ReadAt(into, offset)
	}
	return b.file.ReadAt(into, offset)
}

// Close lets go of the file.
func (b *Blob) Close() {
	if closer, ok := b.file.(io.Closer); ok {
		_ = closer.Close() // Nothing was written.
	}
}

// ReadFile reads the whole of a file that the user names.
func ReadFile(fsys fs.FS, name string) ([]byte, error) { return whole(Open(fsys, name)) }

// ReadRegular reads the whole of a file that a map names.
func ReadRegular(fsys fs.FS, name string) ([]byte, error) { return whole(OpenRegular(fsys, name)) }

func whole(b *Blob, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer b.Close()
	return b.Part(0, b.Size)
}
