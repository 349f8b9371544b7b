package doom_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/walk"
)

// floorAreas returns the area of each sector's floor, in square units.
func floorAreas(m *mapload.Map) map[int]float64 {
	lines, _ := testkit.Detail(m, "linedefs").(int)
	areas := map[int]float64{}
	for triangle := range uint32(m.TriangleCount()) {
		a, b, c := m.Triangle(triangle)
		if up := scene.AreaVector([]scene.Vertex{*a, *b, *c}).Z(); up > 0 {
			areas[int(m.SurfaceOf(triangle).Source)-lines] += float64(up) / 2 * 32 * 32
		}
	}
	return areas
}

func TestTheStart(t *testing.T) {
	for want, things := range map[string][][4]int{
		"64,64,41,0,0":     {{5, 5, 0, 11}, {9, 9, 0, 1}, {64, 64, 90, 1}},
		"64,200,73,270,0":  {{64, 200, 180, 11}, {5, 5, 0, 2}},
		"128,256,73,135,0": {{128, 256, -45, 1}},
	} {
		p := newPlan()
		p.things = things
		if m := load(t, p.level("Doom")); m.Units.PoseToFile(m.Starts[0]).String() != want {
			t.Errorf("got %v, want %s", m.Units.PoseToFile(m.Starts[0]), want)
		}
	}
	p := newPlan()
	p.things = nil
	m := load(t, p.level("Doom"))
	if at := m.Units.PoseToFile(m.Starts[0]); at[0] < 16 || at[0] > 112 || at[1] < 16 || at[1] > 112 || at[2] != 41 {
		t.Errorf("with no start, it is %v", at)
	}
}

func TestTheWalkerHasTheGamesSize(t *testing.T) {
	for _, test := range []struct {
		floorZ, ceilingZ, flags int
		sky                     bool
		endY                    float64
	}{{24, 80, 0, false, 240}, {25, 128, 0, false, 112}, {0, 55, 0, false, 112}, {0, 128, 1, false, 112}, {0, 55, 0, true, 112}} {
		p := newPlan()
		if p.far.floorZ, p.far.ceilingZ, p.flags = test.floorZ, test.ceilingZ, test.flags; test.sky {
			p.near.ceiling, p.far.ceiling = "F_SKY1", "F_SKY1"
		}
		m := load(t, p.level("Doom"))
		w := walk.New(m.Level, m.Starts[0])
		for range 3 {
			w.Advance(walk.Input{Forward: 1}, time.Second)
		}
		if at := m.Units.PoseToFile(w.Pose()); math.Abs(at[1]-test.endY) > 0.5 {
			t.Errorf("%+v: the walk ends at %v", test, at)
		}
	}
}

func TestUnfinishedLevelsKeepTheirFloors(t *testing.T) {
	const island = "vertex{x=32;y=32;} vertex{x=32;y=64;} vertex{x=64;y=64;} linedef{v1=6;v2=7;sidefront=1;sideback=1;} " +
		"linedef{v1=7;v2=8;sidefront=1;sideback=1;} linedef{v1=8;v2=6;sidefront=1;sideback=1;} sector {"
	for change, warning := range map[[2]string]string{
		{"linedef { v1=3;", "other { v1=3;"}:    "a.wad: MAP01 sector 0: it is not closed",
		{"linedef { v1=3;", "linedef { v1=99;"}: "a.wad: MAP01 linedef 3: it names a vertex",
		{"sidefront=3;", "sidefront=70000;"}:    "a.wad: MAP01 linedef 4: it names a vertex",
		{"sector {", island}:                    "", // self-referencing
	} {
		m := load(t, newPlan().edited(change[0], change[1]))
		if areas := floorAreas(m); areas[0] != 128*128 || areas[1] != 128*128 || !strings.HasPrefix(fmt.Sprint(m.Warnings), "["+warning) {
			t.Errorf("with %.30s: areas %v, warnings %v", change[1], areas, m.Warnings)
		}
	}
}

