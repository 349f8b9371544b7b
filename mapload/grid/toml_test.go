package grid_test

import (
	"image/color"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene"
)

const sample = `version = 1
grid = '''
#####
#@sa#
#####
'''
[legend]
s = { type = "stairs" }
a = { floor = 1, light = { range = 3 } }
`

// The file stands for what users have stored: never edit it.
func TestVersion1OpensWhole(t *testing.T) {
	m := testkit.Must(mapload.OpenFS(os.DirFS("testdata"), "version1.toml", mapload.Options{}))(t)
	if got := digest(m); got != "Mapwalk 9x4 22+1 1.5,1.5,0.7,135,0" || len(m.Warnings) > 0 || m.LevelName != "Every key" {
		t.Errorf("got %s, %q, %v", got, m.LevelName, m.Warnings)
	}
	want := scene.Lamp{Position: mgl32.Vec3{10.5, 4.5, 3.5}, Color: mgl32.Vec3{3.2, 0, 0}, Range: 7}
	if !slices.Equal(m.Lighting.Lamps, []scene.Lamp{want}) || m.Lighting.ToSun.Sub(mgl32.Vec3{0.8660254, 0, 0.5}).Len() > 1e-6 {
		t.Errorf("the lighting is %+v", m.Lighting)
	}
	if m.Sky == nil || m.Fog.Color != (mgl32.Vec3{0, 0, 1}) || m.Bounds.Max != (mgl32.Vec3{27, 12, 6.5}) {
		t.Errorf("fog %v, bounds %v", m.Fog, m.Bounds)
	}
}

func TestTOMLErrorsSayWhereAndWhy(t *testing.T) {
	for change, want := range map[[2]string]string{
		{"version = 1", "version = 2\ncell_size = 'big'"}: "map:1: this is version 2 of the format",
		{"version = 1", "version = '1'"}:                  "map:1:11: expected a whole number",
		{"floor = 1", "floor = 'high'"}:                   "map:9:15: expected a number",
		{"floor = 1", "floor = nan"}:                      "map:9: floor is NaN, and must be from -1000 to 1000",
		{"range = 3", "range = 0"}:                        "map:9: range is 0",
		{"range = 3", "color = 'red'"}:                    `map:9:36: "red" is not a colour`,
		{`"stairs"`, `"lift"`}:                            `map:8: unknown type "lift"`,
		{`"stairs"`, `99`}:                                "map:8:14: expected a type in quotes",
		{`type = "stairs"`, `facing = "up"`}:              `map:8:16: "up" is not a direction`,
		{`type = "stairs"`, `facing = inf`}:               "map:8: facing is +Inf",
		{`type = "stairs"`, `like = "z"`}:                 `map:8: "s" is like "z", which is not in the legend`,
		{`type = "stairs"`, `like = "s"`}:                 `map:8: "s" is like itself`,
		{"[legend]", "[legend"}:                           "map:7:8: ",
		{"#####\n#@sa#\n#####\n", ""}:                     "map:2: there is no grid",
	} {
		if _, err := read(strings.Replace(sample, change[0], change[1], 1), mapload.Options{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("with %q: got %v, want %s", change[1], err, want)
		}
	}
}

func TestAnUnfinishedMapOpensWithAWarning(t *testing.T) {
	for change, want := range map[[2]string]string{
		{"version = 1", ""}:                        "map:1: there is no version",
		{"floor = 1", "floor = 1, celing = 4"}:     "map:9:18: unknown key",
		{"#@sa#", "#@saQ"}:                         `map:4:5: unknown cell "Q"`,
		{"floor = 1", "floor = 0"}:                 `map:4:3: "s" at column 2, row 1 leads to no higher floor`,
		{`type = "stairs"`, "ceiling = -1"}:        `map:8: the ceiling of "s" is not above its floor`,
		{`type = "stairs"`, "floor_texture = 'x'"}: "map:8: stand-ins are drawn for textures that were not found: x",
	} {
		m := testkit.Load(t, strings.Replace(sample, change[0], change[1], 1))
		if len(m.Warnings) != 1 || !strings.HasPrefix(m.Warnings[0].Error(), want) {
			t.Errorf("with %q: got %v, want %s", change[1], m.Warnings, want)
		}
	}
}

func TestTexturesAreFoundAsPeopleNameThem(t *testing.T) {
	xpm := func(value string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("/* XPM */\nchar *x[] = {\n/* \"sizes\" */\n\"1 1 1 2\",\n\"a  c " + value + "\",\n\"a \"};")}
	}
	files := fstest.MapFS{
		"game/maps/a.cub": {Data: []byte("NO ./art/n.xpm\nEA ..\\ART\\E.XPM\nSO art/broken.xpm\nWE art\n111\n1N1\n111\n")},
		"game/art/n.xpm":  xpm("#FFFF80800000"), "game/art/e.xpm": xpm("dark green"),
		"game/art/broken.xpm": {Data: []byte("/* XPM */ \"9 9 1 1\"")},
	}
	m := testkit.Must(mapload.OpenFS(files, "game/maps/a.cub", mapload.Options{}))(t)
	if !slices.Equal(m.MissingTextures, []string{"art/broken.xpm", "art"}) || len(m.Warnings) != 2 {
		t.Errorf("missing %q, with warnings %v", m.MissingTextures, m.Warnings)
	}
	seen := map[scene.Normal]color.NRGBA{}
	for _, surface := range m.Surfaces {
		seen[m.Vertices[surface.FirstVertex].Normal] = m.Materials[surface.Material].Texture.NRGBAAt(0, 0)
	}
	north, east := seen[scene.Normal{0, 127, 0}], seen[scene.Normal{-127, 0, 0}]
	if north != (color.NRGBA{255, 128, 0, 255}) || east != (color.NRGBA{0, 100, 0, 255}) {
		t.Errorf("the north wall is %v and the east wall %v", north, east)
	}
}
