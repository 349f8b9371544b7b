//go:build corpus

package doom_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene/spatial"
	"github.com/mapwalk/mapwalk/scene/walk"
)

var freedoom = []string{"/usr/share/games/doom/freedoom1.wad", "/usr/share/games/doom/freedoom2.wad"}

// rawLevel reads a binary level's lumps as 16-bit words, without the loader.
func rawLevel(wad []byte, name string) map[string][]int16 {
	number := func(at int) int { return int(binary.LittleEndian.Uint32(wad[at:])) }
	nameAt := func(at int) string { return strings.TrimRight(string(wad[at+8:at+16]), "\x00") }
	at, lumps := number(8), map[string][]int16{}
	for nameAt(at) != name {
		at += 16
	}
	for range 10 {
		at += 16
		for word := range slices.Chunk(wad[number(at):][:number(at+4)&^1], 2) {
			lumps[nameAt(at)] = append(lumps[nameAt(at)], int16(binary.LittleEndian.Uint16(word)))
		}
	}
	return lumps
}

// outlineAreas returns the shoelace area of each sector whose sides close.
func outlineAreas(level map[string][]int16) map[int]float64 {
	areas, loose := map[int]float64{}, map[[3]int]int{}
	for line := range slices.Chunk(level["LINEDEFS"], 7) {
		for which, side := range line[5:] {
			if side != -1 {
				sector := int(level["SIDEDEFS"][15*int(uint16(side))+14])
				from, to := level["VERTEXES"][2*int(line[1-which]):], level["VERTEXES"][2*int(line[which]):]
				areas[sector] += (float64(from[0])*float64(to[1]) - float64(from[1])*float64(to[0])) / 2
				loose[[3]int{sector, int(from[0]), int(from[1])}]++
				loose[[3]int{sector, int(to[0]), int(to[1])}]--
			}
		}
	}
	for end, count := range loose {
		if count != 0 {
			delete(areas, end[0])
		}
	}
	return areas
}

// standingSpots returns the start, and random places where the walker fits.
func standingSpots(m *mapload.Map, count int) []camera.Pose {
	random, solid, size := rand.New(rand.NewPCG(1, 2)), spatial.Solid(m.Level), m.Bounds.Size()
	poses := []camera.Pose{m.Starts[0]}
	for len(poses) <= count {
		eye, ok := walk.EyeAbove(m.Level, float64(m.Bounds.Min.X()+random.Float32()*size.X()), float64(m.Bounds.Min.Y()+random.Float32()*size.Y()))
		if ok && !solid.Touches(eye, mgl64.Vec3{m.Body.Radius, m.Body.Radius, 0.3}) {
			poses = append(poses, camera.Pose{Eye: eye, Azimuth: 2 * math.Pi * random.Float32()})
		}
	}
	return poses
}

func TestCorpusFreedoom(t *testing.T) {
	r, frame := testkit.NewRig(t, gpu.Config{Filter: gpu.Point}), testkit.Frame(320, 180)
	frame.Void = &mgl32.Vec3{1, 0, 1}
	levels, closed, worstLeak := 0, 0, 0.0
	for _, file := range freedoom {
		wad := testkit.Must(os.ReadFile(file))(t)
		for _, name := range testkit.Must(mapload.Open(file, mapload.Options{}))(t).Levels {
			m := testkit.Must(mapload.Open(file, mapload.Options{Level: name}))(t)
			if levels++; len(m.MissingTextures) > 0 {
				t.Errorf("%s misses %v", name, m.MissingTextures)
			}
			got := floorAreas(m)
			for sector, want := range outlineAreas(rawLevel(wad, name)) {
				if closed++; math.Abs(got[sector]-want) > 0.01+1e-6*want {
					t.Errorf("%s sector %d: the triangles' area is %v, and the outline's %v", name, sector, got[sector], want)
				}
			}
			level := testkit.Must(r.Upload(m.Level))(t)
			for _, frame.Pose = range standingSpots(m, 20) {
				leak := 100 * float64(testkit.Count(r.Shoot(level, frame), testkit.Void)) / (320 * 180)
				if worstLeak = max(worstLeak, leak); leak >= 0.2 {
					t.Errorf("%s leaks %.2f%% at %v", name, leak, m.Units.PoseToFile(frame.Pose))
				}
			}
			level.Release()
		}
	}
	if t.Logf("%d closed sectors; the worst leak is %.3f%%", closed, worstLeak); levels != 68 {
		t.Errorf("%d levels", levels)
	}
}

