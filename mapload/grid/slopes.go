package grid

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/cells"
)

// uphill returns the way that stairs or a ramp climb: as the tile says, or toward
// the highest floor beside its run.
func (w *world) uphill(p image.Point) (side cells.Side, before, after int, top float32) {
	t := w.tile(p)
	run := func(side cells.Side) (count int) {
		for q := p.Add(step(side)); count < 64 && q.In(w.Rectangle) && w.at(q) == w.at(p); q = q.Add(step(side)) {
			count++
		}
		return count
	}
	top = t.floorZ()
	for candidate := range cells.Side(4) {
		if t.Facing != nil && t.Facing.side() != candidate {
			continue
		}
		if landing := w.tile(p.Add(step(candidate).Mul(run(candidate) + 1))); !landing.Type.solid() && landing.floorZ() > top {
			side, top = candidate, landing.floorZ()
		}
	}
	return side, run((side + 2) % 4), run(side), top
}

// climb returns the heights at which one enters and leaves a cell on the way up.
// A run of stairs shares the rise from its floor to the floor beyond it.
func (w *world) climb(p image.Point) (low, high float32) {
	t := w.tile(p)
	if t.Type != stairs && t.Type != ramp {
		return t.floorZ(), t.floorZ()
	}
	_, before, after, top := w.uphill(p)
	share := (top - t.floorZ()) / float32(before+after+1)
	return t.floorZ() + share*float32(before), top - share*float32(after)
}

// slope adds one cell of stairs or of a ramp.
func (s *sculptor) slope(p image.Point, t *tile) {
	low, high := s.climb(p)
	if low == high {
		if symbol := s.symbols[s.at(p)]; !s.warnedOf(symbol.first) {
			s.in.Warnf(symbol.first, "%q at column %d, row %d leads to no higher floor, so it is flat", symbol.text, p.X, p.Y)
		}
		return
	}
	low, high = low-t.floorZ(), high-t.floorZ()
	s.facing, _, _, _ = s.uphill(p)
	half, tread, riser := s.cellSize/2, s.palette.floor(t), s.palette.walls(t)[0]

	profile := []mgl32.Vec2{{half, low}, {-half, high}} // y and z, from the foot up
	if t.Type == stairs {
		steps := min(int(math.Ceil(float64(high-low)/0.25-1e-3)), 64)
		profile = profile[:1]
		for i := range steps {
			z := low + (high-low)*float32(i+1)/float32(steps)
			profile = append(profile, mgl32.Vec2{profile[2*i].X(), z}, mgl32.Vec2{half - s.cellSize*float32(i+1)/float32(steps), z})
		}
	}
	for i, to := range profile[1:] {
		from, material := profile[i], tread
		if from.X() == to.X() {
			material = riser
		} else {
			s.flanks(p, riser, from, to)
		}
		s.polygon(material, mgl32.Vec3{half, from[0], from[1]}, mgl32.Vec3{-half, from[0], from[1]},
			mgl32.Vec3{-half, to[0], to[1]}, mgl32.Vec3{half, to[0], to[1]})
	}
}

// flanks closes the sides under one tread, where no wall or twin hides them.
func (s *sculptor) flanks(p image.Point, material uint16, from, to mgl32.Vec2) {
	for _, turn := range [...]cells.Side{1, 3} {
		beside := p.Add(step((s.facing + turn) % 4))
		low, high := s.climb(p)
		if otherLow, otherHigh := s.climb(beside); s.tile(beside).Type.solid() || otherLow >= high ||
			s.tile(beside) == s.tile(p) && otherLow == low && otherHigh == high {
			continue
		}
		x, right, left := s.cellSize/2, to, from
		if turn == 3 {
			x, right, left = -x, from, to
		}
		s.polygon(material, mgl32.Vec3{x, right[0], 0}, mgl32.Vec3{x, left[0], 0}, mgl32.Vec3{x, left[0], left[1]}, mgl32.Vec3{x, right[0], right[1]})
	}
}

func (w *world) warnedOf(at diag.Pos) bool {
	for _, warning := range w.in.Warnings {
		if warning.Pos == at {
			return true
		}
	}
	return false
}
