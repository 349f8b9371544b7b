package mapload_test

import (
	"bytes"
	"image/color"
	"strings"
	"testing"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/internal/testkit"
)

func BenchmarkEveryWay(b *testing.B) {
	sides := map[int]int{1: 325, 10: 1025}
	testkit.TimeEveryWay(b, "a.txt", func(times int) testkit.Files { return testkit.Files{"a.txt": string(testkit.Maze(sides[times]))} })
	testkit.TimeEveryWay(b, "a.png", func(times int) testkit.Files {
		var texels []color.RGBA
		for _, cell := range bytes.ReplaceAll(testkit.Maze(sides[times]), []byte("\n"), nil) {
			texels = append(texels, map[bool]color.RGBA{true: testkit.Black, false: testkit.White}[cell == '#'])
		}
		return testkit.Files{"a.png": string(testkit.PNG(b, sides[times], texels...))}
	})
	testkit.TimeEveryWay(b, "a.toml", func(times int) testkit.Files {
		parts := strings.Split(assets.Demo, "'''")
		parts[1] = "\n" + strings.Repeat(parts[1][1:], times)
		return testkit.Files{"a.toml": strings.Join(parts, "'''")}
	})
	for _, name := range []string{"a.glb", "a.obj"} {
		testkit.TimeEveryWay(b, name, func(times int) testkit.Files {
			glb, obj := terrain(map[int]int{1: 224, 10: 708}[times])
			return testkit.Files{"a.glb": glb, "a.obj": obj}
		})
	}
}
