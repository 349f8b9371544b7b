package tiled

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/internal/cells"
)

// markWalls gives each cell its height, and asks for the art that will be seen.
func (w *world) markWalls() error {
	w.heights = make([]float32, w.bounds.Dx()*w.bounds.Dy())
	named := strings.Split(strings.ToLower(strings.ReplaceAll(w.in.Walls, ", ", ",")), ",")
	type verdict struct {
		traits
		known bool
	}
	for i := range w.sheets {
		s, verdicts := &w.sheets[i], map[uint32]verdict{}
		s.solid = s.solid || s.role == wallRole || s.role == collisionRole
		if w.in.Walls != "" {
			s.solid = slices.Contains(named, strings.ToLower(s.Name))
		}
		s.each(func(cell image.Point, gid uint32) {
			if !verdicts[gid].known {
				k := w.tilesets.find(gid)
				own := k.traits()
				if w.in.Walls != "" {
					own.solid = slices.Contains(named, strconv.Itoa(int(k.id&idBits)))
				}
				if verdicts[gid] = (verdict{own.or(s.traits), true}); s.shows(k) {
					w.tilesets.want(k)
				}
			}
			if t, height := verdicts[gid], &w.heights[w.offset(cell)]; t.height > 0 || t.solid && s.role != overheadRole {
				*height = max(*height, cmp.Or(t.height, cells.WallHeight))
			}
		})
	}
	covered := 0
	for i := range w.objects {
		if p := &w.objects[i]; p.layer.solid && p.art.set == nil {
			r := p.covers().Intersect(w.bounds)
			if covered += r.Dx() * r.Dy(); covered > cellLimit.Most {
				return w.in.Errorf(p.layer.title(), "%w", cellLimit.Check(covered))
			}
			for cell := range r.Dx() * r.Dy() {
				w.heights[w.offset(r.Min.Add(image.Pt(cell%r.Dx(), cell/r.Dx())))] = cmp.Or(p.layer.height, cells.WallHeight)
			}
		}
	}
	walls := len(slices.DeleteFunc(slices.Clone(w.heights), func(height float32) bool { return height == 0 }))
	w.in.Detail("columns", w.bounds.Dx())
	w.in.Detail("rows", w.bounds.Dy())
	w.in.Detail("walls", walls)
	if walls == 0 {
		w.in.Notef("nothing marks a wall, so the map is flat; --walls names a layer, or tile ids with commas between")
	}
	return nil
}
