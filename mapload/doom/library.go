package doom

import (
	"path"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

// A namespace keeps lumps of one kind apart: a flat and a patch may share a name.
type namespace uint8

const (
	general namespace = iota
	flats
	sprites
	patches
	wholeTextures // pictures that are wall textures as they are
)

var (
	namespaceMarkers = map[string]namespace{"F": flats, "FF": flats, "S": sprites, "SS": sprites, "P": patches, "PP": patches, "TX": wholeTextures}
	namespaceFolders = [...]string{general: ".", flats: "flats", sprites: "sprites", patches: "patches", wholeTextures: "textures"}
)

type lumpKey struct {
	namespace
	name string
}

// A lump returns its bytes, or nothing if they cannot be read.
type lump func() []byte

// A composite is a wall texture that is made of patches.
type composite struct {
	width, height int
	scale         [2]float32
	patches       []placedPatch
}

type placedPatch struct {
	name string
	x, y int
}

// A library is the lumps of some WADs and archives, the later ones winning.
type library struct {
	lumps      map[lumpKey]lump
	composites map[string]composite
	// Animations run through names in the order in which they are listed.
	flatOrder, wallOrder []string
}

func newLibrary() *library {
	return &library{lumps: map[lumpKey]lump{}, composites: map[string]composite{}}
}

func (lib *library) read(space namespace, name string) []byte {
	if read := lib.lumps[lumpKey{space, name}]; read != nil {
		return read()
	}
	return nil
}

func (lib *library) add(space namespace, name string, read lump) {
	if lib.lumps[lumpKey{space, name}] = read; space == flats {
		lib.flatOrder = append(lib.flatOrder, name)
	}
	if space == sprites && len(name) == 8 { // It is another frame too, mirrored.
		lib.lumps[lumpKey{space, name[:6]}] = read
	}
}

func (lib *library) addWAD(w *wad) {
	space := general
	for _, e := range w.entries {
		prefix, suffix, _ := strings.Cut(e.name, "_")
		switch marked, isMarker := namespaceMarkers[prefix]; {
		case isMarker && suffix == "START":
			space = marked
		case isMarker && suffix == "END":
			space = general
		case e.size > 0:
			lib.add(space, e.name, func() []byte {
				data, _ := w.read(e) // A lump that is cut short counts as missing.
				return data
			})
		}
	}
	lib.readComposites()
}

// addFiles takes the files of a pk3 or a folder as lumps.
func (lib *library) addFiles(files *resource.Path) {
	for space, folder := range namespaceFolders {
		for _, file := range files.List(folder, folder != ".") {
			name := strings.ToUpper(strings.TrimSuffix(path.Base(file), path.Ext(file)))
			lib.add(namespace(space), name[:min(len(name), 8)], func() []byte {
				data, _ := resource.ReadFile(files, file) // The same.
				return data
			})
		}
	}
	lib.readComposites()
}

// readComposites takes in the TEXTURE lumps that were just added, with the PNAMES that is now on top.
func (lib *library) readComposites() {
	for _, list := range []string{"TEXTURE1", "TEXTURE2"} {
		data := lib.read(general, list)
		if delete(lib.lumps, lumpKey{general, list}); data == nil {
			continue
		}
		names := record.Table(record.At(lib.read(general, "PNAMES"), 4).Rest, 8, lumpName)
		offsets := record.At(data, 0)
		budget := len(data) // of patches, which entries that overlap could otherwise multiply
		for count := offsets.I32(); count > 0 && !offsets.Short; count-- {
			r := record.At(data, offsets.I32())
			name, c := readComposite(r, names, &budget)
			if !r.Short {
				lib.composites[name], lib.wallOrder = c, append(lib.wallOrder, name)
			}
		}
	}
}

func readComposite(r *record.Reader, patchNames []string, budget *int) (name string, c composite) {
	name = lumpName(r)
	r.U16() // flags
	for i := range c.scale {
		if c.scale[i] = float32(r.U8()) / 8; c.scale[i] == 0 { // ZDoom's use of two spare bytes
			c.scale[i] = 1
		}
	}
	c.width, c.height = r.I16(), r.I16()
	r.I32() // unused
	for count := r.I16(); count > 0 && !r.Short && *budget > 0; count, *budget = count-1, *budget-1 {
		x, y, number, _ := r.I16(), r.I16(), r.U16(), r.I32()
		if record.Has(patchNames, number) {
			c.patches = append(c.patches, placedPatch{patchNames[number], x, y})
		}
	}
	return name, c
}

// has reports whether there is a wall texture or a flat of a name.
func (lib *library) has(name string) bool {
	_, composed := lib.composites[name]
	return composed || lib.lumps[lumpKey{flats, name}] != nil || lib.lumps[lumpKey{wholeTextures, name}] != nil
}
