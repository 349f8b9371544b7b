package grid

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/internal/cells"
)

// A bearing is in degrees clockwise from north.
type bearing float64

// UnmarshalText reads a compass point or a number.
func (b *bearing) UnmarshalText(text []byte) error {
	points := []string{"north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"}
	degrees, err := strconv.ParseFloat(string(text), 64)
	if i := slices.Index(points, strings.ToLower(string(text))); i >= 0 {
		degrees = float64(45 * i)
	} else if err != nil {
		return fmt.Errorf("%q is not a direction: use degrees, or north, northeast, east and so on", text)
	}
	*b = bearing(degrees)
	return nil
}

func (b bearing) azimuth() float32 {
	return camera.WrapAzimuth(mgl32.DegToRad(float32(b)))
}

// side returns the nearest of the four sides.
func (b bearing) side() cells.Side { return cells.Side(b.azimuth()/camera.East+0.5) % 4 }

// An srgb is a colour, written #rrggbb.
type srgb struct{ r, g, b uint8 }

// UnmarshalText reads #rrggbb.
func (c *srgb) UnmarshalText(text []byte) error {
	channels, err := hex.DecodeString(strings.TrimPrefix(string(text), "#"))
	if err != nil || len(channels) != 3 {
		return fmt.Errorf("%q is not a colour: write it as #rrggbb", text)
	}
	*c = srgb{channels[0], channels[1], channels[2]}
	return nil
}

func (c srgb) vec() mgl32.Vec3 {
	return mgl32.Vec3{float32(c.r), float32(c.g), float32(c.b)}.Mul(1.0 / 255)
}

func (c srgb) rgba() color.RGBA { return color.RGBA{c.r, c.g, c.b, 255} }

func (c srgb) String() string { return "#" + hex.EncodeToString([]byte{c.r, c.g, c.b}) }
