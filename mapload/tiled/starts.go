package tiled

import (
	"cmp"
	"image"
	"math"
	"regexp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/internal/cells"
	"github.com/mapwalk/mapwalk/scene"
)

var playerWord = regexp.MustCompile(`(?i)player|hero|start`)

// isStart takes "spawn" for a type only if the object has no name: with one, it is a monster's.
func (p *placedObject) isStart() bool {
	isStart, kind := roleNames[startRole].MatchString, cmp.Or(p.Type, p.Class)
	return isStart(p.Name) || isStart(kind) && (p.Name == "" || playerWord.MatchString(kind+p.Name)) || p.layer.role == startRole && p.Name+kind == ""
}

func (w *world) starts() (poses []camera.Pose) {
	ground := cells.Ground{Rectangle: image.Rectangle{Max: w.bounds.Size()}, Footings: make([]cells.Footing, len(w.heights))}
	// The bare ground between tiles counts only if no open cell has a tile.
	for _, bareCounts := range []bool{false, true} {
		for i, height := range w.heights {
			if height == 0 && (bareCounts || w.floors[i] > 0) {
				ground.Footings[i] = cells.Good
			}
		}
		if slices.Contains(ground.Footings, cells.Good) {
			break
		}
	}
	open := func(p image.Point) bool { return p.In(ground.Rectangle) && w.heights[p.Y*ground.Max.X+p.X] == 0 }
	// A view along the map's edge is half of bare ground.
	inView := func(p image.Point) bool {
		return ground.Footing(p) == cells.Good && p.In(ground.Inset(min(ground.Dx(), ground.Dy())/16))
	}
	var places []image.Point
	for i := range w.objects {
		if p := &w.objects[i]; p.isStart() {
			places = append(places, image.Pt(int(math.Floor(p.foot[0])), int(math.Floor(p.foot[1]))).Sub(w.bounds.Min))
		}
	}
	for i := range w.sheets {
		if w.sheets[i].role == startRole {
			w.sheets[i].each(func(cell image.Point, _ uint32) { places = append(places, cell.Sub(w.bounds.Min)) })
		}
	}
	if places = slices.DeleteFunc(places, func(p image.Point) bool { return !open(p) }); len(places) == 0 {
		if p, ok := ground.OpenCell(); ok {
			places = append(places, p)
			w.in.GuessStartf("no start lies on open ground, so it is column %d, row %d", p.X+w.bounds.Min.X, p.Y+w.bounds.Min.Y)
		}
	}
	for _, p := range places[:min(len(places), 256)] {
		cell := p.Add(w.bounds.Min)
		eye := mgl64.Vec3{(float64(cell.X) + 0.5) * float64(w.cellSize), (float64(cell.Y) + 0.5) * float64(w.cellSize), scene.Human().EyeHeight}
		poses = append(poses, camera.Pose{Eye: eye}.Turned(float32(cells.MostOpenSide(p, inView))*camera.East, 0))
	}
	return poses
}
