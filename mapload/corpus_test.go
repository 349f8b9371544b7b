//go:build corpus

package mapload_test

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
)

// A gridSample says how to count a real map's walls without the loader.
type gridSample struct {
	after, before string // the rows lie between these
	walls         string // characters; for a picture, "black" or "white"
	start         string
}

var gridSamples = map[string]gridSample{
	"boxoban/003.txt":                     {"; 0", "; 1", "#", "8.5,4.5,0.8,0,0"},
	"cub3d/Iron_dungeon.cub":              {"iron_floor.xpm", "", "1", "19.5,5.5,0.8,180,0"},
	"cub3d/doors.cub":                     {"lab4.xpm", "", "1", "11.5,5.5,0.8,0,0"},
	"cub3d/dungeon.cub":                   {"floor2.xpm", "", "1", "2.5,17.5,0.8,0,0"},
	"cub3d/square.cub":                    {"east.xpm", "", "1", "2.5,2.5,0.8,180,0"},
	"mazesolving/braid200.png":            {"", "", "black", "97.5,0.5,0.8,180,0"},
	"mazesolving/normal.png":              {"", "", "black", "3.5,0.5,0.8,180,0"},
	"mazesolving/tiny.png":                {"", "", "black", "3.5,0.5,0.8,180,0"},
	"minihack/memento_hard.des":           {"\nMAP\n", "ENDMAP", "-|", "1.5,4.5,0.8,90,0"},
	"minihack/quest.des":                  {"\nMAP\n", "ENDMAP", "-|", "3.5,3.5,0.8,90,0"},
	"minihack/quest_hard.des":             {"\nMAP\n", "ENDMAP", "-|", "18.5,6.5,0.8,90,0"},
	"movingai/Berlin_1_256.map":           {"\nmap", "", "@T", "129.5,131.5,0.8,180,0"},
	"movingai/maze-32-32-2.map":           {"\nmap", "", "@T", "16.5,16.5,0.8,0,0"},
	"movingai/room-64-64-8.map":           {"\nmap", "", "@T", "30.5,30.5,0.8,0,0"},
	"movingai/warehouse-20-40-10-2-2.map": {"\nmap", "", "@T", "169.5,81.5,0.8,90,0"},
	"raylib/cubicmap.png":                 {"", "", "white", "16.5,7.5,0.8,0,0"},
	"sweigart/maze11x11s1.txt":            {"", "", "#", "1.5,1.5,0.8,180,0"},
	"sweigart/maze51x17s42.txt":           {"", "", "#", "1.5,1.5,0.8,180,0"},
	"tankgame/map1.csv":                   {"", "", "HS", "2.5,2.5,0.8,180,0"},
}

func (s gridSample) countWalls(t *testing.T, path string) (count int) {
	text := string(testkit.Must(os.ReadFile(path))(t))
	if picture, _, err := image.Decode(strings.NewReader(text)); err == nil {
		size := picture.Bounds().Size()
		for i := range size.X * size.Y {
			if red, _, _, _ := picture.At(i%size.X, i/size.X).RGBA(); (red > 0) == (s.walls == "white") {
				count++
			}
		}
		return count
	}
	_, text, _ = strings.Cut(text, s.after)
	if s.before != "" {
		text, _, _ = strings.Cut(text, s.before)
	}
	for _, wall := range s.walls {
		count += strings.Count(text, string(wall))
	}
	return count
}

func TestCorpusGrids(t *testing.T) {
	root := testkit.Corpus(t, "grid")
	for name, sample := range gridSamples {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(root, name)
			m := testkit.Must(mapload.Open(path, mapload.Options{}))(t)
			walls, start := testkit.Detail(m, "walls"), m.Units.PoseToFile(m.Starts[0]).String()
			if want := sample.countWalls(t, path); walls != want || start != sample.start {
				t.Errorf("%v walls and start %s; want %d and %s", walls, start, want, sample.start)
			}
		})
	}
	if _, err := mapload.Open(filepath.Join(root, "raylib/cubicmap_atlas.png"), mapload.Options{}); err == nil {
		t.Error("a texture opened as a maze")
	}
}

func TestCorpusEverySokobanLevel(t *testing.T) {
	path := filepath.Join(testkit.Corpus(t, "grid"), "boxoban/003.txt")
	for _, level := range strings.Split(string(testkit.Must(os.ReadFile(path))(t)), "; ")[1:] {
		name, rows, _ := strings.Cut(level, "\n")
		m := testkit.Must(mapload.Open(path, mapload.Options{Level: name}))(t)
		player, start := strings.IndexAny(rows, "@+"), m.Units.PoseToFile(m.Starts[0])
		if testkit.Detail(m, "walls") != strings.Count(rows, "#") || int(start[0]) != player%11 || int(start[1]) != player/11 || len(m.Warnings) > 0 {
			t.Errorf("level %s: %v walls, start %v, warnings %v", name, testkit.Detail(m, "walls"), start, m.Warnings)
		}
	}
}
