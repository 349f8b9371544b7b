//go:build corpus

package q3bsp_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"math"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

const openArena = "/usr/share/games/openarena/baseoa"

func levelNames(t testing.TB) []string {
	return testkit.Must(mapload.Open(openArena, mapload.Options{}))(t).Levels
}

func stem(name string) string { return strings.ToLower(strings.TrimSuffix(name, path.Ext(name))) }

func TestCorpusOpenArena(t *testing.T) {
	present, levels := map[string]bool{}, map[string]bool{}
	for _, file := range testkit.Must(filepath.Glob(openArena + "/*.pk3"))(t) {
		archive := testkit.Must(zip.OpenReader(file))(t)
		for _, member := range archive.File {
			if present[stem(member.Name)] = true; path.Ext(member.Name) == ".bsp" {
				levels[member.Name] = true
			}
		}
		testkit.Check(t, archive.Close())
	}
	if len(levelNames(t)) != len(levels) {
		t.Errorf("%d of %d levels are listed", len(levelNames(t)), len(levels))
	}
	r, frame := testkit.NewRig(t, gpu.Config{}), testkit.Frame(160, 90)
	for _, name := range levelNames(t) {
		m := testkit.Must(mapload.Open(openArena, mapload.Options{Level: name}))(t)
		for _, missing := range m.MissingTextures {
			if present[stem(missing)] {
				t.Errorf("%s misses %s, which is there", name, missing)
			}
		}
		level := testkit.Must(r.Upload(m.Level))(t)
		frame.Pose, frame.NoCull = m.Starts[0], true // Every one of its shaders is compiled.
		if picture := r.Shoot(level, frame); bytes.Equal(picture.Pix[4:], picture.Pix[:len(picture.Pix)-4]) {
			t.Errorf("%s is all one colour", name)
		}
		level.Release()
	}
}

func TestCorpusOpenArenaHoldsTheWalker(t *testing.T) {
	var game resource.Path
	defer game.Close()
	testkit.Check(t, game.Mount(resource.Disk{}, openArena))
	for _, name := range levelNames(t) {
		file := testkit.Must(resource.ReadFile(&game, "maps/"+name+".bsp"))(t)
		testkit.StumbleFromEveryStart(t, testkit.Must(mapload.Open(openArena, mapload.Options{Level: name}))(t), inBrush(file))
	}
}

// inBrush tests a point against the world's solid brushes, read without the loader.
func inBrush(file []byte) func(mgl64.Vec3) bool {
	word := func(lump, index int) uint32 {
		return binary.LittleEndian.Uint32(file[int(binary.LittleEndian.Uint32(file[8+8*lump:]))+4*index:])
	}
	const shaders, planes, models, brushes, sides = 1, 2, 7, 8, 9
	return func(point mgl64.Vec3) bool {
		for brush := range int(word(models, 9)) {
			inside := word(shaders, 18*int(word(brushes, 3*brush+2))+17)&(solid|playerClip) != 0
			for side := 0; inside && side < int(word(brushes, 3*brush+1)); side++ {
				plane, height := int(word(sides, 2*(int(word(brushes, 3*brush))+side))), 0.0
				for axis, weight := range point.Vec4(-1) {
					height += weight * float64(math.Float32frombits(word(planes, 4*plane+axis)))
				}
				inside = height < 0
			}
			if inside {
				return true
			}
		}
		return false
	}
}

// BenchmarkOpenArena loads each level once, from the game's folder.
func BenchmarkOpenArena(b *testing.B) {
	names := levelNames(b)
	for b.Loop() {
		var times []time.Duration
		for _, name := range names {
			took := testkit.Must(mapload.Open(openArena, mapload.Options{Level: name}))(b).LoadTime()
			times = append(times, took)
			b.Log(name, took.Round(time.Millisecond))
		}
		spread := profile.SpreadOf(times)
		b.ReportMetric(spread.P50, "median-ms")
		b.ReportMetric(spread.Max, "slowest-ms")
	}
}
