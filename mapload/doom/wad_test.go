package doom_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
)

type lump struct {
	name string
	data []byte
}

// pack writes whole numbers as 16 bits, int32s as 32, and strings as lump names.
func pack(fields ...any) (data []byte) {
	for _, field := range fields {
		switch value := field.(type) {
		case int:
			data = binary.LittleEndian.AppendUint16(data, uint16(value))
		case int32:
			data = binary.LittleEndian.AppendUint32(data, uint32(value))
		case string:
			data = append(data, (value + strings.Repeat("\x00", 8))[:8]...)
		case []byte:
			data = append(data, value...)
		}
	}
	return data
}

func wadOf(magic string, lumps ...lump) []byte {
	var body, directory []byte
	for _, l := range lumps {
		directory, body = pack(directory, int32(12+len(body)), int32(len(l.data)), l.name), append(body, l.data...)
	}
	return pack([]byte(magic), int32(len(lumps)), int32(12+len(body)), body, directory)
}

// shade is the colour of a palette index. Pictures hold their own rows or columns
// as indices, so a pixel tells which texel it shows.
func shade(index int) color.RGBA { return color.RGBA{uint8(index), uint8(index * 37), 128, 255} }

// patchOf leaves out the texels for which index is negative. It writes tall posts as DeePsea does.
func patchOf(width, height int, index func(x, y int) int) []byte {
	var offsets, columns []byte
	for x := range width {
		offsets = pack(offsets, int32(8+4*width+len(columns)))
		for y := range height {
			if index(x, y) >= 0 {
				top := y
				if y > 254 {
					top = 1
				}
				columns = append(columns, byte(top), 1, 0, byte(index(x, y)), 0)
			}
		}
		columns = append(columns, 0xFF)
	}
	return pack(width, height, width/2, height, offsets, columns)
}

const flatIndex, skyIndex, spriteIndex = 200, 210, 220

// graphics is a small game's lumps.
func graphics() []lump {
	var palette, numbered []byte
	for i := range 256 {
		palette = append(palette, shade(i).R, shade(i).G, shade(i).B)
	}
	for i := range 64 * 64 {
		numbered = append(numbered, byte(i%64/8+i/64/8*8))
	}
	pictures := []struct {
		name          string
		width, height int
		index         func(x, y int) int
	}{
		{"ROWS", 4, 100, func(_, y int) int { return y }},
		{"COLUMNS", 64, 4, func(x, _ int) int { return x }},
		{"TALL", 2, 300, func(_, y int) int { return y / 2 }},
		{"GRATE", 16, 20, func(x, y int) int { return y - 100*(x/8) }},
		{"SKY1", 4, 128, func(int, int) int { return skyIndex }},
	}
	lumps := []lump{{"PLAYPAL", palette}, {"PP_START", nil}}
	names, offsets, definitions := pack(int32(len(pictures))), pack(int32(len(pictures))), []byte{}
	for i, p := range pictures {
		lumps, names = append(lumps, lump{p.name, patchOf(p.width, p.height, p.index)}), pack(names, strings.ToLower(p.name))
		offsets = pack(offsets, int32(4+4*len(pictures)+len(definitions)))
		definitions = pack(definitions, p.name, int32(0), p.width, p.height, int32(0), 2, 0, 0, i, int32(0), 0, 0, 999, int32(0)) // One patch is bad.
	}
	flat := func(index byte) []byte { return bytes.Repeat([]byte{index}, 64*64) }
	return append(lumps, lump{"PP_END", nil}, lump{"PNAMES", names}, lump{"TEXTURE1", pack(offsets, definitions)},
		lump{"FF_START", nil}, lump{"FLAT", flat(flatIndex)}, lump{"ROWS", numbered},
		lump{"NUKAGE1", flat(1)}, lump{"NUKAGE2", flat(2)}, lump{"NUKAGE3", flat(3)}, lump{"F_END", nil},
		lump{"S_START", nil}, lump{"BAR1A0", patchOf(20, 30, func(x, _ int) int { return spriteIndex + x/10 })}, lump{"S_END", nil})
}

// A plan is two rooms, each 128 units square. The near one is south of y = 128, and the far one north of it.
type plan struct {
	near, far               room
	flags, xOffset, yOffset int    // of the line between them
	upper, lower, middle    string // on its near side
	solid                   bool   // It has no far side.
	things                  [][4]int
}

type room struct {
	floorZ, ceilingZ int
	floor, ceiling   string
	light            int
}

