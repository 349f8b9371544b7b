package picture_test

import (
	"bytes"
	"image/color"
	"testing"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
)

// tga is one pixel wide and three high, with an id of one byte.
func tga(kind, bits, flags byte, colors []byte, pixels ...byte) []byte {
	return testkit.Pack([]byte{1, byte(min(len(colors), 1)), kind}, uint16(0), uint16(len(colors)/3), byte(24), 0, uint16(1), uint16(3), []byte{bits, flags, 'x'}, colors, pixels)
}

var tgas = map[string][]byte{
	"24 bits":  tga(2, 24, 0, nil, 255, 0, 0, 0, 0, 255, 0, 0, 255),
	"32 bits":  tga(2, 32, 8, nil, 255, 0, 0, 255, 0, 0, 255, 255, 0, 0, 255, 255),
	"16 bits":  tga(2, 16, 0, nil, 31, 0, 0, 0x7C, 0, 0x7C),
	"top down": tga(2, 24, 0x20, nil, 0, 0, 255, 0, 0, 255, 255, 0, 0),
	"packed":   tga(10, 24, 0, nil, 0, 255, 0, 0, 0x81, 0, 0, 255),
	"indexed":  tga(9, 8, 0, []byte{0, 0, 255, 255, 0, 0}, 2, 1, 0, 0),
}

func TestTGA(t *testing.T) {
	want := testkit.Texture(1, testkit.Red, testkit.Red, testkit.Blue)
	for name, file := range tgas {
		if got := testkit.Must(picture.DecodeTGA(file, false))(t); !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%s: got %v", name, got.Pix)
		}
		if _, err := picture.DecodeTGA(file[:len(file)-1], false); err == nil {
			t.Errorf("%s: a byte short, it still opens", name)
		}
	}
}

func TestBleedColoursOnlyWhatIsClear(t *testing.T) {
	cutout := testkit.Texture(2, testkit.Red, color.RGBA{}, color.RGBA{}, color.RGBA{})
	if picture.Bleed(cutout); cutout.NRGBAAt(0, 0) != color.NRGBA(testkit.Red) || cutout.NRGBAAt(1, 1) != (color.NRGBA{255, 0, 0, 1}) {
		t.Errorf("got %v", cutout.Pix)
	}
}

// FuzzDecode holds that any bytes give a whole picture or an error.
func FuzzDecode(f *testing.F) {
	for _, file := range tgas {
		f.Add(file)
	}
	f.Add([]byte(`/* XPM */ "1 1 1 1", "a c #f00 m white", "a"`))
	f.Fuzz(func(t *testing.T, data []byte) {
		decoded, err := picture.Decode(data)
		if err != nil {
			decoded, err = picture.DecodeTGA(data, false)
		}
		if err == nil && len(decoded.Pix) != 4*decoded.Rect.Dx()*decoded.Rect.Dy() {
			t.Errorf("%d bytes for %v", len(decoded.Pix), decoded.Rect)
		}
	})
}
