package mapload

import (
	"path"
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/doom"
	"github.com/mapwalk/mapwalk/mapload/gltf"
	"github.com/mapwalk/mapwalk/mapload/grid"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/obj"
	"github.com/mapwalk/mapwalk/mapload/q1bsp"
	"github.com/mapwalk/mapwalk/mapload/q3bsp"
	"github.com/mapwalk/mapwalk/mapload/quakemap"
	"github.com/mapwalk/mapwalk/mapload/resource"
	"github.com/mapwalk/mapwalk/mapload/tiled"
	"github.com/mapwalk/mapwalk/scene"
)

type format struct {
	name       string
	extensions []string
	// commonExtensions says that files of these kinds are more often not maps.
	commonExtensions bool
	mostBytes        int64                  // if it is less than any file may be
	sniff            func(head []byte) bool // may be nil
	load             func(*source.Input) (*scene.Level, error)
	// levels, if not nil, names a file's levels for the folder that holds it. Such
	// a format reads only the parts of a file that it needs.
	levels func(*resource.Blob) []string
}

// formats are tried by content first, so that a misnamed file still opens, and
// then by extension. The last takes any other text.
var formats = []format{
	{name: "Doom WAD", extensions: []string{".wad"}, sniff: doom.Sniff, load: doom.Load, levels: doom.Levels},
	{name: "Quake BSP", extensions: []string{".bsp"}, sniff: q1bsp.Sniff, load: q1bsp.Load},
	{name: "Quake III BSP", sniff: q3bsp.Sniff, load: q3bsp.Load},
	{name: "glTF", extensions: []string{".glb", ".gltf"}, sniff: gltf.Sniff, load: gltf.Load},
	{name: "Tiled", extensions: []string{".tmx", ".tmj"}, sniff: tiled.Sniff, load: tiled.Load},
	{name: "Quake map", sniff: quakemap.Sniff, load: quakemap.Load},
	{name: "OBJ", extensions: []string{".obj"}, sniff: obj.Sniff, load: obj.Load},
	{name: "Tiled", extensions: []string{".json"}, commonExtensions: true, load: tiled.Load},
	{name: "PNG maze", extensions: []string{".png"}, commonExtensions: true, sniff: grid.SniffPNG, load: grid.LoadPNG},
	{name: "Mapwalk TOML", extensions: []string{".toml"}, commonExtensions: true, mostBytes: grid.MaxTextBytes, sniff: grid.SniffTOML, load: grid.LoadTOML},
	{
		name: "text grid", extensions: []string{".txt", ".map", ".cub", ".des", ".csv", ".tsv", ".sok", ".xsb"},
		commonExtensions: true, mostBytes: grid.MaxTextBytes, load: grid.LoadText,
	},
}

func claimsName(file string) func(format) bool {
	return func(f format) bool { return slices.Contains(f.extensions, strings.ToLower(path.Ext(file))) }
}

func identify(in *source.Input) (format, error) {
	head := in.Blob.Head()
	if i := slices.IndexFunc(formats, func(f format) bool { return f.sniff != nil && f.sniff(head) }); i >= 0 {
		return formats[i], nil
	}
	if i := slices.IndexFunc(formats, claimsName(in.File)); i >= 0 {
		return formats[i], nil
	}
	if strings.ContainsRune(source.Text(head), 0) {
		var names []string
		for _, f := range formats {
			if !slices.Contains(names, f.name) {
				names = append(names, f.name)
			}
		}
		return format{}, diag.Errorf(in.At(0, 0), "not a map in a format that Mapwalk reads (%s)", strings.Join(names, ", "))
	}
	return formats[len(formats)-1], nil
}