func TestCorpusOtherWADs(t *testing.T) {
	files := testkit.Must(filepath.Glob(filepath.Join(testkit.Corpus(t, "doom"), "*", "*.[wW][aA][dD]")))(t)
	dialects := map[any]bool{}
	for _, file := range files {
		m := testkit.Must(mapload.Open(file, mapload.Options{}))(t)
		testkit.WantWalkable(t, m)
		dialects[testkit.Detail(m, "dialect")] = true
	}
	if len(dialects) != 3 {
		t.Errorf("the formats were %v", dialects)
	}
}

// tiled returns a WAD whose level is copies of another, side by side.
func tiled(level map[string][]int16, copies int) []byte {
	var text strings.Builder
	name := func(words []int16) string {
		data, _ := binary.Append(nil, binary.LittleEndian, words[:4])
		return strings.TrimRight(string(data), "\x00")
	}
	vertices, sides, sectors := len(level["VERTEXES"])/2, len(level["SIDEDEFS"])/15, len(level["SECTORS"])/13
	for n := range copies {
		dx, dy := 20000*(n%4), 20000*(n/4)
		for v := range slices.Chunk(level["VERTEXES"], 2) {
			fmt.Fprintf(&text, "vertex{x=%d;y=%d;}\n", int(v[0])+dx, int(v[1])+dy)
		}
		for l := range slices.Chunk(level["LINEDEFS"], 7) {
			back := -1
			if l[6] != -1 {
				back = int(uint16(l[6])) + n*sides
			}
			fmt.Fprintf(&text, "linedef{v1=%d;v2=%d;sidefront=%d;sideback=%d;}\n", int(l[0])+n*vertices, int(l[1])+n*vertices, int(uint16(l[5]))+n*sides, back)
		}
		for s := range slices.Chunk(level["SIDEDEFS"], 15) {
			fmt.Fprintf(&text, "sidedef{texturetop=%q;texturebottom=%q;texturemiddle=%q;sector=%d;}\n", name(s[2:]), name(s[6:]), name(s[10:]), int(s[14])+n*sectors)
		}
		for s := range slices.Chunk(level["SECTORS"], 13) {
			fmt.Fprintf(&text, "sector{heightfloor=%d;heightceiling=%d;texturefloor=%q;textureceiling=%q;}\n", s[0], s[1], name(s[2:]), name(s[6:]))
		}
		for h := range slices.Chunk(level["THINGS"], 5) {
			fmt.Fprintf(&text, "thing{x=%d;y=%d;type=%d;skill4=true;single=true;}\n", int(h[0])+dx, int(h[1])+dy, h[3])
		}
	}
	return wadOf("PWAD", lump{"MAP01", nil}, lump{"TEXTMAP", []byte(text.String())}, lump{"ENDMAP", nil})
}

// BenchmarkLargestLevel loads Freedoom's level with the most lines: as it is, and
// once and ten times over as UDMF, since ten copies are past the binary format's limits.
func BenchmarkLargestLevel(b *testing.B) {
	var file, name string
	var largest map[string][]int16
	for _, candidate := range freedoom {
		wad := testkit.Must(os.ReadFile(candidate))(b)
		for _, level := range testkit.Must(mapload.Open(candidate, mapload.Options{}))(b).Levels {
			if raw := rawLevel(wad, level); len(raw["LINEDEFS"]) > len(largest["LINEDEFS"]) {
				file, name, largest = candidate, level, raw
			}
		}
	}
	run := func(title, path string, options mapload.Options) {
		b.Run(title, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(testkit.Must(mapload.Open(path, options))(b).TriangleCount()), "triangles")
			}
		})
	}
	run(name, file, mapload.Options{Level: name})
	for _, copies := range []int{1, 10} {
		run(fmt.Sprint("UDMF×", copies), testkit.WriteFile(b, "tiled.wad", tiled(largest, copies)), mapload.Options{With: []string{file}})
	}
}
