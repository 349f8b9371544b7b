package grid_test

import (
	"bytes"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
)

// digest is what a reading must get right: dialect, size, walls, doors and start.
func digest(m *mapload.Map) string {
	detail := func(name string) any { return testkit.Detail(m, name) }
	return fmt.Sprintf("%v %vx%v %v+%v %v", detail("dialect"), detail("columns"), detail("rows"), detail("walls"), detail("doors"), m.Units.PoseToFile(m.Starts[0]))
}

func read(text string, options mapload.Options) (*mapload.Map, error) {
	return testkit.Files{"map": text}.Open("map", options)
}

var dialects = map[string]struct{ text, want string }{
	"plain":            {"######\n#@...#\n#.#+##\n######\n", "plain 6x4 18+1 1.5,1.5,0.8,90,0"},
	"spaces":           {"#####\n#  P#\n# ###\n#####\n", "plain 5x4 16+0 3.5,1.5,0.8,270,0"},
	"ragged":           {"  ####\n###  #\n#S   #\n#####\n", "plain 6x4 15+0 1.5,2.5,0.8,90,0"},
	"blocks":           {"█████\n█S··█\n█████\n", "plain 5x3 12+0 1.5,1.5,0.8,90,0"},
	"letters":          {"WWWWW\nW P W\nW WWW\nWWWWW\n", "plain 5x4 16+0 2.5,1.5,0.8,90,0"},
	"digits":           {"11111\n10001\n10101\n11101\n", "plain 5x4 14+0 3.5,3.5,0.8,0,0"},
	"two starts":       {"#####\n#S.@#\n#####\n", "plain 5x3 12+0 3.5,1.5,0.8,270,0"},
	"no start":         {"      #####\n      #...#\n      #...#\n      #...#\n###########\n", "plain 11x5 22+0 8.5,2.5,0.8,0,0"},
	"no walls":         {"...\n.@.\n...\n", "plain 3x3 0+0 1.5,1.5,0.8,0,0"},
	"roguelike gold":   {"#######\n#@.$..#\n#.....#\n#######\n", "plain 7x4 18+0 1.5,1.5,0.8,90,0"},
	"Sokoban":          {"#####\n#+$ #\n# * #\n#####\n", "Sokoban 5x4 14+0 1.5,1.5,0.8,90,0"},
	"line art":         {"+--+--+\n|S    |\n+  +  +\n|  |  |\n+--+--+\n", "line art 7x5 22+0 1.5,1.5,0.8,90,0"},
	"Rogue":            {"-----   ----\n|.@.+###+..|\n-----   ----\n", "Rogue 12x3 20+2 2.5,1.5,0.8,90,0"},
	"Rogue, + corners": {"+---+\n|.@.+##\n+---+\n", "Rogue 7x3 11+1 2.5,1.5,0.8,90,0"},
	"Moving AI":        {"type octile\nheight 3\nwidth 4\nmap\n@@T@\nO...\n@@@@\n", "Moving AI 4x3 9+0 3.5,1.5,0.8,270,0"},
	"cub3d":            {"F 1,2,3\nC 4, 5, 6\n\n  1111\n111W01\n10D001\n111111\n", "cub3d 6x4 16+1 3.5,1.5,0.8,270,0"},
	"NetHack":          {"MAZE:\"a\",' '\nMAP\n-----\n|...S##\n-----\nENDMAP\n# note\nSTAIR:(1,1),up\n", "NetHack 7x3 11+1 1.5,1.5,0.8,90,0"},
	"commas":           {"#,#,#,#\n#,@,,#\n#,#,#,#\n", "separated 4x3 10+0 1.5,1.5,0.8,90,0"},
	"semicolons":       {"1;1;1;1\n1;0;P;1\n1;1;1;1\n", "separated 4x3 10+0 2.5,1.5,0.8,270,0"},
	"tabs":             {"1\t1\t1\t1\n1\t\tS\t1\n1\t1\t1\t1\n", "separated 4x3 10+0 2.5,1.5,0.8,270,0"},
	"aligned numbers":  {"12 12 12 12\n12  0  @  3\n12 12 12  3\n", "separated 4x3 10+0 2.5,1.5,0.8,270,0"},
	"joined by spaces": {"# # # # #\n# S     #\n# # # # #\n", "separated 5x3 12+0 1.5,1.5,0.8,90,0"},
	"source code":      {"[\n  [1, 1, 1, 1],\n  [1, 0, 0, 0],\n  [1, 1, 1, 1]\n]\n", "separated 4x3 9+0 3.5,1.5,0.8,270,0"},
	"words":            {"wall,wall,wall,wall\nwall,start,floor,door\nwall,wall,wall,wall\n", "separated 4x3 9+1 1.5,1.5,0.8,90,0"},
	"S as a wall": {
		"H,H,H,H,H,H,H\nH,S,S,S,S,S,H\nH,S,S,S,S,S,H\nH,-1,1,-1,-1,2,H\nH,H,H,H,H,H,H\n", "separated 7x5 30+0 2.5,3.5,0.8,90,0",
	},
}

