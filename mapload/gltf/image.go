package gltf

import (
	"bytes"
	"fmt"
	"image"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/textures"
)

// source returns an image's bytes or file, and false if it is not found.
func (l *loader) source(index int) (s textures.Source, found bool) {
	s.Name = fmt.Sprint("image ", index)
	if !record.Has(l.Images, index) {
		return s, false
	}
	from := l.Images[index]
	if from.BufferView == nil && !strings.HasPrefix(from.URI, "data:") {
		fsys, file, found := l.in.Locate(l.in.FS, l.in.File, unescaped(from.URI))
		if !found {
			return textures.Source{Name: unescaped(from.URI)}, false
		}
		return textures.File(l.in.Cache, fsys, file, false), true
	}
	data, err := dataURI(from.URI)
	if from.BufferView != nil {
		data, _, err = l.view(*from.BufferView)
	}
	s.Pixels = func() int { return picture.Pixels(bytes.NewReader(data), false) }
	s.Decode = func() (*image.NRGBA, error) {
		if err != nil {
			return nil, err
		}
		return l.in.Cache.Decode(data, "", picture.Decode)
	}
	return s, true
}

// mirrored returns a picture with its reflections beside it, which then repeats as any other.
func mirrored(s textures.Source, copies image.Point) textures.Source {
	return textures.Source{
		Name: s.Name, Variant: copies.String(), Pixels: func() int { return s.Pixels() * copies.X * copies.Y },
		Decode: func() (*image.NRGBA, error) {
			original, err := s.Decode()
			if err != nil || copies == image.Pt(1, 1) {
				return original, err
			}
			size := original.Rect.Size()
			whole := image.NewNRGBA(image.Rect(0, 0, size.X*copies.X, size.Y*copies.Y))
			for y := range whole.Rect.Dy() {
				for x := range whole.Rect.Dx() {
					whole.SetNRGBA(x, y, original.NRGBAAt(min(x, 2*size.X-1-x), min(y, 2*size.Y-1-y)))
				}
			}
			return whole, nil
		},
	}
}

type imageKey struct {
	index  int
	copies image.Point
}

// image returns a picture that the queue will decode.
func (l *loader) image(key imageKey) *image.NRGBA {
	if l.images[key] != nil {
		return l.images[key]
	}
	if s, found := l.source(key.index); found {
		l.images[key] = l.queue.Later(mirrored(s, key.copies))
	} else {
		l.images[key] = l.queue.StandIn(s.Name)
	}
	return l.images[key]
}
