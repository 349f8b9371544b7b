package q1bsp_test

import (
	"bytes"
	"cmp"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
)

var pack = testkit.Pack

const (
	quake, halfLife, quake2, qbism = "\x1d\x00\x00\x00", "\x1e\x00\x00\x00", "IBSP\x26\x00\x00\x00", "QBSP\x26\x00\x00\x00"
)

var magics = []string{quake, "BSP2", "2PSB", halfLife, quake2, qbism}

var quakeLumps = strings.Fields("entities planes textures vertices visibility nodes texinfo faces light clipnodes leaves leaffaces edges faceedges models")

func shade(index int) color.RGBA { return color.RGBA{uint8(index), 100, 255 - uint8(index), 255} }

func palette() (data []byte) {
	for i := range 256 {
		data = append(data, shade(i).R, shade(i).G, shade(i).B)
	}
	return data
}

// miptex is 16 texels square. Its quarters, in rows, have the indices given.
func miptex(name string, nameBytes int, quarters [4]byte) []byte {
	var texels []byte
	for i := range 256 {
		texels = append(texels, quarters[i%16/8+i/128*2])
	}
	first := nameBytes + 24
	return pack(testkit.Padded(name, nameBytes), 16, 16, first, first+256, first+320, first+336, texels, make([]byte, 64+16+4), uint16(256), palette())
}

// A level has one wall, 128 units square, 64 units north of the origin. Its texture
// repeats every 16 units, and its lightmap has 9×9 samples.
type level struct {
	magic, texture string
	quarters       [4]byte
	embedded       bool
	light          []byte // a byte a sample
	styles         [4]byte
	entities       string
	extension      []byte
	files          fstest.MapFS
}

func newLevel(magic string) *level {
	return &level{
		magic: magic, texture: "wall", quarters: [4]byte{10, 20, 30, 40}, embedded: true,
		light: bytes.Repeat([]byte{64}, 81), styles: [4]byte{0, 255, 255, 255},
		files: fstest.MapFS{"id1/gfx/palette.lmp": {Data: palette()}, "id1/pics/colormap.pcx": {Data: pack("a header", palette())}},
	}
}

func (l *level) bytes() []byte {
	isQuake2, wide := len(l.magic) == 8, l.magic == "BSP2" || l.magic == "2PSB" || l.magic == qbism
	short := func(values ...int) (data []byte) {
		for _, value := range values {
			if data = pack(data, value); !wide {
				data = data[:len(data)-2]
			}
		}
		return data
	}
	bounds := make([]byte, map[bool]int{false: 12, true: 24}[wide && l.magic != "2PSB"])
	axes := pack(1.0, 0.0, 0.0, 64.0, 0.0, 0.0, -1.0, 64.0)
	lumps := map[string][]byte{
		"entities": pack(`{"classname" "worldspawn" "wad" "C:\maps\art.wad"} {"classname" "info_player_start" "angle" "90"}`, l.entities),
		// The planes are y = −10, the floor, and a clip brush at y = 20.
		"planes":   pack(0.0, 1.0, 0.0, -10.0, 0, 0.0, 0.0, 1.0, 0.0, 0, 0.0, -1.0, 0.0, -20.0, 0),
		"vertices": pack(mgl32.Vec3{-64, 64, 64}, mgl32.Vec3{64, 64, 64}, mgl32.Vec3{64, 64, -64}, mgl32.Vec3{-64, 64, -64}),
		"edges":    short(0, 0, 0, 1, 2, 1, 2, 3, 3, 0), "faceedges": pack(1, -2, 3, 4), "leaffaces": short(0),
		"faces": pack(short(0, 0), 0, short(4, 0), l.styles, 0), "light": l.light,
	}
	if l.magic != quake && l.magic != "BSP2" && l.magic != "2PSB" {
		lumps["light"] = nil
		for _, sample := range l.light {
			lumps["light"] = append(lumps["light"], sample, sample, sample)
		}
	}
	box := pack(mgl32.Vec3{-99, -99, -99}, mgl32.Vec3{99, 99, 99}, mgl32.Vec3{})
	// North of y = −10 is a leaf that sees the wall, and south of it one that does not.
	if isQuake2 {
		lumps["texinfo"], lumps["models"] = pack(axes, 0, 0, testkit.Padded(l.texture, 32), -1), pack(box, 0, 0, 1)
		lumps["nodes"], lumps["visibility"] = pack(0, -1, -2, bounds, short(0, 0)), pack(2, 20, 0, 21, 0, []byte{3, 2})
		lumps["leaves"] = pack(0, short(0, 0), bounds, short(0, 1, 0, 0), 0, short(1, 0), bounds, short(0, 0, 0, 0))
		if l.embedded {
			l.files["id1/textures/"+l.texture+".wal"] = &fstest.MapFile{Data: miptex(l.texture, 32, l.quarters)}
		}
		return testkit.BSP(l.magic, strings.Fields("entities planes vertices visibility nodes texinfo faces light leaves leaffaces leafbrushes edges "+
			"faceedges models brushes brushsides pop areas areaportals"), lumps)
	}
	lumps["texinfo"], lumps["models"] = pack(axes, 1, 0), pack(box, 0, 0, 0, 0, 2, 0, 1)
	lumps["nodes"], lumps["visibility"] = pack(0, short(-2, -3), bounds, short(0, 0)), []byte{3, 2}
	lumps["leaves"] = pack(-2, -1, bounds, short(0, 0), 0, -1, 0, bounds, short(0, 1), 0, -1, 1, bounds, short(0, 0), 0)
	lumps["clipnodes"] = pack(1, short(1, -2), 2, short(-1, -2))
	lumps["textures"] = pack(2, -1, 12, miptex(l.texture, 16, l.quarters)) // The absent one keeps its slot.
	if !l.embedded {
		lumps["textures"] = pack(2, -1, 12, testkit.Padded(l.texture, 16), 16, 16, 0, 0, 0, 0)
	}
	data := testkit.BSP(l.magic, quakeLumps, lumps)
	if data = append(data, make([]byte, -len(data)&3)...); l.extension != nil {
		colors := slices.Repeat([]byte{128, 0, 64}, 2)
		first := len(data) + 8 + 2*32
		data = pack(data, "BSPX", 2, testkit.Padded("DECOUPLED_LM", 24), first, len(l.extension),
			testkit.Padded("RGBLIGHTING", 24), first+len(l.extension), len(colors), l.extension, colors)
	}
	return data
}

func (l *level) open(data []byte) (*mapload.Map, error) {
	l.files["id1/maps/a.bsp"], l.files["id1/pak0.pak"] = &fstest.MapFile{Data: data}, cmp.Or(l.files["id1/pak0.pak"], &fstest.MapFile{Data: pack("PACK", 12, 0)})
	return mapload.OpenFS(l.files, "id1/maps/a.bsp", mapload.Options{})
}

func (l *level) load(t testing.TB) *mapload.Map { return testkit.Must(l.open(l.bytes()))(t) }
