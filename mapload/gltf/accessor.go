package gltf

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"net/url"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/limit"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

// Component types.
const (
	signedByte = 5120 + iota
	unsignedByte
	signedShort
	unsignedShort
	_
	unsignedInt
	float
)

var (
	componentBytes = map[int]int{signedByte: 1, unsignedByte: 1, signedShort: 2, unsignedShort: 2, unsignedInt: 4, float: 4}
	components     = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
)

// unescaped returns a URI as a path. One that is not well formed is taken as it is written.
func unescaped(uri string) string {
	if path, err := url.PathUnescape(uri); err == nil {
		return path
	}
	return uri
}

func dataURI(uri string) ([]byte, error) {
	_, encoded, _ := strings.Cut(uri, ",")
	return base64.StdEncoding.DecodeString(encoded)
}

func (l *loader) buffer(index int) (data []byte, err error) {
	if data, ok := l.buffers[index]; ok {
		return data, nil
	}
	if !record.Has(l.Buffers, index) {
		return nil, fmt.Errorf("there is no buffer %d", index)
	}
	switch uri := l.Buffers[index].URI; {
	case uri == "":
		data = l.chunk
	case strings.HasPrefix(uri, "data:"):
		data, err = dataURI(uri)
	default:
		fsys, file, found := l.in.Locate(l.in.FS, l.in.File, unescaped(uri))
		if !found {
			return nil, fmt.Errorf("its buffer %s is not found", unescaped(uri))
		}
		if l.files[file] == nil {
			if l.files[file], err = resource.ReadRegular(fsys, file); err != nil {
				return nil, diag.InFile(file, err)
			}
		}
		data = l.files[file]
	}
	l.buffers[index] = data
	return data, err
}

func (l *loader) view(index int) (data []byte, stride int, err error) {
	if !record.Has(l.BufferViews, index) {
		return nil, 0, fmt.Errorf("there is no buffer view %d", index)
	}
	v := l.BufferViews[index]
	if data, err = l.buffer(v.Buffer); err != nil {
		return nil, 0, err
	}
	if data = record.Span(data, v.ByteOffset, v.ByteLength); data == nil {
		return nil, 0, fmt.Errorf("buffer view %d lies outside its buffer; is the file cut short?", index)
	}
	return data, v.ByteStride, nil
}

// An array is an accessor's elements, known to be all there.
type array struct {
	data                       []byte
	count, stride, width, kind int
	normalized                 bool
}

func (l *loader) elements(view, offset int, a array) (array, error) {
	data, stride, err := l.view(view)
	if err != nil {
		return a, err
	}
	size := a.width * componentBytes[a.kind]
	a.stride = max(stride, size)
	if a.data = record.Span(data, offset, (a.count-1)*min(a.stride, 1<<20)+size); size == 0 || a.count > 0 && (a.data == nil || stride > 1<<20) {
		return a, errors.New("its elements lie outside their buffer view")
	}
	return a, nil
}

// array reads an accessor, whose elements must have from fewest to most components.
func (l *loader) array(index, fewest, most int) (a array, err error) {
	defer func() {
		if err != nil {
			err = l.in.Errorf(fmt.Sprint("accessor ", index), "%w", err)
		}
	}()
	if !record.Has(l.Accessors, index) {
		return a, errors.New("there is no such accessor")
	}
	from := &l.Accessors[index]
	a = array{count: from.Count, width: components[from.Type], kind: from.ComponentType, normalized: from.Normalized}
	switch {
	case a.width < fewest || a.width > most || componentBytes[a.kind] == 0:
		return a, fmt.Errorf("type %q of component %d does not suit its use", from.Type, a.kind)
	case a.count < 0:
		return a, errors.New("its count is below zero")
	case a.count/3 > limit.Triangles.Most:
		return a, limit.Triangles.Check(a.count)
	case from.BufferView != nil:
		if a, err = l.elements(*from.BufferView, from.ByteOffset, a); err != nil || from.Sparse == nil {
			return a, err
		}
	case a.count > 1<<20 && a.count > len(l.in.Data): // It is zeros, which cost the file nothing.
		return a, errors.New("it has far more elements than the file has data")
	}
	if l.copied += a.count; l.copied/8 > limit.Triangles.Most { // A vertex has fewer attributes than that.
		return a, limit.Triangles.Check(l.copied)
	}
	return l.withSparse(a, from)
}

// withSparse copies the elements, or starts from zeros, and replaces some.
func (l *loader) withSparse(base array, from *accessor) (array, error) {
	a := base
	a.stride = a.width * componentBytes[a.kind]
	a.data = make([]byte, a.count*a.stride)
	for i := 0; i < a.count && base.data != nil; i++ {
		copy(a.data[i*a.stride:][:a.stride], base.data[i*base.stride:])
	}
	s := from.Sparse
	if s == nil || s.Count < 1 {
		return a, nil
	}
	count := min(s.Count, a.count)
	places, err := l.elements(s.Indices.BufferView, s.Indices.ByteOffset, array{count: count, width: 1, kind: s.Indices.ComponentType})
	if err != nil {
		return a, err
	}
	values, err := l.elements(s.Values.BufferView, s.Values.ByteOffset, array{count: count, width: a.width, kind: a.kind})
	for i := 0; i < count && err == nil; i++ {
		if place := int(places.index(i)); place < a.count {
			copy(a.data[place*a.stride:][:a.stride], values.data[i*values.stride:])
		} else {
			err = errors.New("a sparse index is past its end")
		}
	}
	return a, err
}

func (a *array) index(i int) uint32 {
	switch at := a.data[i*a.stride:]; a.kind {
	case unsignedInt, float:
		return binary.LittleEndian.Uint32(at)
	case unsignedShort, signedShort:
		return uint32(binary.LittleEndian.Uint16(at))
	default:
		return uint32(at[0])
	}
}

// read fills into with as many of an element's components as it has.
func (a *array) read(i int, into []float32) {
	at := a.data[i*a.stride:]
	for c := range min(len(into), a.width) {
		var value, full float32
		switch a.kind {
		case float:
			into[c] = math.Float32frombits(binary.LittleEndian.Uint32(at[4*c:]))
			continue
		case signedByte:
			value, full = float32(int8(at[c])), math.MaxInt8
		case unsignedByte:
			value, full = float32(at[c]), math.MaxUint8
		case signedShort:
			value, full = float32(int16(binary.LittleEndian.Uint16(at[2*c:]))), math.MaxInt16
		case unsignedShort:
			value, full = float32(binary.LittleEndian.Uint16(at[2*c:])), math.MaxUint16
		default:
			value, full = float32(binary.LittleEndian.Uint32(at[4*c:])), math.MaxUint32
		}
		if into[c] = value; a.normalized {
			into[c] = max(value/full, -1)
		}
	}
}
