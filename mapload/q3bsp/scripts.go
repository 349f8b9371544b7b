package q3bsp

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/script"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

// A statement is the words of one line of a script, without brackets.
type statement []string

// word returns a word in lower case, or nothing past the end.
func (s statement) word(i int) string {
	if i >= len(s) {
		return ""
	}
	return strings.ToLower(s[i])
}

func (s statement) number(i int) float32 { return quake.Number(s.word(i)) }

// A shader is a script's statements: its own, and those of each stage.
type shader struct {
	general []statement
	stages  [][]statement
}

// shaderKey is the same for every way of writing a shader's name.
func shaderKey(name string) string {
	name = resource.Fold(name)
	return strings.TrimSuffix(name, path.Ext(name))
}

// readScripts finds the wanted shaders in scripts/. Of two with one name, the first
// in a file wins. Between files the engine takes the last that it lists, and so
// the one in the lowest archive.
func readScripts(search *resource.Path, wanted map[string]bool) map[string]*shader {
	files := slices.DeleteFunc(search.List("scripts", false), func(name string) bool { return !strings.EqualFold(path.Ext(name), ".shader") })
	heights := map[string]int{}
	for _, file := range files {
		heights[file] = search.Height(file)
	}
	slices.SortStableFunc(files, func(a, b string) int { return heights[b] - heights[a] })
	found := make([]map[string]*shader, len(files))
	parallel.For(len(files), func(i int) {
		data, _ := resource.ReadFile(search, files[i]) // What cannot be read defines nothing.
		found[i] = parseScript(source.Text(data), wanted)
	})
	all := map[string]*shader{}
	for _, shaders := range found {
		maps.Copy(all, shaders)
	}
	return all
}

// parseScript takes a path that stands alone before a { as the start of a shader,
// even inside another. So a missing or extra brace spoils only its own shader.
// Quotes are dropped for the same reason.
func parseScript(text string, wanted map[string]bool) map[string]*shader {
	shaders := map[string]*shader{}
	var (
		current *shader // nil while passing over one that is not wanted
		words   statement
		line    int // of the words
		depth   int
	)
	finish := func() {
		switch {
		case current == nil || len(words) == 0:
		case depth == 1:
			current.general = append(current.general, slices.Clone(words))
		case depth == 2:
			current.stages[len(current.stages)-1] = append(current.stages[len(current.stages)-1], slices.Clone(words))
		}
		words = words[:0]
	}
	for s := script.New(strings.ReplaceAll(text, `"`, " "), "{}()", false); !s.Done(); {
		switch token := s.Next(); {
		case token.Is("{") && len(words) > 0 && (depth == 0 || len(words) == 1 && strings.Contains(words[0], "/")):
			if name := shaderKey(words[len(words)-1]); wanted[name] && shaders[name] == nil {
				current = &shader{}
				shaders[name] = current
			} else {
				current = nil
			}
			words, depth = words[:0], 1
		case token.Is("{"):
			if finish(); depth > 0 && current != nil {
				current.stages = append(current.stages, nil)
			}
			depth = min(depth, 1) * 2
		case token.Is("}"):
			finish()
			depth = max(depth-1, 0)
		case !token.Is("(") && !token.Is(")"):
			if token.Line != line {
				finish()
			}
			words, line = append(words, token.Text), token.Line
		}
	}
	finish()
	return shaders
}
