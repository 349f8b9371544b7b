package gltf_test

import (
	"encoding/base64"
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
)

// The buffer has a square's interleaved positions and coordinates, in the order of a fan; then
// indices for triangles and for a strip; its positions in bytes; and colours.
var buffer = testkit.Pack(
	[]float32{-1, -1, 0, 0, 1, 1, -1, 0, 1, 1, 1, 1, 0, 1, 0, -1, 1, 0, 0, 0},
	[]uint8{0, 1, 2, 0, 2, 3, 0, 0, 0, 1, 3, 2}, []int8{-127, -127, 0, 0, 127, -127, 0, 0, 127, 127, 0, 0, -127, 127, 0, 0},
	[]uint8{0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255}, []float32{0, 0, -2},
)

// square is 2 m north of the origin, and fills half of the view. Each pair of edits replaces some of its text.
func square(t testing.TB, edits ...string) string {
	text := `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
"nodes": [{"translation": [0, 0, -2], "children": [1]}, {"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
"textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 10497}], "images": [{"uri": "my%20art.png"}],
"buffers": [{"uri": "a.bin"}],
"bufferViews": [{"buffer": 0, "byteLength": 80, "byteStride": 20}, {"buffer": 0, "byteOffset": 80, "byteLength": 12},
 {"buffer": 0, "byteOffset": 92, "byteLength": 32, "byteStride": 4}, {"buffer": 0, "byteOffset": 124, "byteLength": 12}],
"accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
 {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "type": "VEC2", "count": 4},
 {"bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 6},
 {"bufferView": 1, "byteOffset": 8, "componentType": 5121, "type": "SCALAR", "count": 4},
 {"bufferView": 2, "componentType": 5120, "normalized": true, "type": "VEC3", "count": 4},
 {"bufferView": 2, "byteOffset": 16, "componentType": 5121, "normalized": true, "type": "VEC4", "count": 4},
 {"componentType": 5126, "type": "VEC3", "count": 1,
  "sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 3}}}]}`
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(text, edits[i]) {
			t.Fatalf("there is no %s to replace", edits[i])
		}
		text = strings.Replace(text, edits[i], edits[i+1], 1)
	}
	return text
}

func open(t testing.TB, text string, options mapload.Options) (*mapload.Map, error) {
	return testkit.Files{"a.gltf": text, "a.bin": string(buffer), "my art.png": testkit.Quarters(t)}.Open("a.gltf", options)
}

func glb(text string) string {
	text += strings.Repeat(" ", -len(text)&3)
	return string(testkit.Pack([]byte("glTF"), 2, 28+len(text)+len(buffer), len(text), []byte("JSON"+text), len(buffer), []byte("BIN\x00"), buffer))
}

