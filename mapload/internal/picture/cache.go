package picture

import (
	"hash/maphash"
	"image"
	"slices"
	"sync"
)

// A Cache keeps decoded pictures from one load to the next, by their files' bytes.
// The zero value is empty, and a nil one keeps nothing.
type Cache struct {
	mutex         sync.Mutex
	current, last map[cacheKey]*image.NRGBA
}

type cacheKey struct {
	hash    uint64
	variant string
}

var seed = maphash.MakeSeed()

// Age starts a load. What the one before did not use is let go.
func (c *Cache) Age() {
	if c != nil {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.current, c.last = map[cacheKey]*image.NRGBA{}, c.current
	}
}

// Decode returns a picture that the caller may change. Variant tells apart ways of decoding the same bytes.
func (c *Cache) Decode(data []byte, variant string, decode func([]byte) (*image.NRGBA, error)) (_ *image.NRGBA, err error) {
	if c == nil {
		return decode(data)
	}
	key := cacheKey{maphash.Bytes(seed, data), variant}
	c.mutex.Lock()
	kept := c.last[key]
	c.mutex.Unlock()
	if kept == nil {
		if kept, err = decode(data); err != nil {
			return nil, err
		}
	}
	c.mutex.Lock()
	c.current[key] = kept
	c.mutex.Unlock()
	return &image.NRGBA{Pix: slices.Clone(kept.Pix), Stride: kept.Stride, Rect: kept.Rect}, nil
}
