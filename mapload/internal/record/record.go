// Package record reads the little-endian fields and tables of binary map files.
package record

import (
	"bytes"
	"encoding/binary"
	"math"
)

// A Reader takes fields from the front of some bytes. Past their end it gives
// zeros, and Short reports that.
type Reader struct {
	Rest  []byte
	Short bool
}

var zeros [64]byte

// Bytes takes count bytes, which must be 64 or fewer unless they are known to be there.
func (r *Reader) Bytes(count int) []byte {
	if count > len(r.Rest) {
		r.Rest, r.Short = nil, true
		return zeros[:min(count, len(zeros))]
	}
	taken := r.Rest[:count]
	r.Rest = r.Rest[count:]
	return taken
}

// U8 takes a byte.
func (r *Reader) U8() int { return int(r.Bytes(1)[0]) }

// U16 takes an unsigned 16-bit number.
func (r *Reader) U16() int { return int(binary.LittleEndian.Uint16(r.Bytes(2))) }

// I16 takes a signed 16-bit number.
func (r *Reader) I16() int { return int(int16(r.U16())) }

// I32 takes a signed 32-bit number.
func (r *Reader) I32() int { return int(int32(binary.LittleEndian.Uint32(r.Bytes(4)))) }

// F32 takes a float. One that is not a number, or is absurdly large, reads as zero.
func (r *Reader) F32() float32 {
	if value := math.Float32frombits(uint32(r.I32())); value > -1e9 && value < 1e9 {
		return value
	}
	return 0
}

// Name takes text that is padded with zeros to a size.
func (r *Reader) Name(size int) string {
	text, _, _ := bytes.Cut(r.Bytes(size), []byte{0})
	return string(text)
}

// At returns a reader of the bytes from an offset on. It is short if there are none.
func At(data []byte, offset int) *Reader {
	if offset < 0 || offset > len(data) {
		return &Reader{Short: true}
	}
	return &Reader{Rest: data[offset:]}
}

// Table reads each whole record of a size.
func Table[T any](data []byte, size int, read func(*Reader) T) []T {
	table, r := make([]T, len(data)/size), &Reader{}
	for i := range table {
		r.Rest = data[i*size:][:size]
		table[i] = read(r)
	}
	return table
}

// Has reports whether an index is within a table.
func Has[T any](table []T, index int) bool { return index >= 0 && index < len(table) }

// Span returns count items from first, or none if they are not all in the table.
func Span[T any](table []T, first, count int) []T {
	if first < 0 || count < 0 || count > len(table)-first {
		return nil
	}
	return table[first : first+count]
}
