// Package tiled loads the orthogonal maps of the Tiled editor, from XML or JSON.
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/mapload/internal/cells"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

const largestTile = 2048 // pixels

// groundColor shows where no tile does.
var groundColor = color.NRGBA{118, 122, 112, 255}

// A world is a map on its way to being a level.
type world struct {
	*document
	in       *source.Input
	cellSize float32
	sheets   []sheet
	objects  []placedObject
	tilesets *tilesets
	stacks   *stacks

	bounds           image.Rectangle // in the map's own cells
	floors, overhead []int32         // each cell's stack, row by row
	heights          []float32       // of each cell's wall, or zero
	builder          scene.Builder
}

// Load loads a map.
func Load(in *source.Input) (*scene.Level, error) {
	go assets.DaySky()
	w := &world{document: &document{}, in: in, cellSize: float32(cmp.Or(in.Scale, cells.UsualSize))}
	if err := w.read(); err != nil {
		return nil, err
	}
	w.readObjects()
	if err := w.markWalls(); err != nil {
		return nil, err
	}
	in.Lap("parse")
	if err := w.tilesets.queue.Decode(in); err != nil {
		return nil, err
	}
	if err := w.layTiles(); err != nil {
		return nil, err
	}
	plan := w.plan()
	in.Lap("textures")

	w.addSprites()
	if err := tileLimit.Check(w.tilesets.cutPixels); err != nil {
		return nil, err
	}
	w.addGround(plan)
	occlusion := plan.Occlude()
	plan.Mesh(&w.builder, occlusion)
	level := &scene.Level{
		Mesh: w.builder.Build(), Lightmap: occlusion.Lightmap, Sky: assets.DaySky(), Fog: &scene.Fog{Color: assets.Haze, Reach: 1},
		Starts: w.starts(), Body: scene.Human(), Units: scene.Units{MapFromFile: mgl64.Ident3().Mul(float64(w.cellSize))},
		Locate: cells.Locate(w.cellSize),
		// A floor keeps its tiles' own colours.
		Shading: &scene.Shading{ToSun: scene.Daylight().ToSun, Sun: mgl32.Vec3{0.3, 0.3, 0.3}, Sky: mgl32.Vec3{0.8, 0.8, 0.8}, Ground: mgl32.Vec3{0.7, 0.7, 0.7}},
	}
	// The ground plane is no part of the map.
	level.Bounds.Min, level.Bounds.Max = w.corner(image.Point{}).Vec3(0), w.corner(w.bounds.Size()).Vec3(level.Bounds.Max.Z())
	in.Lap("mesh")
	return level, nil
}

// corner returns the north-west corner of a cell, counted from that of the bounds, in map space.
func (w *world) corner(p image.Point) mgl32.Vec2 {
	return mgl32.Vec2{float32(w.bounds.Min.X + p.X), float32(w.bounds.Min.Y + p.Y)}.Mul(w.cellSize)
}

func (w *world) offset(cell image.Point) int {
	return (cell.Y-w.bounds.Min.Y)*w.bounds.Dx() + cell.X - w.bounds.Min.X
}

func (w *world) read() error {
	in := w.in
	if err := decode(in.File, in.Data, w.document); err != nil {
		return err
	}
	switch {
	case w.Orientation == "":
		return errors.New("this is not a Tiled map: it has no orientation")
	case !strings.EqualFold(w.Orientation, "orthogonal"):
		return fmt.Errorf("this map is %s, and only orthogonal ones can be walked", w.Orientation)
	case min(w.TileWidth, w.TileHeight) < 1 || max(w.TileWidth, w.TileHeight) > largestTile:
		return fmt.Errorf("its tiles are %dx%d pixels, and must be 1 to %d a side", w.TileWidth, w.TileHeight, largestTile)
	}
	if _, err := in.ChooseLevel([]string{in.Stem()}); err != nil {
		return err
	}
	w.sheets, w.tilesets = flatten(nil, w.Layers, sheet{opacity: 1}), newTilesets(in, w.document)
	if err := checkSizes(in, w.sheets); err != nil {
		return err
	}
	for i := range w.sheets {
		s := &w.sheets[i]
		if err := s.readTiles(in); err != nil {
			return err
		}
		for _, c := range s.chunks {
			w.bounds = w.bounds.Union(c.Rectangle)
		}
		if s.kind() == "imagelayer" && !s.hidden {
			in.Warnf(in.Part(s.title()), "image layers are not drawn")
		}
	}
	if w.bounds.Empty() {
		w.bounds = image.Rect(0, 0, max(w.Width, 1), max(w.Height, 1))
	}
	return cells.CheckSize(w.bounds.Size())
}

// shows reports whether a tile on the layer is art.
func (s *sheet) shows(k artKey) bool {
	return !s.hidden && s.role != collisionRole && s.role != startRole && !k.markers
}
