package main

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mapwalk/mapwalk/internal/testkit"
)

// each joins a text for each number from 0.
func each(count int, text func(i int) string) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(text(i))
	}
	return all.String()
}

func numbered(count int, format string) string {
	return each(count, func(i int) string { return strings.ReplaceAll(format, "№", fmt.Sprint(i)) })
}

// claim is a PNG whose header claims a size.
func claim(t testing.TB, side uint32) string {
	file := testkit.PNG(t, 1, testkit.Red)
	binary.BigEndian.PutUint64(file[16:], uint64(side)<<32|uint64(side))
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return string(file)
}

// wad takes each lump's name, and then its bytes.
func wad(lumps ...string) string {
	var body, directory []byte
	for i := 0; i < len(lumps); i += 2 {
		directory, body = testkit.Pack(directory, 12+len(body), len(lumps[i+1]), testkit.Padded(lumps[i], 8)), append(body, lumps[i+1]...)
	}
	return string(testkit.Pack("IWAD", len(lumps)/2, 12+len(body), body, directory))
}

func gltf(fields string) string {
	return `{"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], ` + fields + "}"
}

func tmx(side int, body string) string {
	return fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%[1]d" tilewidth="2" tileheight="2">%s</map>`, side, body)
}

func world(brushes string) string { return "{\n\"classname\" \"worldspawn\"\n" + brushes + "}\n" }

const triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

// A trial is a map, the files beside it, and what `viewer info` must say.
type trial struct {
	name, text, says string
	beside           testkit.Files
	size             int64 // that the file is padded to, if not zero
}

// try runs `viewer info` with 200 MB to write in, and the 50 that Go maps but does not touch.
func (c trial) try(t *testing.T, status int) {
	t.Run(c.name, func(t *testing.T) {
		path := filepath.Join(c.beside.Write(t), c.name)
		testkit.Check(t, os.WriteFile(path, []byte(c.text), 0o600))
		testkit.Check(t, os.Truncate(path, max(c.size, int64(len(c.text)))))
		command, start := capped(t, "-s 1024 && ulimit -d 256000", "info", path), time.Now()
		said, _ := command.CombinedOutput()
		if command.ProcessState.ExitCode() != status || !bytes.Contains(said, []byte(c.says)) || status == 1 && bytes.Count(said, []byte("\n")) != 1 {
			t.Errorf("it exits %d, saying %.400s", command.ProcessState.ExitCode(), said)
		}
		t.Log(time.Since(start).Round(time.Millisecond))
	})
}

// capped runs the viewer under a ulimit.
func capped(t testing.TB, limit string, args ...string) *exec.Cmd {
	command := viewer(t, room, args...)
	command.Path, command.Args = "/bin/sh", append([]string{"sh", "-c", "ulimit " + limit + ` && exec "$@"`, "sh"}, command.Args...)
	command.Env = append(command.Env, "GOMAXPROCS=2") // Each thread's stack counts toward a cap.
	return command
}

