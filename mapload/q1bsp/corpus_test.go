//go:build corpus

package q1bsp_test

import (
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
)

func TestCorpusCompiledLevels(t *testing.T) {
	dialects := map[any]bool{}
	testkit.Check(t, filepath.WalkDir(testkit.Corpus(t, "quakebsp"), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".bsp" {
			m := testkit.Must(mapload.Open(path, mapload.Options{}))(t)
			// Two of the files are without their textures.
			if bare := m.LevelName == "example-halflife" || m.LevelName == "lq_e0m1-quake2"; (len(m.Warnings) > 0) != bare || m.Lightmap == nil {
				t.Errorf("%s has warnings %v", path, m.Warnings)
			}
			testkit.StumbleFromEveryStart(t, m, nil)
			dialects[testkit.Detail(m, "dialect")] = true
		}
		return err
	}))
	if len(dialects) != 5 {
		t.Errorf("the formats were %v", dialects)
	}
}
