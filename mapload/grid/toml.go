package grid

import (
	"cmp"
	"errors"
	"image"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/limit"
	"github.com/mapwalk/mapwalk/mapload/internal/optional"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/resource"
	"github.com/mapwalk/mapwalk/scene"
)

// formatVersion is the newest version of the TOML format. Every older one must still open.
const formatVersion = 1

// A document is a TOML map or legend, or what another dialect's header says.
type document struct {
	Version  *int     `toml:"version"`
	Name     string   `toml:"name"`
	CellSize *float64 `toml:"cell_size"` // metres
	Grid     string   `toml:"grid"`
	Ambient  *srgb    `toml:"ambient"`
	SkyColor *srgb    `toml:"sky_color"`
	FogColor *srgb    `toml:"fog_color"`
	Sun      *sun     `toml:"sun"`
	Defaults tile     `toml:"defaults"`
	Legend   legend   `toml:"legend"`

	fsys         fs.FS // where the images that it names are
	places       places
	arrival      *image.Point // near where to start, if no cell says
	wallImages   [4]string    // by the side toward which one looks
	wallImagesAt [4]diag.Pos
}

type sun struct {
	Azimuth   *bearing `toml:"azimuth"`
	Elevation *float64 `toml:"elevation"` // degrees
	Color     *srgb    `toml:"color"`
	Strength  *float64 `toml:"strength"`
}

// The decoder's time grows as the square of the keys.
var keyLimit = limit.Limit{Most: 8000, What: "keys"}

var tomlGridKey = regexp.MustCompile(`(?mi)^\s*grid\s*=\s*['"]`)

// SniffTOML reports whether a file looks like a map in Mapwalk's own format.
func SniffTOML(head []byte) bool { return tomlGridKey.MatchString(source.Text(head)) }

// LoadTOML loads a map in Mapwalk's own format.
func LoadTOML(in *source.Input) (*scene.Level, error) {
	doc, err := parseDocument(in, in.FS, in.File, in.Data)
	if err != nil {
		return nil, err
	}
	if _, err := in.ChooseLevel([]string{cmp.Or(doc.Name, "1")}); err != nil {
		return nil, err
	}
	if strings.TrimSpace(doc.Grid) == "" {
		return nil, diag.Errorf(doc.places.of("grid"), "there is no grid: add grid = '''…''' above the first [table], or use this file with --legend")
	}
	p := page{rows: splitLines(strings.TrimRight(doc.Grid, " \t\n"), doc.places.gridLine)}
	s, err := p.read(in)
	if err != nil {
		return nil, err
	}
	return build(in, s, mapwalk, doc)
}

// readLegend reads the file that --legend names, or returns an empty document.
func readLegend(in *source.Input) (*document, error) {
	if in.Legend == "" {
		return &document{}, nil
	}
	name := filepath.ToSlash(in.Legend)
	data, err := resource.ReadFile(in.Disk(), name)
	if err != nil {
		return nil, diag.InFile(name, err)
	}
	return parseDocument(in, in.Disk(), name, data)
}

func parseDocument(in *source.Input, fsys fs.FS, file string, data []byte) (*document, error) {
	text, err := decodeText(data, diag.Pos{File: file})
	if err != nil {
		return nil, err
	}
	doc := &document{fsys: fsys, places: findPlaces(file, text)}
	if err := keyLimit.Check(doc.places.keys); err != nil {
		return nil, diag.InFile(file, err)
	}
	err = toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(doc)
	// The version comes first: what a later one allows may be an error in this one.
	if version := optional.Or(doc.Version, formatVersion); version > formatVersion || version < 1 && err == nil {
		return nil, diag.Errorf(doc.places.of("version"), "this is version %d of the format, and this Mapwalk reads 1 to %d", version, formatVersion)
	}
	at := func(e *toml.DecodeError) diag.Pos {
		row, column := e.Position()
		return diag.Pos{File: file, Line: row, Column: column}
	}
	if strict, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for i := range strict.Errors {
			in.Warnf(at(&strict.Errors[i]), "unknown key %s is ignored", strings.Join(strict.Errors[i].Key(), "."))
		}
	} else if failed, ok := errors.AsType[*toml.DecodeError](err); ok {
		return nil, diag.Errorf(at(failed), "%s", plainCause(failed))
	} else if err != nil {
		return nil, diag.InFile(file, err)
	}
	if doc.Version == nil {
		in.Warnf(diag.Pos{File: file, Line: 1}, "there is no version, so 1 is assumed; add version = 1")
	}
	return doc, doc.check()
}

var goTypeInError = regexp.MustCompile(`cannot decode TOML (.+?) into .*?(\w+)$`)

// plainCause rewords an error that speaks of Go's types.
func plainCause(e *toml.DecodeError) string {
	cause := strings.TrimPrefix(e.Error(), "toml: ")
	match := goTypeInError.FindStringSubmatch(cause)
	if match == nil {
		return cause
	}
	wanted := map[string]string{
		"float64": "a number", "int": "a whole number", "bool": "true or false", "string": "text in quotes",
		"kind": "a type in quotes", "srgb": `a colour, "#rrggbb"`, "bearing": "a direction",
	}
	return "expected " + cmp.Or(wanted[match[2]], "a table") + ", not this " + match[1]
}

// check refuses values that are out of range, and gives each tile its place.
func (d *document) check() error {
	var first error
	within := func(value *float64, low, high float64, key ...string) {
		if first == nil && value != nil && !(*value >= low && *value <= high) {
			first = diag.Errorf(d.places.of(key...), "%s is %v, and must be from %v to %v", key[len(key)-1], *value, low, high)
		}
	}
	checkTile := func(t *tile, key ...string) {
		t.at = d.places.of(key...)
		if t.Type = kind(strings.ToLower(string(t.Type))); first == nil && t.Type != unknown && !slices.Contains(kinds, t.Type) {
			first = diag.Errorf(d.places.of(append(key, "type")...), "unknown type %q; the types are %v", t.Type, kinds)
		}
		within((*float64)(t.Facing), -360, 360, append(key, "facing")...)
		within(t.Floor, -1000, 1000, append(key, "floor")...)
		within(t.Ceiling, -1000, 1000, append(key, "ceiling")...)
		if t.Light != nil {
			within(t.Light.Strength, 0, 100, append(key, "light", "strength")...)
			within(t.Light.Height, 0, 1000, append(key, "light", "height")...)
			within(t.Light.Range, 0.1, 200, append(key, "light", "range")...)
		}
	}
	within(d.CellSize, 0.25, 16, "cell_size")
	if d.Sun != nil {
		within((*float64)(d.Sun.Azimuth), -360, 360, "sun", "azimuth")
		within(d.Sun.Elevation, 1, 90, "sun", "elevation")
		within(d.Sun.Strength, 0, 100, "sun", "strength")
	}
	checkTile(&d.Defaults, "defaults")
	if err := symbolLimit.Check(len(d.Legend)); err != nil {
		return diag.Errorf(d.places.of("legend"), "%w", err)
	}
	for _, symbol := range slices.Sorted(maps.Keys(d.Legend)) {
		t := d.Legend[symbol]
		checkTile(&t, "legend", symbol)
		d.Legend[symbol] = t
	}
	return first
}