func TestWhatIsPastALimitIsRefusedInLittleMemory(t *testing.T) {
	pictures := testkit.Files{"a.mtl": numbered(20, "newmtl m№\nmap_Kd №.png\n")}
	for i := range 20 {
		pictures[fmt.Sprint(i, ".png")] = claim(t, 8192)
	}
	var zeros bytes.Buffer
	packer := zlib.NewWriter(&zeros)
	testkit.Must(packer.Write(make([]byte, 4*2048*2048)))(t)
	testkit.Check(t, packer.Close())
	layer := `<layer width="2048" height="2048"><data encoding="base64" compression="zlib">` + base64.StdEncoding.EncodeToString(zeros.Bytes()) + "</data></layer>"
	const zeroVertices = `"accessors": [{"componentType": 5126, "type": "VEC3", "count": 999999}], `
	textures := testkit.Pack(100, each(100, func(i int) string { return string(testkit.Pack(404 + 22*i)) }), each(100, func(i int) string {
		return string(testkit.Pack(testkit.Padded(fmt.Sprint("T", i), 8), 0, int16(4096), int16(4096), 0, int16(0)))
	}))
	arch := "( ( 0 № 0 0 0 ) ( 9000 9000 0 0 0 ) ( 0 № 9000 0 0 ) )"
	for _, c := range []trial{
		{name: "large.glb", text: "glTF", size: 1<<30 + 1, says: "limit of 1024 MiB"},
		{name: "large.txt", text: strings.Repeat(room, 999), size: 900 << 20, says: "limit of 64 MiB"},
		{name: "lines.txt", text: strings.Repeat("#\n", 3_000_000), says: "limit of 2000000 lines"},
		{name: "wide.txt", text: strings.Repeat(strings.Repeat("#", 8001)+"\n", 3), says: "limit of 8000 cells a side"},
		{name: "cells.txt", text: strings.Repeat(strings.Repeat("#.", 3500)+"\n", 7000), says: "4202500 in all"},
		{name: "cells.csv", text: strings.Repeat(strings.Repeat("1,0,", 2000)+"\n", 4000), says: "4202500 in all"},
		{name: "kinds.csv", text: numbered(1100, "1,№\n"), says: "limit of 1024 kinds"},
		{name: "pillars.toml", text: "version = 1\nlegend.I.type = 'pillar'\ngrid = '''\n" + strings.Repeat("."+strings.Repeat("I", 1000)+"\n", 1000) + "'''", says: "limit of 50000000 triangles"},
		{name: "nested.toml", text: "a = " + strings.Repeat("[", 1<<20), says: "10000 levels"},
		{name: "keys.toml", text: numbered(100_000, "key№ = 1\n"), says: "limit of 8000 keys"},
		{name: "wide.png", text: claim(t, 16385), says: "limits of 16384 a side"},
		{name: "pictures.obj", text: "mtllib a.mtl\n" + triangle + numbered(20, "usemtl m№\nf 1 2 3\n"), beside: pictures, says: "limit of 1073741824 pixels"},
		{name: "bomb.pk3", text: string(testkit.Zip(t, map[string][]byte{"a.obj": make([]byte, 65<<20)})), says: "100 times its size"},
		{name: "overlaps.pak", text: string(testkit.Pack("PACK", 12, 64*2000, each(2000, func(i int) string {
			return string(testkit.Pack(testkit.Padded(fmt.Sprint(i, ".bsp"), 56), 0, 64*2000))
		}))), says: "100 times its size"},
		{name: "count.wad", text: string(testkit.Pack("PWAD", math.MaxInt32, 12)), says: "outside the file"},
		{name: "textures.wad", says: "limit of 1073741824 pixels", text: wad("MAP01", "", "TEXTMAP", "vertex{}vertex{x=1;}sector{}"+
			numbered(100, `linedef{v1=0;v2=1;sidefront=№;}sidedef{sector=0;texturemiddle="T№";}`), "TEXTURE1", string(textures))},
		{name: "infinite.wad", text: wad("MAP01", "", "TEXTMAP", "vertex{x=inf;}"), says: "not a number within"},
		{name: "count.bsp", text: string(testkit.Pack("BSP2", 0, math.MaxInt32)), size: 200, says: "outside the file"},
		{name: "corners.bsp", says: "limit of 50000000 triangles", text: string(testkit.BSP("BSP2", strings.Fields("1 2 3 4 5 6 7 faces 9 10 11 12 13 14 models"),
			map[string][]byte{"models": make([]byte, 64), "faces": bytes.Repeat(testkit.Pack(0, 0, 0, 256, 0, 0, 0), 200_000)}))},
		{name: "heap.map", text: world(strings.Repeat(testkit.Brush(0, 0, 0, 9, 9, 9, "a 0 0 0 1 1"), 20_000)), says: "brushes touching each one"},
		{name: "patches.map", says: "limit of 10000000 vertices", text: world(strings.Repeat("{ patchDef2 { a ( 3 3 0 0 0 ) ( "+
			each(401, func(i int) string { return strings.ReplaceAll(arch, "№", fmt.Sprint(i%2*9000)) })+" ) } }\n", 200))},
		{name: "nan.map", text: world(strings.Replace(testkit.Brush(0, 0, 0, 9, 9, 9, "a 0 0 0 1 1"), "9", "NaN", 1)), says: "expected a number"},
		{name: "triangles.gltf", text: gltf(zeroVertices + `"nodes": [` + strings.Repeat(`{"mesh": 0},`, 200) + "{}]"), says: "limit of 50000000 triangles"},
		{name: "instances.gltf", says: "limit of 2000000 instances", text: gltf(zeroVertices + `"nodes": [` +
			strings.Repeat(`{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}}},`, 3) + "{}]")},
		{name: "cycle.gltf", text: gltf(`"scenes": [{"nodes": [0]}], "nodes": [{"children": [1]}, {"children": [0]}]`), says: "in the tree twice"},
		{name: "chain.gltf", text: gltf(`"scenes": [{"nodes": [20000]}], "nodes": [{}` + numbered(20_000, `,{"children": [№]}`) + "]"), says: "limit of 10000 levels"},
		{name: "nested.gltf", text: gltf(`"extras": ` + strings.Repeat("[", 1<<20)), says: "max depth"},
		{name: "nested.tmx", text: tmx(1, strings.Repeat("<group>", 1<<18)), says: "max depth"},
		{name: "wide.tmx", text: tmx(9000, ""), says: "limit of 8000 cells a side"},
		{name: "cells.tmx", text: tmx(2048, strings.Repeat(layer, 17)), says: "cells in all its layers"},
		{name: "layers.tmx", text: tmx(1, strings.Repeat("<layer/>", 1001)), says: "limit of 1000 layers"},
		{name: "kinds.tmx", text: tmx(200, `<layer width="200" height="200"><data encoding="csv">`+numbered(40_000, "№,")+"</data></layer>"), says: "limit of 16384 different cells"},
	} {
		c.try(t, 1)
	}
}

