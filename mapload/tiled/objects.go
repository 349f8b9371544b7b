package tiled

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/scene"
)

// A placedObject is an object with its template applied, measured in cells.
type placedObject struct {
	object
	layer      *sheet
	art        artKey     // its set is nil unless it is a tile
	foot, size mgl64.Vec2 // the middle of a shape, or of a tile's lower edge
}

func (w *world) readObjects() {
	type opened struct {
		template
		*set
	}
	templates := map[string]*opened{}
	for i := range w.sheets {
		s := &w.sheets[i]
		for _, o := range s.Objects {
			p := placedObject{object: o, layer: s}
			if o.GID != 0 {
				p.art = w.tilesets.find(o.GID)
			}
			if o.Template != "" {
				if templates[o.Template] == nil {
					t := &opened{}
					file, err := readBeside(w.in, w.in.File, o.Template, &t.template)
					if t.set, templates[o.Template] = w.tilesets.open(file, t.Tileset), t; err != nil {
						w.in.Warnings = append(w.in.Warnings, diag.InFile(w.in.File, err))
					}
				}
				t := templates[o.Template]
				p.Name, p.Type, p.Width, p.Height = cmp.Or(o.Name, t.Object.Name), cmp.Or(o.Type, t.Object.Type), cmp.Or(o.Width, t.Object.Width), cmp.Or(o.Height, t.Object.Height)
				if o.GID == 0 && t.Object.GID != 0 {
					p.art = artKey{t.set, t.Object.GID - t.FirstGID}
				}
			}
			inCells := func(x, y float64) mgl64.Vec2 { return mgl64.Vec2{x / float64(w.TileWidth), y / float64(w.TileHeight)} }
			p.size = inCells(p.Width.numberOr(0), p.Height.numberOr(0))
			p.foot = inCells(p.X.numberOr(0)+s.offset[0], p.Y.numberOr(0)+s.offset[1]).Add(p.size.Mul(0.5))
			if p.art.set != nil { // A tile is placed by its lower left corner.
				p.foot[1] -= p.size[1]
				w.tilesets.want(p.art)
			}
			w.objects = append(w.objects, p)
		}
	}
}

// covers returns the cells whose middles are inside the object's rectangle.
func (p *placedObject) covers() image.Rectangle {
	low, high := p.foot.Sub(p.size.Mul(0.5)), p.foot.Add(p.size.Mul(0.5))
	return image.Rect(int(math.Round(low[0])), int(math.Round(low[1])), int(math.Round(high[0])), int(math.Round(high[1])))
}

// addSprites stands the tile objects up, each where the middle of its picture lies on the map.
func (w *world) addSprites() {
	materials := map[artKey]uint16{}
	for i := range w.objects {
		p := &w.objects[i]
		if p.art.set == nil || p.layer.hidden || p.Visible.isFalse() || p.layer.role == collisionRole || p.isStart() {
			continue
		}
		material, made := materials[p.art]
		if !made && len(w.builder.Materials) < scene.MaxMaterials {
			art := new(*w.tilesets.art(p.art))
			art.Pix = slices.Clone(art.Pix)
			picture.Bleed(art)
			material = w.add(scene.Material{Name: p.art.Name, Texture: art, Passable: true,
				Style: scene.Style{Unlit: true, Cutout: true, Crisp: true, Thing: true, Sprite: scene.AxialSprite}})
			materials[p.art] = material
		}
		pixels := w.tilesets.art(p.art).Rect.Size()
		width := float32(cmp.Or(p.size[0], float64(pixels.X)/float64(w.TileWidth))) * w.cellSize
		height := float32(cmp.Or(p.size[1], float64(pixels.Y)/float64(w.TileHeight))) * w.cellSize
		foot := mgl32.Vec2{float32(p.foot[0]), float32(p.foot[1] + max(p.size[1]/2-0.5, 0))}.Mul(w.cellSize)
		var corners [4]scene.Vertex
		for j, uv := range [...]mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			const inset = 0.002 // so that the opposite edge does not wrap into view
			corners[j] = scene.Vertex{
				Position: foot.Vec3((1 - uv[1]) * height), UV: uv.Mul(1 - 2*inset).Add(mgl32.Vec2{inset, inset}),
				Normal: scene.Normal{2: 127}, LightUV: scene.SpriteOffset((uv[0]-0.5)*width, 0),
			}
		}
		w.builder.AddQuad(material, 0, corners)
	}
}
