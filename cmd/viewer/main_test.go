package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/mapwalk/mapwalk/internal/testkit"
)

// TestMain lets the test binary stand in for the viewer.
func TestMain(m *testing.M) {
	if os.Getenv("MAPWALK_TEST_AS_VIEWER") != "" {
		main()
		return
	}
	m.Run()
}

const room = "#######\n#@....#\n#.....#\n#######\n"

// viewer returns a command that runs in a folder of its own.
func viewer(t testing.TB, stdin string, args ...string) *exec.Cmd {
	command := exec.Command(testkit.Must(os.Executable())(t), args...)
	command.Env, command.Dir, command.Stdin = append(os.Environ(), "MAPWALK_TEST_AS_VIEWER=1"), t.TempDir(), strings.NewReader(stdin)
	return command
}

// run runs the viewer to its end, with no display.
func run(t testing.TB, stdin string, args ...string) (stdout, stderr string, status int) {
	command := viewer(t, stdin, args...)
	var out, log strings.Builder
	command.Env, command.Stdout, command.Stderr = append(command.Env, "DISPLAY=", "WAYLAND_DISPLAY="), &out, &log
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), log.String(), command.ProcessState.ExitCode()
}

// succeed runs the viewer with the room on its standard input.
func succeed(t testing.TB, args ...string) string {
	t.Helper()
	stdout, stderr, status := run(t, room, args...)
	if status != 0 {
		t.Fatalf("viewer %v exits %d: %s", args, status, stderr)
	}
	return stdout
}

func TestExitStatuses(t *testing.T) {
	for args, want := range map[string]struct {
		status int
		says   string
	}{
		"--version":                      {0, "Mapwalk viewer "},
		"-":                              {1, "viewer shot"},
		"info absent.txt":                {1, "absent.txt: no such file"},
		"info - --level 2":               {1, "the levels are 1"},
		"info - --legend absent.toml":    {1, "absent.toml: no such file"},
		"shot - -o absent/a.png":         {1, "absent/a.png: no such file"},
		"shot - -o a.png --at 50,0.5":    {1, "no floor"},
		"shot - -o a.png --size 32768x1": {1, "this driver takes"},
		"shot -":                         {2, "output"},
		"a b":                            {2, "at most 1"},
		"--unheard-of":                   {2, "unknown flag"},
		"--size 0x4":                     {2, "WIDTHxHEIGHT"},
		"--pose 1,2,3":                   {2, "expected 5 numbers"},
		"--pose 1,2,3,nan,0":             {2, "not a number"},
		"--pose 1,2,3,4,5 --at 1,2":      {2, "pose"},
		"--fov 180":                      {2, "from 1 to 179"},
		"--msaa 2.5":                     {2, "from 1 to 64"},
		"--near 5 --far 4":               {2, "less than"},
		"--depth ordinary":               {2, "auto, reversed, w"},
		"bench --plot a.gif":             {2, ".png or .svg"},
		"bench --budget 16":              {2, "16.7ms"},
		"bench --frames 0":               {2, "from 1"},
		"bench - --path absent.json":     {1, "absent.json: no such file"},
		"bench - --csv a --trace ./a":    {1, "two results"},
		"bench - --window":               {1, "no display"},
		"--void red":                     {2, "hex digits"},
	} {
		stdout, stderr, status := run(t, room, strings.Fields(args)...)
		if status != want.status || !strings.Contains(stdout+stderr, want.says) || status == 1 && strings.Count(stderr, "\n") != 1 {
			t.Errorf("viewer %s exits %d, saying %q; want %+v", args, status, stdout+stderr, want)
		}
	}
}

func TestInfoJSON(t *testing.T) {
	var got, want map[string]any
	testkit.Check(t, json.Unmarshal([]byte(succeed(t, "info", "-", "--json")), &got))
	testkit.Check(t, json.Unmarshal([]byte(`{
		"format": "text grid", "level": "1", "levels": ["1"], "materials": 2, "bounds": [[0, 0, 0], [7, 4, 1.5]],
		"start": [1.5, 1.5, 0.8, 90, 0], "starts": [[1.5, 1.5, 0.8, 90, 0]], "near": 0.1, "far": 100,
		"details": {"dialect": "plain", "columns": 7, "rows": 4, "walls": 18, "doors": 0},
		"guesses": [], "missing_textures": [], "warnings": []}`), &want))
	for _, varying := range []string{"triangles", "load_ms"} {
		if value, _ := got[varying].(float64); value > 0 {
			delete(got, varying)
		} else {
			t.Errorf("%s is %v", varying, got[varying])
		}
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAMapsTextCannotActOnTheTerminal(t *testing.T) {
	const text = "First\x1b[2J\u009b\u202e\n#@\a#\n\nSecond\n#@#\n"
	var got struct{ Level string }
	stdout, _, _ := run(t, text, "info", "-", "--json")
	if testkit.Check(t, json.Unmarshal([]byte(stdout), &got)); strings.ContainsAny(stdout, "\x1b\a\u009b\u202e") || !strings.HasPrefix(text, got.Level+"\n") {
		t.Errorf("as JSON it printed %q", stdout)
	}
	stdout, stderr, _ := run(t, text, "info", "-")
	if strings.ContainsAny(stdout+stderr, "\x1b\a\u009b") || !strings.Contains(stdout, `First\x1b[2J`) || !strings.Contains(stderr, `"\a"`) {
		t.Errorf("it printed %q and %q", stdout, stderr)
	}
}

func TestShotFromAtAndFromPoseAgree(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.png")
	succeed(t, "shot", "-", "-o", path, "--size", "90x160", "--pose", "3.5,2.5,0.8,45,0")
	file := testkit.Must(os.ReadFile(path))(t)
	if size := testkit.Must(png.Decode(bytes.NewReader(file)))(t).Bounds().Size(); size != image.Pt(90, 160) {
		t.Errorf("the picture is %v", size)
	}
	for at, same := range map[string]bool{"3.5,2.5,45": true, "3.5,2.5": false} {
		if (succeed(t, "shot", "-", "-o", "-", "--size", "90x160", "--at", at) == string(file)) != same {
			t.Errorf("--at %s gives the same picture: %v", at, !same)
		}
	}
}

func TestShotNeverWritesOverAnInput(t *testing.T) {
	files := testkit.Files{
		"a.map": "{\"classname\" \"worldspawn\"\n" + testkit.Brush(0, 0, 0, 9, 9, 9, "q 0 0 0 1 1") + "}", "textures/q.png": testkit.Quarters(t), "piped.txt": room,
	}
	folder := files.Write(t)
	testkit.Check(t, os.Symlink("a.map", filepath.Join(folder, "link.png")))
	for _, target := range []string{"a.map", "link.png", "textures/q.png", "piped.txt"} {
		command, piped := viewer(t, "", "shot", "a.map", "-o", target), testkit.Must(os.Open(filepath.Join(folder, "piped.txt")))(t)
		command.Dir, command.Stdin = folder, piped
		if said, _ := command.CombinedOutput(); !bytes.Contains(said, []byte("is an input")) {
			t.Errorf("writing to %s, it says %q", target, said)
		}
		piped.Close()
	}
	for name, content := range files {
		if string(testkit.Must(os.ReadFile(filepath.Join(folder, name)))(t)) != content {
			t.Errorf("%s has changed", name)
		}
	}
}
