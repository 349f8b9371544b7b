//go:build corpus

package window

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
)

func BenchmarkSaveRealMaps(b *testing.B) {
	folder := b.TempDir()
	testkit.Check(b, os.CopyFS(folder, os.DirFS(testkit.Corpus(b, "quakemap/librequake"))))
	benchmarkSave(b, "lqdm2", filepath.Join(folder, "lq1/maps/src/dm/lqdm2.map"), mapload.Options{})
	wad := testkit.WriteFile(b, "freedoom2.wad", testkit.Must(os.ReadFile("/usr/share/games/doom/freedoom2.wad"))(b))
	benchmarkSave(b, "MAP12", wad, mapload.Options{Level: "MAP12"})
}