func TestDialectsAsPeopleSaveThem(t *testing.T) {
	replace := func(old, with string) func(string) string {
		return func(s string) string { return strings.ReplaceAll(s, old, with) }
	}
	around := func(before, after string) func(string) string {
		return func(s string) string { return before + s + after }
	}
	savings := map[string]func(string) string{
		"clean": around("", ""), "CRLF": replace("\n", "\r\n"), "CR": replace("\n", "\r"), "BOM": around("\ufeff", ""),
		"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"trailing spaces": replace("\n", "  \n"), "blank lines around": around("\n\n", "\n \n"), "DOS end": around("", "\x1a"),
		"title": around("My first dungeon\n", ""), "underlined title": around("Level 1\n=======\n\n", ""),
		"comments": around("// made on Tuesday\n# still a draft\n", "; the end\n"), "fenced": around("```text\n", "```\n"),
		"UTF-16": func(s string) string {
			return testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s))(t)
		},
	}
	for name, test := range dialects {
		for saving, save := range savings {
			m, err := read(save(test.text), mapload.Options{})
			if err != nil {
				t.Errorf("%s, %s: %v", name, saving, err)
			} else if got := digest(m); got != test.want || len(m.Levels) != 1 {
				t.Errorf("%s, %s: got %s in levels %q, want %s", name, saving, got, m.Levels, test.want)
			}
		}
	}
}

func TestGapsInsideALevelDoNotSplitIt(t *testing.T) {
	for _, name := range []string{"plain", "spaces", "digits", "line art", "Moving AI", "cub3d", "commas"} {
		test := dialects[name]
		lines := strings.SplitAfter(test.text, "\n")
		last := len(lines) - 2
		for _, text := range []string{
			strings.Join(lines, "\n"),
			strings.Join(slices.Insert(slices.Clone(lines), last, "\n"), ""),
			strings.Join(slices.Insert(slices.Clone(lines), last-1, "// here\n"), ""),
		} {
			if got := digest(testkit.Load(t, text)); got != test.want {
				t.Errorf("got %s, want %s, from\n%s", got, test.want, text)
			}
		}
	}
}

func TestSeveralLevels(t *testing.T) {
	const small, large = "###\n#@#\n###\n", "####\n#.@#\n####\n"
	for text, names := range map[string][]string{
		small + "\n" + large:                              {"1", "2"},
		"; 0\n" + small + "; 1\n" + large:                 {"0", "1"},
		"A set\n\nCellar\n" + small + "\nAttic\n" + large: {"Cellar", "Attic"},
		small + "Author: me\n\n" + large + "Author: me\n": {"1", "2"},
		small + "-----\n" + large:                         {"1", "2"},
	} {
		m := testkit.Must(read(text, mapload.Options{Level: strings.ToUpper(names[1])}))(t)
		if !slices.Equal(m.Levels, names) || m.LevelName != names[1] || digest(m) != "plain 4x3 10+0 2.5,1.5,0.8,270,0" {
			t.Errorf("got %s, level %q of %q, from\n%s", digest(m), m.LevelName, m.Levels, text)
		}
	}
}

func TestUnknownCellsAreMarkersWithOneWarning(t *testing.T) {
	m := testkit.Load(t, "Title\n█████████\n█@é.orc.█\n█..\x1b..é.█\n█████████\n")
	const want = `map:3:3: unknown cells "é", "o", "r", "c", "\x1b" are drawn as floor`
	if len(m.Warnings) != 1 || !strings.HasPrefix(m.Warnings[0].Error(), want) || digest(m) != "plain 9x4 22+0 1.5,1.5,0.8,90,0" {
		t.Errorf("got %s with warnings %v", digest(m), m.Warnings)
	}
	faces := 0
	for _, surface := range m.Surfaces {
		if m.Materials[surface.Material].Thing {
			faces++
		}
	}
	if faces != 6*5 {
		t.Errorf("six markers have %d faces", faces)
	}
}

func TestOptionsCorrectAGuess(t *testing.T) {
	legend := testkit.WriteFile(t, "legend.toml", []byte("version = 1\n[legend]\no = {type = 'wall'}\nx = {start = true, facing = 'west'}\n'@' = {start = false}\n"))
	const text = "######\n#@ox.#\n######\n"
	for options, want := range map[*mapload.Options]string{
		{Walls: "#o"}:    "plain 6x3 15+0 1.5,1.5,0.8,0,0",
		{Walls: "o,x"}:   "plain 6x3 2+0 1.5,1.5,0.8,0,0",
		{Invert: true}:   "plain 6x3 1+0 1.5,1.5,0.8,90,0",
		{Legend: legend}: "plain 6x3 15+0 3.5,1.5,0.8,270,0",
	} {
		if got := digest(testkit.Must(read(text, *options))(t)); got != want {
			t.Errorf("%+v: got %s, want %s", options, got, want)
		}
	}
}

func TestErrorsSayWhereAndWhy(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "map: there is no grid here",
		"Only some words.\nAnd some more.\n": "map: there is no grid here",
		"###\n###\n":                         "map: every cell is a wall",
		"\x00\x01\x02":                       "map: not a map in a format",
		"height 1\nwidth 1\nmap\n":           "map: the grid has no cells",
		"\n" + strings.Repeat(".", 8001):     "map:2: the grid is past the limit of 8000 cells a side",
		strings.Repeat(".", 8000) + strings.Repeat("\n.", 7000): "map:1: the grid is past the limit",
	} {
		if _, err := read(text, mapload.Options{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", text, err, want)
		}
	}
	_, err := read("One\n#@#\n\nTwo\n#@#\n", mapload.Options{Level: "3"})
	if err == nil || err.Error() != `map: there is no level "3"; the levels are One, Two` {
		t.Errorf("got %v", err)
	}
}

// FuzzLoad holds that any bytes give a level or an error, and never a panic.
func FuzzLoad(f *testing.F) {
	for _, test := range dialects {
		f.Add([]byte(test.text))
	}
	f.Add([]byte(sample))
	f.Add(testkit.PNG(f, 3, slices.Repeat([]color.RGBA{testkit.Black, testkit.White, testkit.Black}, 3)...))
	f.Fuzz(func(t *testing.T, data []byte) {
		testkit.Survive(mapload.Read(bytes.NewReader(data), "map", mapload.Options{Hurried: true, Thorough: true}))(t)
	})
}
