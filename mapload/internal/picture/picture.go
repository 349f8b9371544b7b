// Package picture decodes the image files that maps use.
package picture

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // These register themselves with package image.
	_ "image/png"
	"io"

	_ "golang.org/x/image/bmp" // So do these.
	_ "golang.org/x/image/webp"

	"github.com/mapwalk/mapwalk/mapload/internal/record"
)

// Limits on one picture.
const (
	MaxSide   = 16384
	MaxPixels = 8192 * 8192
)

// CheckSize refuses a picture that is empty or past the limits.
func CheckSize(width, height int) error {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide || width*height > MaxPixels {
		return fmt.Errorf("a picture of %dx%d pixels is outside the limits of %d a side and %d in all", width, height, MaxSide, MaxPixels)
	}
	return nil
}

// Decode reads a PNG, JPEG, BMP, WebP or XPM file, told apart by content.
func Decode(data []byte) (*image.NRGBA, error) {
	if bytes.Contains(data[:min(len(data), 32)], []byte("/* XPM */")) {
		return decodeXPM(data)
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := CheckSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if ready, ok := decoded.(*image.NRGBA); ok {
		return ready, nil
	}
	converted := image.NewNRGBA(decoded.Bounds())
	var target draw.Image = converted
	if solid, ok := decoded.(interface{ Opaque() bool }); ok && solid.Opaque() {
		target = (*image.RGBA)(converted) // The same bytes, by package draw's fast paths.
	}
	draw.Draw(target, converted.Rect, decoded, image.Point{}, draw.Src)
	return converted, nil
}

// Pixels returns how many a file would decode to, from its header alone. It is zero if the
// header is not known here: such a picture, if it is one, is no larger than its file.
func Pixels(file io.Reader, mayBeTGA bool) int {
	buffered := bufio.NewReader(file)
	head, _ := buffered.Peek(16) // A short one reads as zeros.
	r := record.At(head, 12)
	width, height := r.U16(), r.U16()
	if config, _, err := image.DecodeConfig(buffered); err == nil {
		width, height = config.Width, config.Height
	} else if !mayBeTGA {
		return 0
	}
	if CheckSize(width, height) != nil {
		return 0
	}
	return width * height
}
