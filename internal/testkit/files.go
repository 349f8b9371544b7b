package testkit

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

// WriteTree writes files in a new temporary folder, and returns its path.
func WriteTree(t testing.TB, files map[string][]byte) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "1", "2", "3") // A map looks for its files in three folders above its own.
	Check(t, os.MkdirAll(root, 0o700))
	for name, data := range files {
		Check(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700))
		Check(t, os.WriteFile(filepath.Join(root, name), data, 0o600))
	}
	return root
}

// WriteFile writes a file in a new temporary folder, and returns its path.
func WriteFile(t testing.TB, name string, content []byte) string {
	t.Helper()
	return filepath.Join(WriteTree(t, map[string][]byte{name: content}), name)
}

// Zip packs files.
func Zip(t testing.TB, files map[string][]byte) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range files {
		Must(Must(archive.Create(name))(t).Write(content))(t)
	}
	Check(t, archive.Close())
	return data.Bytes()
}

// PNG encodes a picture, given by its rows of texels.
func PNG(t testing.TB, width int, texels ...color.RGBA) []byte {
	var file bytes.Buffer
	Check(t, png.Encode(&file, Texture(width, texels...)))
	return file.Bytes()
}

// Texture makes a picture of rows of texels, whose alpha is not premultiplied.
func Texture(width int, texels ...color.RGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, len(texels)/width))
	for i, texel := range texels {
		picture.SetNRGBA(i%width, i/width, color.NRGBA(texel))
	}
	return picture
}

// Pack writes fields little-endian: an int in 32 bits, a float64 as a float32, and
// anything else at its own size.
func Pack(fields ...any) (data []byte) {
	for _, field := range fields {
		switch value := field.(type) {
		case int:
			field = int32(value)
		case float64:
			field = float32(value)
		case string:
			field = []byte(value)
		}
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, field); err != nil {
			panic(err)
		}
	}
	return data
}

// Padded fills a name out to a size with zeros.
func Padded(name string, size int) []byte {
	return append([]byte(name), make([]byte, size-len(name))...)
}

// BSP writes a magic number, a table of lumps in an order, and the lumps.
func BSP(magic string, order []string, lumps map[string][]byte) []byte {
	header, body := []byte(magic), []byte{}
	for _, name := range order {
		header = Pack(header, len(magic)+8*len(order)+len(body), len(lumps[name]))
		body = append(body, lumps[name]...)
	}
	return append(header, body...)
}