func TestPictures(t *testing.T) {
	r, g, b, w, void, black := testkit.Red, testkit.Green, testkit.Blue, testkit.White, testkit.Void, testkit.Black
	const node, texture, material = `{"mesh": 0`, `{"index": 0`, `"pbrM`
	turned := []string{node, node + `, "rotation": [0, 1, 0, 0]`}
	shifted := []string{texture, texture + `, "extensions": {"KHR_texture_transform": {"offset": [1, 0]}}`}
	faint := func(mode string) []string {
		return []string{material, mode + ", " + material, `"baseColorT`, `"baseColorFactor": [1, 1, 1, 0.4], "baseColorT`}
	}
	for name, c := range map[string]struct {
		text string
		want []color.RGBA
	}{
		"plain":     {text: square(t)},
		"GLB":       {text: glb(square(t, `"uri": "a.bin"`, ""))},
		"data URI":  {text: square(t, "a.bin", "data:application/octet-stream;base64,"+base64.StdEncoding.EncodeToString(buffer))},
		"strip":     {text: square(t, `"indices": 2`, `"indices": 3, "mode": 5`)},
		"fan":       {text: square(t, `"indices": 2`, `"mode": 6`)},
		"quantised": {text: square(t, `"POSITION": 0`, `"POSITION": 4`)},
		"second UV": {text: square(t, "TEXCOORD_0", "TEXCOORD_1", texture, texture+`, "texCoord": 1`)},
		"matrix":    {text: square(t, `"translation": [0, 0, -2]`, `"matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,-4,1]`)},
		"a sparse instance": {text: square(t, `"translation": [0, 0, -2], `, "",
			node, node+`, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 6}}}`)},
		"mirrored node":  {square(t, node, node+`, "scale": [-1, 1, 1]`), []color.RGBA{g, r, w, b}},
		"its back":       {square(t, turned...), []color.RGBA{void, void}},
		"double-sided":   {square(t, append(turned, material, `"doubleSided": true, `+material)...), []color.RGBA{g, r, w, b}},
		"vertex colours": {square(t, `"POSITION"`, `"COLOR_0": 5, "POSITION"`), []color.RGBA{black, g, black, g}},
		"linear factor":  {square(t, `"baseColorTexture": {"index": 0}`, `"baseColorFactor": [0.2159, 0.2159, 0.2159, 1]`), []color.RGBA{testkit.Grey(0.502)}},
		"repeated":       {text: square(t, shifted...)},
		"clamped":        {square(t, append(shifted, "10497", "33071")...), []color.RGBA{g, g, w, w}},
		"mirror wrap":    {square(t, append(shifted, "10497", "33648")...), []color.RGBA{g, r, w, b}},
		"opaque":         {text: square(t, faint(`"alphaMode": "OPAQUE"`)...)},
		"masked out":     {square(t, faint(`"alphaMode": "MASK"`)...), []color.RGBA{void, void}},
		"masked in":      {text: square(t, faint(`"alphaMode": "MASK", "alphaCutoff": 0.3`)...)},
		"blended":        {square(t, faint(`"alphaMode": "BLEND"`)...), []color.RGBA{{255, 0, 153, 255}, {153, 102, 153, 255}}},
	} {
		t.Run(name, func(t *testing.T) {
			if c.want == nil {
				c.want = []color.RGBA{r, g, b, w}
			}
			m := testkit.Must(open(t, c.text, mapload.Options{}))(t)
			testkit.WantQuarters(t, testkit.NewRig(t, gpu.Config{Filter: gpu.Point}).See(m, camera.Pose{}, gpu.Albedo), 12, c.want...)
		})
	}
	rig := testkit.NewRig(t, gpu.Config{Filter: gpu.Point})
	// These two are whole in any light.
	for _, text := range []string{
		square(t, material, `"extensions": {"KHR_materials_unlit": {}}, `+material),
		square(t, `"baseColorTexture": {"index": 0}}`, `"baseColorFactor": [0, 0, 0, 1]}, "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}`),
	} {
		testkit.WantQuarters(t, rig.See(testkit.Must(open(t, text, mapload.Options{}))(t), camera.Pose{}, gpu.Lit), 12, r, g, b, w)
	}
}

func TestScenesAndStarts(t *testing.T) {
	text := square(t, `"scenes": [{"nodes": [0]}]`, `"scene": 1, "scenes": [{"name": "a", "nodes": [0, 2]}, {"name": "b", "nodes": [0, 3]}]`,
		`{"mesh": 0}`, `{"mesh": 0}, {"name": "PlayerSpawn.001", "translation": [1, 2, 3]}, {"camera": 0, "translation": [4, 5, 6], "rotation": [0, -0.70711, 0, 0.70711]}`)
	for level, want := range map[string][5]float64{"": {4, 5, 6, 90}, "a": {1, 2, 3}} {
		m := testkit.Must(open(t, text, mapload.Options{Level: level}))(t)
		if level == "a" { // A spawn marks the feet.
			want[1] += m.Body.EyeHeight
		}
		for i, got := range m.Units.PoseToFile(m.Starts[0]) {
			if math.Abs(got-want[i]) > 0.01 {
				t.Errorf("level %q starts at %v, want %v", level, m.Units.PoseToFile(m.Starts[0]), want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, text := range map[string]string{
		"requires KHR_draco_mesh_compression": square(t, `"asset"`, `"extensionsRequired": ["KHR_draco_mesh_compression"], "asset"`),
		"node 0: it is not there, or is in":   square(t, `{"mesh": 0`, `{"children": [0], "mesh": 0`),
		"accessor 0: its elements lie":        square(t, `"count": 4`, `"count": 5`),
		"past the limit":                      square(t, `"count": 4`, `"count": 2000000000`),
		"an index is past its 3":              square(t, `"count": 4`, `"count": 3`),
		"b.bin is not found":                  square(t, "a.bin", "b.bin"),
		"a.gltf:3":                            square(t, `"meshes":`, `"meshes"`),
	} {
		if _, err := open(t, text, mapload.Options{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(square(f))
	f.Add(glb(square(f, `"uri": "a.bin"`, "", `{"mesh": 0`, `{"extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 6}}}, "mesh": 0`)))
	f.Fuzz(func(t *testing.T, text string) {
		testkit.Survive(open(t, text, mapload.Options{}))(t)
	})
}