func newPlan() plan {
	return plan{
		near: room{0, 128, "FLAT", "FLAT", 255}, far: room{32, 80, "FLAT", "FLAT", 255},
		upper: "ROWS", lower: "ROWS", middle: "-", things: [][4]int{{9, 9, 0, 1}, {64, 64, 90, 1}},
	}
}

// level writes the plan in a format: "Doom", "Hexen" or "UDMF".
func (p plan) level(format string) []lump {
	vertices := [][2]int{{0, 0}, {0, 128}, {128, 128}, {128, 0}, {0, 256}, {128, 256}}
	lines := [][5]int{{1, 2, p.flags, 0, 1}, {0, 1, 1, 2, -1}, {2, 3, 1, 2, -1}, {3, 0, 1, 2, -1}, {1, 4, 1, 3, -1}, {4, 5, 1, 3, -1}, {5, 2, 1, 3, -1}}
	if p.solid {
		lines, lines[0][4] = lines[:4], -1
	}
	sides := [][]any{{p.xOffset, p.yOffset, p.upper, p.lower, p.middle, 0}, {0, 0, "-", "-", "-", 1}, {0, 0, "-", "-", "COLUMNS", 0}, {0, 0, "-", "-", "COLUMNS", 1}}
	data, text := map[string][]byte{}, "// a comment\nNamespace = \"zdoom\"; /* another */\n"
	add := func(lump, udmf string, fields ...any) {
		data[lump], text = pack(data[lump], pack(fields...)), text+udmf+"\n"
	}
	for _, v := range vertices {
		add("VERTEXES", fmt.Sprintf("vertex { x = %d.0; Y = 0x%x; }", v[0], v[1]), v[0], v[1])
	}
	for _, l := range lines {
		add("LINEDEFS", fmt.Sprintf(`linedef { v1=%d; v2=%d; blocking=%v; dontpegtop=%v; dontpegbottom=%v; sidefront=%d; sideback=%d; comment="a \" }"; }`,
			l[0], l[1], l[2]&1 != 0, l[2]&8 != 0, l[2]&16 != 0, l[3], l[4]), l[0], l[1], l[2], make([]byte, map[string]int{"Doom": 4, "Hexen": 6}[format]), l[3], l[4])
	}
	for _, s := range sides {
		add("SIDEDEFS", fmt.Sprintf("sidedef { offsetx=%d; offsety=%d; texturetop=%q; texturebottom=%q; texturemiddle=%q; sector=%d; }", s...), s...)
	}
	for _, r := range []room{p.near, p.far} {
		fields := []any{r.floorZ, r.ceilingZ, r.floor, r.ceiling, r.light}
		add("SECTORS", fmt.Sprintf("sector { heightfloor=%d; heightceiling=%d; texturefloor=%q; textureceiling=%q; lightlevel=%d; }", fields...), append(fields, 0, 0)...)
	}
	for _, t := range p.things {
		fields := []any{t[0], t[1], t[2], t[3], 7}
		if format == "Hexen" {
			fields = []any{0, t[0], t[1], 0, t[2], t[3], 0x107, make([]byte, 6)}
		}
		add("THINGS", fmt.Sprintf("thing { x=%d; y=%d; angle=%d; type=%d; skill4=true; single=true; }", t[0], t[1], t[2], t[3]), fields...)
	}
	if format == "UDMF" {
		return []lump{{"MAP01", nil}, {"TEXTMAP", []byte(text)}, {"ENDMAP", nil}}
	}
	lumps := []lump{{"MAP01", nil}}
	for _, name := range []string{"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"} {
		lumps = append(lumps, lump{name, data[name]})
	}
	if format == "Hexen" {
		lumps = append(lumps, lump{"BEHAVIOR", nil})
	}
	return lumps
}

func iwad(level []lump) []byte { return wadOf("IWAD", slices.Concat(level, graphics())...) }

// edited returns a UDMF level with a change to its text.
func (p plan) edited(old, with string) []lump {
	level := p.level("UDMF")
	level[1].data = bytes.Replace(level[1].data, []byte(old), []byte(with), 1)
	return level
}

func open(data []byte) (*mapload.Map, error) {
	return mapload.OpenFS(fstest.MapFS{"a.wad": {Data: data}}, "a.wad", mapload.Options{})
}

func load(t testing.TB, level []lump) *mapload.Map { return testkit.Must(open(iwad(level)))(t) }
