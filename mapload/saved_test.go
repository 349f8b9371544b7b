package mapload_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/scene"
)

func TestEveryTextFormatReadsAlikeHoweverItIsSaved(t *testing.T) {
	const texture = "pierre taillée.png"
	files := testkit.Files{
		"txt": "#####\n#@.+#\n#####\n", "csv": "1,1,1\n1,0,1\n1,1,1\n",
		"toml": "version = 1\ngrid = '''\n###\n#@#\n###\n'''\n[defaults]\nfloor_texture = '" + texture + "'\n",
		"obj":  "mtllib ça va.mtl\nusemtl é\nv 0 0 0\nv 9 0 0\nv 0 0 -9\nf 1 \\\n2 3\n", "mtl": "newmtl é\nmap_Kd " + texture + "\n",
		"map": "{\n\"classname\" \"worldspawn\"\n" + testkit.Brush(0, 0, 0, 99, 99, 9, `"pierre taillée" 0 0 0 1 1`) + "}\n",
		"tmx": `<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2">
<tileset firstgid="1" source="ça va.tsx"/><layer name="walls" width="2" height="1"><data encoding="csv">
1,0
</data></layer></map>`, "tsx": "<tileset tilewidth='2' tileheight='2'>\n<image source='" + texture + "'/></tileset>",
		"tmj": `{"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2,
"tilesets": [{"firstgid": 1, "source": "ça va.tsx"}], "layers": [{"type": "tilelayer", "name": "walls", "width": 2, "height": 1, "data": [1,
0]}]}`,
		"gltf": `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}], "bufferViews": [{"byteLength": 36}], "buffers": [{"uri": "données%201.bin"}]}`,
	}
	windows := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	encoded := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			return testkit.Must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows(text)))(t)
		}
	}
	clean := map[string][]scene.Vertex{}
	for way, save := range []func(string) string{
		strings.Clone, windows, strings.TrimSpace, func(text string) string { return "\ufeff" + windows(text) }, encoded(unicode.LittleEndian), encoded(unicode.BigEndian),
	} {
		saved := testkit.Files{"été 1/" + texture: testkit.Quarters(t), "été 1/données 1.bin": string(testkit.Pack([]float32{0, 0, 0, 1, 0, 0, 0, 1, 0}))}
		for kind, text := range files {
			saved["été 1/ça va."+kind] = save(text)
		}
		folder := saved.Write(t)
		for kind := range strings.FieldsSeq("txt csv toml obj map tmx tmj gltf") {
			m := testkit.Must(mapload.Open(filepath.Join(folder, "été 1", "ça va."+kind), mapload.Options{Hurried: true}))(t)
			if way == 0 {
				clean[kind] = m.Vertices
			}
			if len(m.Warnings) > 0 || !slices.Equal(m.Vertices, clean[kind]) {
				t.Errorf("%s, saved in way %d, differs or warns of %v", kind, way, m.Warnings)
			}
		}
	}
}

func TestWholeNumbersMayBeWrittenAsFloats(t *testing.T) {
	for _, one := range []string{"1.0", "1.00E+00", "1.000000000000000000e+00"} {
		if walls := testkit.Detail(testkit.Load(t, strings.ReplaceAll("1,1,1\n1,0.0,#\n#,#,#\n", "#", one)+"1,1,1\n"), "walls"); walls != 11 {
			t.Errorf("with %s there are %v walls", one, walls)
		}
	}
}
