package grid

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/scene"
)

// warnOfShutRooms finds the open cells that no start is joined to. Those that
// touch the sheet's edge are outside the walls, and no room.
func (w *world) warnOfShutRooms(starts []camera.Pose) {
	const mostRooms = 20
	seen := make([]bool, len(w.cells))
	flood := func(from image.Point) (size int, outside bool) {
		for pending := []image.Point{from}; len(pending) > 0; {
			p := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if outside = outside || !p.In(w.Rectangle); p.In(w.Rectangle) && !seen[w.offset(p)] && !w.tile(p).Type.solid() {
				seen[w.offset(p)], size = true, size+1
				pending = append(pending, p.Add(step(0)), p.Add(step(1)), p.Add(step(2)), p.Add(step(3)))
			}
		}
		return size, outside
	}
	for _, start := range starts {
		flood(image.Pt(int(start.Eye[0]/float64(w.cellSize)), int(start.Eye[1]/float64(w.cellSize))))
	}
	for p := range w.all() {
		if size, outside := flood(p); size > 0 && !outside && len(w.in.Spots) < mostRooms {
			w.in.Warnf(w.in.Part(fmt.Sprintf("cell %d,%d", p.X, p.Y)), "this room of %d cells cannot be reached", size)
			w.in.SeenFrom(camera.Pose{Eye: camera.Widen(w.centre(p)).Add(mgl64.Vec3{2: scene.Human().EyeHeight})})
		}
	}
}