// Each of these would take quadratic time or memory if it were read in the plain way.
func TestAwkwardMapsOpenInLittleMemory(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range []trial{
		{name: "scribble.obj", text: each(30_000, func(int) string { return fmt.Sprintln("v", random.Float32(), 0, random.Float32()) }) + "f" +
			each(30_000, func(i int) string { return fmt.Sprint(" ", i+1) })},
		{name: "apex.obj", text: triangle + numbered(100_000, "vt № 0\nf 1/-1 2/-1 3/-1\n")},
		{name: "continued.obj", text: triangle + "f 1 2 3" + strings.Repeat(" \\\n", 500_000) + "\n"},
		{name: "libraries.obj", text: strings.Repeat("mtllib a.mtl\n", 5000) + triangle + "f 1 2 3", beside: testkit.Files{"a.mtl": numbered(20_000, "newmtl №\n")}},
		{name: "nan.obj", text: triangle + "v nan inf 0\nf 1 2 3\no b\nf 1 2 4", says: "not finite"},
		{name: "key.toml", text: "version = 1\ngrid = '@.'\n" + strings.Repeat("a.", 5000) + "a = 1", says: "unknown key"},
		{name: "keys.toml", text: "version = 1\ngrid = '@.'\n" + numbered(500, "key№ = 1\n"), says: "400 more warnings"},
		{name: "star.wad", text: wad("MAP01", "", "TEXTMAP", "vertex{}"+each(10_000, func(i int) string {
			return fmt.Sprintf("vertex{x=%d;y=999;}sector{heightfloor=%[1]d;heightceiling=20000;}sidedef{sector=%[1]d;}linedef{v1=0;v2=%d;sidefront=%d;}", i%5000*(i%2), i+1, i%5000)
		}))},
		{name: "stairs.wad", text: wad("MAP01", "", "TEXTMAP", `namespace="doom";vertex{}vertex{x=9;}`+each(10_000, func(i int) string {
			return fmt.Sprintf("sector{id=1;}sidedef{sector=%d;}linedef{v1=0;v2=1;sidefront=%[1]d;sideback=%d;special=7;arg0=1;}", i, min(i+1, 9999))
		}))},
	} {
		c.try(t, 0)
	}
}

