package mapload_test

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
)

func TestAFoldersMapsAreItsLevels(t *testing.T) {
	files := fstest.MapFS{
		"set/a.txt": {Data: []byte("#@#")}, "set/b.CSV": {Data: []byte("#,@\n#,#")}, "set/b.txt": {Data: []byte("@####")},
		"set/notes.md": {}, "set/.a.txt": {},
	}
	for level, walls := range map[string]int{"": 2, "B": 3, "b.txt": 4, "a.txt": 2, "3": 4} {
		m := testkit.Must(mapload.OpenFS(files, "set", mapload.Options{Level: level}))(t)
		if testkit.Detail(m, "walls") != walls || !slices.Equal(m.Levels, []string{"a", "b", "b.txt"}) {
			t.Errorf("level %q of %q has %v walls, want %d", level, m.Levels, testkit.Detail(m, "walls"), walls)
		}
	}
}

func TestContentOutranksTheExtension(t *testing.T) {
	files := fstest.MapFS{"a.png": {Data: []byte("version = 1\ngrid = '@.'")}}
	if m := testkit.Must(mapload.OpenFS(files, "a.png", mapload.Options{}))(t); m.Format != "Mapwalk TOML" {
		t.Errorf("it was read as %s", m.Format)
	}
}

func TestAMissingFileIsNamedOnceAndSafely(t *testing.T) {
	_, err := mapload.Open("no\x1b[2J.txt", mapload.Options{})
	if !errors.Is(err, fs.ErrNotExist) || err.Error() != `no\x1b[2J.txt: no such file or directory` {
		t.Errorf("got %q", err)
	}
}

func TestTheDemoIsFinished(t *testing.T) {
	m := testkit.Must(mapload.Demo(mapload.Options{}))(t)
	if len(m.Warnings) > 0 || len(m.Guesses) > 0 || m.Sky == nil || len(m.Lighting.Lamps) == 0 {
		t.Errorf("warnings %v, guesses %v", m.Warnings, m.Guesses)
	}
}

func FuzzArchive(f *testing.F) {
	f.Add(testkit.Zip(f, map[string][]byte{"maps/a.txt": []byte("#@#"), "b.wad": testkit.Pack("PWAD", 0, 12)}))
	f.Add(testkit.Pack("PACK", 15, 64, "#@#", testkit.Padded("maps/a.txt", 56), 12, 3))
	f.Fuzz(func(t *testing.T, data []byte) {
		testkit.Survive(mapload.Read(bytes.NewReader(data), "a.pak", mapload.Options{Hurried: true}))(t)
	})
}