func TestErrorsSayWhereAndWhy(t *testing.T) {
	whole := iwad(newPlan().level("Doom"))
	for want, data := range map[string][]byte{
		"a.wad: the WAD's directory is broken":                     whole[:len(whole)-1],
		"a.wad: not a Doom WAD":                                    []byte("WAD2 and so on"),
		"a.wad: this WAD holds no levels":                          iwad(nil),
		"a.wad: MAP01: no line has a sector":                       iwad([]lump{{"MAP01", nil}, {"LINEDEFS", nil}}),
		`a.wad: MAP01 TEXTMAP line 3: "nan" is not a number`:       iwad(newPlan().edited("0.0", "nan")),
		`a.wad: MAP01 TEXTMAP line 3: expected "x" to be followed`: iwad(newPlan().edited("0.0;", "0.0")),
	} {
		if _, err := open(data); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAPWADFindsItsTextures(t *testing.T) {
	level := newPlan().level("Doom")
	episode := slices.Concat([]lump{{"E1M1", nil}}, level[1:])
	t.Chdir(testkit.WriteTree(t, map[string][]byte{
		"alone/my.wad": wadOf("PWAD", level...), "beside/my.wad": wadOf("PWAD", level...),
		"beside/a-episodes.wad": iwad(episode), "beside/b-bare.wad": wadOf("IWAD", level...), "beside/C-Right.WAD": iwad(level),
		"games/game.wad": iwad(level),
		"alone/my.pk3":   testkit.Zip(t, map[string][]byte{`Maps\map01.wad`: wadOf("PWAD", level...), "art.wad": wadOf("PWAD", graphics()...), "readme.txt": nil}),
	}))
	for _, test := range []struct{ file, with, variable, from string }{
		{"beside/my.wad", "", "", "beside/C-Right.WAD"},
		{"beside/my.wad", "games", "", "games/game.wad"},
		{"alone/my.wad", "games/game.wad", "", ""},
		{"alone/my.wad", "", "DOOMWADDIR", "games/game.wad"},
		{"alone/my.wad", "", "DOOMWADPATH", "games/game.wad"},
		{"alone/my.pk3", "", "", ""},
	} {
		t.Run("", func(t *testing.T) {
			if test.variable != "" {
				t.Setenv(test.variable, "games")
			}
			m := testkit.Must(mapload.Open(test.file, mapload.Options{With: strings.Fields(test.with)}))(t)
			if len(m.Warnings) > 0 || !strings.Contains(fmt.Sprint(m.Notes), test.from) || !slices.Equal(m.Levels, []string{"MAP01"}) {
				t.Errorf("%+v: levels %v, notes %v, warnings %v", test, m.Levels, m.Notes, m.Warnings)
			}
		})
	}
	m := testkit.Must(mapload.Open("alone/my.wad", mapload.Options{}))(t)
	if len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0].Error(), "--with") || !slices.Equal(m.MissingTextures, []string{"COLUMNS", "FLAT", "ROWS"}) {
		t.Errorf("alone, it misses %v, with warnings %v", m.MissingTextures, m.Warnings)
	}
}

// FuzzLoad holds that any bytes give a level that can be walked, or an error.
func FuzzLoad(f *testing.F) {
	for _, format := range []string{"Doom", "Hexen", "UDMF"} {
		f.Add(wadOf("IWAD", newPlan().level(format)...))
	}
	f.Add(iwad(newPlan().level("Doom")))
	f.Add(wadOf("IWAD", newPlan().edited("v1=1;", "special=62; arg0=0; v1=1;")...))
	f.Add(hall(4))
	grated := newPlan()
	grated.middle, grated.flags = "GRATE", 16
	f.Add(iwad(grated.edited("offsetx=", "scaley_mid=1e-38; offsetx=")))
	f.Fuzz(func(t *testing.T, data []byte) {
		testkit.Survive(open(data))(t)
	})
}

// hall is one sector around many square platforms, which are holes in its floor.
func hall(platforms int) []byte {
	data := map[string][]byte{"THINGS": pack(10, 10, 45, 1, 7), "SIDEDEFS": pack(0, 0, "-", "ROWS", "-", 0)}
	add := func(lump string, fields ...any) { data[lump] = append(data[lump], pack(fields...)...) }
	square := func(sector, x, y, side, back int, middle string) {
		add("SECTORS", sector%3*8, 128, "FLAT", "FLAT", 160, 0, 0)
		add("SIDEDEFS", 0, 0, "-", "ROWS", middle, sector)
		add("VERTEXES", x, y, x, y+side, x+side, y+side, x+side, y)
		for i := range 4 {
			add("LINEDEFS", 4*sector+i, 4*sector+(i+1)%4, 0, 0, 0, sector+1, back)
		}
	}
	across := int(math.Sqrt(float64(platforms)))
	square(0, 0, 0, 128*across+256, -1, "COLUMNS")
	for i := range across * across {
		square(i+1, 64+i%across*128+i%5, 64+i/across*128+i%7, 48, 0, "-")
	}
	level := []lump{{"MAP01", nil}}
	for _, name := range []string{"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"} {
		level = append(level, lump{name, data[name]})
	}
	return iwad(level)
}

func BenchmarkEveryWay(b *testing.B) {
	testkit.TimeEveryWay(b, "a.wad", func(times int) testkit.Files { return testkit.Files{"a.wad": string(hall(900 * times))} })
}
