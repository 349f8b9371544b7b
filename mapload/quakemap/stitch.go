package quakemap

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload/internal/brush"
	"github.com/mapwalk/mapwalk/scene"
)

// stitch welds the pieces' corners, and gives each edge a corner wherever another
// piece has one on it, so that no crack opens there.
func stitch(bodies []body) {
	var points []mgl64.Vec3
	owners := make([][2]int, len(bodies)) // the span of points that each body has
	for i := range bodies {
		b, first := &bodies[i], len(points)
		for j := range b.pieces {
			corners := b.pieces[j].corners
			for k := range corners {
				if corners[k] = weld(corners[k]); b.substance != air && !slices.Contains(points[max(first, len(points)-64):], corners[k]) {
					points = append(points, corners[k])
				}
			}
			b.pieces[j].corners = slices.Compact(corners)
		}
		owners[i] = [2]int{first, len(points)}
	}
	parallel.Chunks(len(bodies), 256, func(first, end int) {
		var candidates, onFace []mgl64.Vec3
		for i := first; i < end; i++ {
			b, reach := &bodies[i], bodies[i].reach()
			candidates = candidates[:0]
			for _, j := range b.near {
				for _, point := range points[owners[j][0]:owners[j][1]] {
					if at := camera.Narrow(point); reach.Overlaps(&scene.Box{Min: at, Max: at}) {
						candidates = append(candidates, point)
					}
				}
			}
			for j := 0; j < len(b.pieces) && b.substance != air; j++ {
				p := &b.pieces[j]
				onFace = onFace[:0]
				for k := range candidates {
					if math.Abs(b.planes[p.side].Height(&candidates[k])) < onEdge {
						onFace = append(onFace, candidates[k])
					}
				}
				p.corners = withPoints(p.corners, onFace)
			}
		}
	})
}

// onEdge is how near an edge, in units, a welded point is on it.
const onEdge = 0.01

func withPoints(corners brush.Winding, points []mgl64.Vec3) brush.Winding {
	for i := 0; i < len(corners); i++ {
		from, to := &corners[i], &corners[(i+1)%len(corners)]
		ex, ey, ez := to[0]-from[0], to[1]-from[1], to[2]-from[2]
		length := math.Sqrt(ex*ex + ey*ey + ez*ez)
		nearest, least := -1, length-2*onEdge
		for k := range points {
			px, py, pz := points[k][0]-from[0], points[k][1]-from[1], points[k][2]-from[2]
			if along := (px*ex + py*ey + pz*ez) / length; along > 2*onEdge && along < least && px*px+py*py+pz*pz-along*along < onEdge*onEdge {
				nearest, least = k, along
			}
		}
		if nearest >= 0 { // The next turn goes on from it.
			corners = slices.Insert(corners, i+1, points[nearest])
		}
	}
	return corners
}