func TestAMapCannotMakeUsReadAPipeADeviceOrAURL(t *testing.T) {
	bsp := string(testkit.BSP("IBSP.\x00\x00\x00", strings.Fields("1 2 3 4 5 6 7 models 9 10 11 12 13 14 15 16 17"), map[string][]byte{"models": make([]byte, 40)}))
	for _, named := range []string{"pipe", "/dev/zero", "file:///dev/stdin"} {
		folder := testkit.Files{
			"a.obj": "mtllib " + named + "\nmtllib a.mtl\nusemtl m\n" + triangle + "f 1 2 3", "a.mtl": "newmtl m\nmap_Kd " + named,
			"a.gltf": gltf(`"nodes": [{"mesh": 0}], "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3"}], "bufferViews": [{}], "buffers": [{"uri": "` + named + `"}]`),
			"a.tmx":  tmx(1, `<tileset firstgid="1" source="`+named+`"/><objectgroup><object template="`+named+`"/></objectgroup>`),
			"a.toml": "version = 1\ngrid = '@.'\ndefaults.floor_texture = '" + named + "'", "a.bsp": bsp,
			"a.map": world(`"wad" "` + named + `"` + testkit.Brush(0, 0, 0, 9, 9, 9, "pipe 0 0 0 1 1")),
		}.Write(t)
		for _, pipe := range []string{"pipe", "pipe.tga", "scripts", "palette.lmp", "pak0.pak"} { // To open one would block for ever.
			testkit.Check(t, syscall.Mkfifo(filepath.Join(folder, pipe), 0o600))
		}
		for _, name := range []string{"a.obj", "a.gltf", "a.tmx", "a.toml", "a.map", "a.bsp"} {
			_, said, _ := run(t, "", "info", filepath.Join(folder, name))
			if !strings.Contains(said, "not a regular file") && !strings.Contains(said, "not found") && !strings.Contains(said, "nothing to draw") {
				t.Errorf("%s, naming %s: %s", name, named, said)
			}
		}
	}
}

// A limit on a file's size fails a write as a full disk does.
func TestAFailedWriteLeavesTheOldFileAlone(t *testing.T) {
	path := testkit.WriteFile(t, "a.png", []byte("old"))
	command := capped(t, "-f 8", "shot", "-", "-o", path)
	command.Env = append(command.Env, "MESA_SHADER_CACHE_DISABLE=true")
	said, _ := command.CombinedOutput()
	if left := testkit.Must(os.ReadDir(filepath.Dir(path)))(t); command.ProcessState.ExitCode() != 1 || len(left) != 1 || string(testkit.Must(os.ReadFile(path))(t)) != "old" {
		t.Errorf("it says %s, and leaves %v", said, left)
	}
	succeed(t, "shot", "-", "-o", path, "--size", "8x8")
	if mode := testkit.Must(os.Stat(path))(t).Mode(); mode != 0o600 {
		t.Errorf("a private file became %v", mode)
	}
}

func TestAnOldDriverGetsAPlainMessage(t *testing.T) {
	testkit.Display(t)
	for _, args := range []string{"shot - -o a.png", "-"} {
		command := viewer(t, room, strings.Fields(args)...)
		command.Env = append(command.Env, "MESA_GL_VERSION_OVERRIDE=3.3", "__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json")
		if said, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != 1 || !bytes.Contains(said, []byte("OpenGL 4.1")) || bytes.Count(said, []byte("\n")) != 1 {
			t.Errorf("viewer %s says %s", args, said)
		}
	}
}
