package mapload

import (
	"path"
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/grid"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

type format struct {
	name       string
	extensions []string
	sniff      func(data []byte) bool // may be nil
	load       func(*source.Input) (*scene.Level, error)
}

// formats are tried by content first, so that a misnamed file still opens, and
// then by extension. The last takes any other text.
var formats = []format{
	{"PNG maze", []string{".png"}, grid.SniffPNG, grid.LoadPNG},
	{"Mapwalk TOML", []string{".toml"}, grid.SniffTOML, grid.LoadTOML},
	{"text grid", []string{".txt", ".map", ".cub", ".des", ".csv", ".tsv", ".sok", ".xsb"}, nil, grid.LoadText},
}

func claimsName(file string) func(format) bool {
	return func(f format) bool { return slices.Contains(f.extensions, strings.ToLower(path.Ext(file))) }
}

func identify(in *source.Input) (format, error) {
	if i := slices.IndexFunc(formats, func(f format) bool { return f.sniff != nil && f.sniff(in.Data) }); i >= 0 {
		return formats[i], nil
	}
	if i := slices.IndexFunc(formats, claimsName(in.File)); i >= 0 {
		return formats[i], nil
	}
	if strings.ContainsRune(source.Head(in.Data), 0) {
		var names []string
		for _, f := range formats {
			names = append(names, f.name)
		}
		return format{}, diag.Errorf(in.At(0, 0), "not a map in a format that Mapwalk reads (%s)", strings.Join(names, ", "))
	}
	return formats[len(formats)-1], nil
}
