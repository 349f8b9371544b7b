package grid

import (
	"bytes"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/mapwalk/mapwalk/mapload/diag"
)

// places knows the line of each key of a TOML file, which decoding forgets.
type places struct {
	file     string
	lines    map[string]int // by the key's parts, each after a zero byte
	keys     int            // with each part of a dotted one
	gridLine int            // of the grid's first row
}

// findPlaces reads as far as the text is well formed.
func findPlaces(file, text string) places {
	p := places{file: file, lines: map[string]int{}}
	data := []byte(text)
	offset, line := 0, 1
	// record notes a table or a key, whose offsets only grow.
	var record func(node *unstable.Node, path string) string
	record = func(node *unstable.Node, path string) string {
		const deepest = 4 // legend, symbol, light, and a key of that
		for parts := node.Key(); parts.Next(); p.keys++ {
			if strings.Count(path, "\x00") == deepest {
				continue
			}
			next := max(offset, int(parts.Node().Raw.Offset))
			offset, line = next, line+bytes.Count(data[offset:next], []byte("\n"))
			if path += "\x00" + string(parts.Node().Data); p.lines[path] == 0 {
				p.lines[path] = line
			}
		}
		if node.Kind == unstable.KeyValue && node.Value().Kind == unstable.InlineTable {
			for children := node.Value().Children(); children.Next(); {
				record(children.Node(), path)
			}
		}
		if strings.EqualFold(path, "\x00grid") {
			p.gridLine = line
			if rest, _, _ := strings.Cut(text[offset:], "\n"); strings.HasSuffix(rest, `'''`) || strings.HasSuffix(rest, `"""`) {
				p.gridLine++ // TOML drops a line end that follows the opening quotes.
			}
		}
		return path
	}
	var parser unstable.Parser
	parser.Reset(data)
	for table := ""; parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			record(node, table)
		} else {
			table = record(node, "")
		}
	}
	return p
}

// of returns the place of a key or, failing that, of the table that would hold it.
func (p places) of(key ...string) diag.Pos {
	at := diag.Pos{File: p.file}
	for ; len(key) > 0 && at.Line == 0; key = key[:len(key)-1] {
		at.Line = p.lines["\x00"+strings.Join(key, "\x00")]
	}
	return at
}
