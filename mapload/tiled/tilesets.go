package tiled

import (
	"cmp"
	"encoding/hex"
	"image"
	"image/color"
	"image/draw"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/internal/textures"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

// A global tile id's top four bits are flags.
const (
	flipAcross   = 1 << 31
	flipDown     = 1 << 30
	flipDiagonal = 1 << 29
	idBits       = 1<<28 - 1
)

// A set is a tileset that has been read.
type set struct {
	tileset
	file    string // that it is in
	markers bool   // its tiles mark collisions, and are not art
	tiles   map[uint32]*tileInfo
	pixels  map[string]*image.NRGBA // by the path that is written
}

// tilesets finds the tiles of a map.
type tilesets struct {
	in        *source.Input
	sets      []*set // by first id
	queue     textures.Queue
	cell      image.Point // pixels
	pictures  map[artKey]*image.NRGBA
	cutPixels int                // of the pictures
	read      map[[2]string]*set // external ones, by the folder that names them and their path
}

type artKey struct {
	*set
	id uint32 // within the set, with flips
}

// readBeside decodes a file that another names, and returns where it was found.
func readBeside(in *source.Input, from, name string, into any) (string, error) {
	fsys, file, found := in.Locate(in.FS, from, name)
	if !found {
		return "", diag.Errorf(diag.Pos{File: from}, "%s is not found", name)
	}
	data, err := resource.ReadRegular(fsys, file)
	if err != nil {
		return "", diag.InFile(file, err)
	}
	return file, decode(file, data, into)
}

// open reads a tileset, from its own file if it has one. One that cannot be read has stand-ins for tiles.
func (t *tilesets) open(from string, listed tileset) *set {
	key := [2]string{path.Dir(from), path.Clean(listed.Source)}
	if t.read[key] != nil && listed.Source != "" {
		again := *t.read[key]
		again.FirstGID = listed.FirstGID
		return &again
	}
	s := &set{tileset: listed, file: from, tiles: map[uint32]*tileInfo{}, pixels: map[string]*image.NRGBA{}}
	if listed.Source != "" {
		var err error
		t.read[key] = s
		if s.file, err = readBeside(t.in, from, listed.Source, &s.tileset); err != nil {
			t.in.Warnings, t.in.MissingTextures = append(t.in.Warnings, diag.InFile(from, err)), append(t.in.MissingTextures, listed.Source)
			s.tileset = tileset{}
		}
	}
	s.FirstGID, s.markers = listed.FirstGID, roleNames[collisionRole].MatchString(s.Name)
	for i := range s.Tiles {
		s.tiles[s.Tiles[i].ID] = &s.Tiles[i]
	}
	return s
}

func newTilesets(in *source.Input, doc *document) *tilesets {
	t := &tilesets{in: in, cell: image.Pt(doc.TileWidth, doc.TileHeight), pictures: map[artKey]*image.NRGBA{}, read: map[[2]string]*set{}}
	for _, listed := range doc.Tilesets {
		t.sets = append(t.sets, t.open(in.File, listed))
	}
	slices.SortStableFunc(t.sets, func(a, b *set) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	if len(t.sets) == 0 || t.sets[0].FirstGID > 1 {
		t.sets = slices.Insert(t.sets, 0, t.open(in.File, tileset{FirstGID: 1}))
	}
	return t
}

// find returns a tile of the set with the greatest first id that is not above its own.
func (t *tilesets) find(gid uint32) artKey {
	s := t.sets[max(sort.Search(len(t.sets), func(i int) bool { return t.sets[i].FirstGID > gid&idBits })-1, 0)]
	return artKey{s, gid - s.FirstGID}
}

func (k artKey) traits() traits {
	if info := k.tiles[k.id&idBits]; info != nil {
		return traitsOf(info.Properties)
	}
	return traits{}
}

func (k artKey) image() imageRef {
	if info := k.tiles[k.id&idBits]; info != nil && info.Image.Source != "" {
		return info.Image
	}
	return imageRef{k.Image.Source, cmp.Or(k.Image.Trans, k.TransparentColor)}
}

// want queues the picture that a tile is cut from.
func (t *tilesets) want(k artKey) {
	if name := k.image().Source; name != "" && k.pixels[name] == nil {
		k.pixels[name] = t.queue.Named(t.in, k.file, name)
	}
}

// art returns a tile's picture, flipped, once the queue is decoded.
func (t *tilesets) art(k artKey) *image.NRGBA {
	if t.pictures[k] == nil && t.cutPixels > tileLimit.Most { // The load will fail.
		t.pictures[k] = standIn(image.Pt(1, 1), 0)
	} else if t.pictures[k] == nil {
		t.pictures[k] = flipped(t.cut(k), k.id)
		t.cutPixels += len(t.pictures[k].Pix) / 4
	}
	return t.pictures[k]
}

func (t *tilesets) cut(k artKey) *image.NRGBA {
	ref, id := k.image(), int(k.id&idBits)
	whole := k.pixels[ref.Source]
	if whole == nil || whole == assets.Texture("missing") {
		return standIn(t.cell, id)
	}
	from := whole.Rect
	if ref.Source == k.Image.Source {
		size := image.Pt(max(k.TileWidth, 1), max(k.TileHeight, 1))
		pitch := size.Add(image.Pt(max(k.Spacing, 0), max(k.Spacing, 0)))
		columns := max(cmp.Or(k.Columns, (whole.Rect.Dx()-k.Margin+k.Spacing)/pitch.X), 1)
		from = image.Rectangle{Max: size}.Add(image.Pt(k.Margin+id%columns*pitch.X, k.Margin+id/columns*pitch.Y)).Intersect(whole.Rect)
	}
	if from.Empty() {
		return standIn(t.cell, id)
	}
	tile := image.NewNRGBA(image.Rectangle{Max: from.Size()})
	draw.Draw(tile, tile.Rect, whole, from.Min, draw.Src)
	if key, err := hex.DecodeString(strings.TrimPrefix(ref.Trans, "#")); err == nil && len(key) == 3 {
		for pixel := range slices.Chunk(tile.Pix, 4) {
			if [3]byte(pixel) == [3]byte(key) {
				clear(pixel)
			}
		}
	}
	return tile
}

// standIn is a bordered square, in a shade of the tile's own so that the map's pattern shows.
func standIn(size image.Point, id int) *image.NRGBA {
	tile := image.NewNRGBA(image.Rectangle{Max: size})
	shade := color.NRGBA{uint8(150 + id*37%60), uint8(150 + id*23%50), uint8(160 + id*11%60), 255}
	draw.Draw(tile, tile.Rect, image.NewUniform(color.NRGBA{130, 110, 140, 255}), image.Point{}, draw.Src)
	draw.Draw(tile, tile.Rect.Inset(1), image.NewUniform(shade), image.Point{}, draw.Src)
	return tile
}

// flipped applies the diagonal flip first, and then the other two.
func flipped(tile *image.NRGBA, gid uint32) *image.NRGBA {
	if gid&(flipAcross|flipDown|flipDiagonal) == 0 {
		return tile
	}
	size := tile.Rect.Size()
	if gid&flipDiagonal != 0 {
		size = image.Pt(size.Y, size.X)
	}
	result := image.NewNRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		x, y := i%size.X, i/size.X
		if gid&flipAcross != 0 {
			x = size.X - 1 - x
		}
		if gid&flipDown != 0 {
			y = size.Y - 1 - y
		}
		if gid&flipDiagonal != 0 {
			x, y = y, x
		}
		result.SetNRGBA(i%size.X, i/size.X, tile.NRGBAAt(x, y))
	}
	return result
}
