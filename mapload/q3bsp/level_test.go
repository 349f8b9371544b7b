package q3bsp_test

import (
	"bytes"
	"image"
	"image/color"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene"
)

var pack = testkit.Pack

// A level is the lumps of a BSP that is being written, and the files beside it.
type level struct {
	lumps  map[string][]byte
	files  fstest.MapFS
	script string
}

func newLevel() *level {
	return &level{
		lumps: map[string][]byte{"entities": []byte(`{"classname" "worldspawn"} {"classname" "info_player_deathmatch" "origin" "0 0 -26" "angle" "90"}`)},
		files: fstest.MapFS{},
	}
}

func (l *level) add(lump string, size int, fields ...any) (index int) {
	index = len(l.lumps[lump]) / size
	l.lumps[lump] = append(l.lumps[lump], pack(fields...)...)
	return index
}

const solid, playerClip = 1, 0x10000

// shader adds textures/NAME, with a script if body is not empty.
func (l *level) shader(name, body string, contents int) int {
	if body != "" {
		l.script += "textures/" + name + "\n{\n" + strings.ReplaceAll(body, ";", "\n") + "\n}\n"
	}
	return l.add("shaders", 72, testkit.Padded("textures/"+name, 64), 0, contents)
}

func (l *level) picture(t testing.TB, name string, width int, texels ...color.RGBA) {
	l.files["game/textures/"+name+".png"] = &fstest.MapFile{Data: testkit.PNG(t, width, texels...)}
}

// grid adds a face of rows of points, the first at its upper left. It is a patch, or else a 2×2 quad.
func (l *level) grid(shader, lightmap, fog, width int, points ...mgl32.Vec3) {
	first, height := len(l.lumps["vertices"])/44, len(points)/width
	for i, p := range points {
		uv := mgl32.Vec2{float32(i%width) / float32(width-1), float32(i/width) / float32(height-1)}
		l.add("vertices", 44, p, uv, uv, mgl32.Vec3{0, -1, 0}, []byte{32, 32, 32, 64})
	}
	kind := map[bool]int{true: 1, false: 2}[width == 2]
	l.add("faces", 104, shader, fog, kind, first, len(points), l.add("indices", 4, 0, 1, 3, 0, 3, 2), 6, lightmap, make([]byte, 64), width, height)
}

// wall fills the view of one who stands at the origin and faces north.
func (l *level) wall(shader, lightmap int, distance float32) {
	d := distance
	l.grid(shader, lightmap, -1, 2, mgl32.Vec3{-d, d, d}, mgl32.Vec3{d, d, d}, mgl32.Vec3{-d, d, -d}, mgl32.Vec3{d, d, -d})
}

func (l *level) box(shader int, low, high mgl32.Vec3) {
	l.add("brushes", 12, len(l.lumps["brushsides"])/8, 6, shader)
	for axis := range 3 {
		var normal mgl32.Vec3
		normal[axis] = 1
		l.add("brushsides", 8, l.add("planes", 16, normal.Mul(-1), -low[axis]), 0, l.add("planes", 16, normal, high[axis]), 0)
	}
}

func (l *level) bytes() []byte {
	lumps := maps.Clone(l.lumps)
	if lumps["models"] == nil {
		lumps["models"] = pack(make([]byte, 24), 0, len(lumps["faces"])/104, 0, len(lumps["brushes"])/12)
	}
	return testkit.BSP("IBSP\x2e\x00\x00\x00", strings.Fields("entities shaders planes nodes leaves leaffaces leafbrushes models brushes brushsides "+
		"vertices indices fogs faces lightmaps lightgrid visibility"), lumps)
}

// open loads the level in a game folder of its own, so that no installed game is used.
func (l *level) open(t testing.TB, data []byte) (*mapload.Map, error) {
	l.files["game/maps/a.bsp"], l.files["game/scripts/a.shader"] = &fstest.MapFile{Data: data}, &fstest.MapFile{Data: []byte(l.script)}
	l.files["game/pak0.pk3"] = &fstest.MapFile{Data: testkit.Zip(t, nil)}
	return mapload.OpenFS(l.files, "game/maps/a.bsp", mapload.Options{})
}

func (l *level) load(t testing.TB) *mapload.Map { return testkit.Must(l.open(t, l.bytes()))(t) }

func (l *level) shoot(t *testing.T, r testkit.Rig, pose scene.FilePose, seconds float64) *image.RGBA {
	m, frame := l.load(t), testkit.Frame(128, 128)
	if frame.Pose, frame.Seconds = m.Units.PoseToMap(pose), seconds; len(m.Warnings) > 0 {
		t.Error(m.Warnings)
	}
	return r.Shoot(r.Hold(m.Level), frame)
}

func flatLightmap(level byte) []byte { return bytes.Repeat([]byte{level}, 3*128*128) }

func rgb(v mgl32.Vec3) color.RGBA {
	channel := func(x float32) uint8 { return uint8(255*mgl32.Clamp(x, 0, 1) + 0.5) }
	return color.RGBA{channel(v[0]), channel(v[1]), channel(v[2]), 255}
}
