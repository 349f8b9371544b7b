package picture

import (
	"errors"
	"image"

	"github.com/mapwalk/mapwalk/mapload/internal/record"
)

// DecodeTGA reads a Truevision TGA file: indexed, true colour or grey, packed or
// not. TGA has no signature, so only a file's name can lead here. With bottomUp,
// rows are taken to run upward whatever the header says, as Quake III takes them.
func DecodeTGA(data []byte, bottomUp bool) (*image.NRGBA, error) {
	const indexed, grey, packed, topDown = 1, 3, 8, 0x20
	r := record.At(data, 0)
	idBytes, hasMap, kind := r.U8(), r.U8(), r.U8()
	mapFirst, mapCount, mapBytes, _ := r.U16(), r.U16(), (r.U8()+7)/8, r.I32()
	width, height, pixelBytes, flags := r.U16(), r.U16(), (r.U8()+7)/8, r.U8()
	r.Bytes(idBytes)
	colors := r.Bytes(hasMap * mapCount * mapBytes)
	base := kind &^ packed
	if r.Short || base < indexed || base > grey || pixelBytes < 1 || pixelBytes > 4 || base == indexed && (pixelBytes != 1 || mapBytes < 2 || mapBytes > 4) {
		return nil, errors.New("tga: unknown kind of picture")
	}
	if err := CheckSize(width, height); err != nil {
		return nil, err
	}
	cutShort := errors.New("tga: the file is cut short")
	if width*height > 128*len(r.Rest) { // No packet holds more.
		return nil, cutShort
	}

	var palette [256][4]byte
	for i := 0; base == indexed && i < len(colors)/mapBytes && mapFirst+i < len(palette); i++ {
		palette[mapFirst+i] = tgaColor(colors[i*mapBytes:][:mapBytes])
	}
	picture, rest := image.NewNRGBA(image.Rect(0, 0, width, height)), r.Rest
	left, repeats := width*height, false // of the packet; an unpacked file is one long one
	if kind&packed != 0 {
		left = 0
	}
	for y := range height {
		if bottomUp || flags&topDown == 0 {
			y = height - 1 - y
		}
		for row := picture.Pix[y*picture.Stride:][:4*width]; len(row) > 0; row = row[4:] {
			if left == 0 && len(rest) > 0 {
				left, repeats, rest = int(rest[0]&0x7F)+1, rest[0] >= 0x80, rest[1:]
			}
			if len(rest) < pixelBytes {
				return nil, cutShort
			}
			switch pixel := (*[4]byte)(row); base {
			case indexed:
				*pixel = palette[rest[0]]
			case grey:
				*pixel = [4]byte{rest[0], rest[0], rest[0], 255}
			default:
				*pixel = tgaColor(rest[:pixelBytes])
			}
			if left--; !repeats || left == 0 {
				rest = rest[pixelBytes:]
			}
		}
	}
	return picture, nil
}

func tgaColor(from []byte) [4]byte {
	switch len(from) {
	case 4:
		return [4]byte{from[2], from[1], from[0], from[3]}
	case 3:
		return [4]byte{from[2], from[1], from[0], 255}
	case 2:
		channel := func(shift int) byte { return byte((int(from[0]) | int(from[1])<<8) >> shift & 31 * 255 / 31) }
		return [4]byte{channel(10), channel(5), channel(0), 255}
	}
	return [4]byte{from[0], from[0], from[0], 255}
}
