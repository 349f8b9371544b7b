package grid

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/internal/cells"
	"github.com/mapwalk/mapwalk/mapload/internal/optional"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/bake"
)

// furnish adds all that stands on the cells.
func (w *world) furnish(plan *cells.Plan) {
	for p, id := range w.all() {
		t := &w.tiles[id]
		if t.Type.solid() || t.Type == floor && t.Light == nil {
			continue
		}
		s := &sculptor{world: w, origin: w.centre(p), source: plan.Source(p.X, p.Y)}
		if t.Light != nil {
			s.lantern(t)
		}
		switch t.Type {
		case door:
			s.door(p, t)
		case stairs, ramp:
			s.slope(p, t)
		case pillar:
			s.pillar(t)
		case bars:
			s.facing = w.passage(p)
			half := w.cellSize / 2
			s.screen(w.palette.named("bars", t.at), boxFaces(mgl32.Vec3{-half, 0, 0}, mgl32.Vec3{half, 0, t.headroom()})[0]...)
		case crate:
			s.cube(w.palette.special("sokoban crate", "crate", thing, nil), min(0.55*w.cellSize, 1.2))
		case marker:
			s.cube(w.palette.label(w.symbols[id].text), min(0.3*w.cellSize, 0.6))
		}
	}
}

// propTriangles returns about how many furnish will add.
func (w *world) propTriangles() (total int) {
	for triangles, kinds := range map[int][]kind{10: {ramp, bars, crate, marker}, 80: {door, pillar, stairs}} {
		total += triangles * w.total(func(t *tile) bool { return slices.Contains(kinds, t.Type) })
	}
	return total + 70*w.total(func(t *tile) bool { return t.Light != nil && !t.Type.solid() })
}

func (t *tile) headroom() float32 { return max(t.ceilingZ()-t.floorZ(), 0) }

// passage returns north or east: the way through a door or a grating.
func (w *world) passage(p image.Point) cells.Side {
	lead := 0
	for side := range cells.Side(4) {
		weight := 0
		if t := w.tile(p.Add(step(side))); t.Type.solid() {
			weight = 2
		} else if t.Type == w.tile(p).Type {
			weight = 1
		}
		lead += weight * [...]int{-1, 1}[side%2]
	}
	if lead < 0 {
		return 1
	}
	return 0
}

// door adds a frame and a lintel across the cell, and leaves that slide into the walls.
// With no wall on both sides, it has one leaf, which sinks into the floor.
func (s *sculptor) door(p image.Point, t *tile) {
	s.facing = s.passage(p)
	half, height := s.cellSize/2, min(2.4, t.headroom())
	post, depth := 0.1*half, 0.15*half
	frame, walled := s.palette.named("iron", t.at), true
	for i, sign := range [...]float32{1, -1} {
		beside := s.tile(p.Add(step((s.facing + 1 + 2*cells.Side(i)) % 4))).Type
		if walled = walled && beside == wall; beside != door { // Else the doorway goes on in the next cell.
			x0, x1 := sign*(half-1.6*post), sign*half
			s.box(frame, mgl32.Vec3{min(x0, x1), -depth, 0}, mgl32.Vec3{max(x0, x1), depth, height - post}, topFace|bottomFace)
		}
	}
	if top := height - post; walled {
		s.leaf(-half, 0, top, mgl32.Vec3{1.4*post - half, 0, 0})
		s.leaf(0, half, top, mgl32.Vec3{half - 1.4*post, 0, 0})
	} else {
		s.leaf(-half, half, top, mgl32.Vec3{2: -height})
	}
	s.box(frame, mgl32.Vec3{-half, -depth, height - post}, mgl32.Vec3{half, depth, height}, 0)
	if t.headroom() > height {
		s.box(s.palette.walls(t)[0], mgl32.Vec3{-half, -0.8 * depth, height}, mgl32.Vec3{half, 0.8 * depth, t.headroom()}, bottomFace)
	}
}

// leaf adds a door of planks with two iron bands.
func (s *sculptor) leaf(left, right, top float32, travel mgl32.Vec3) {
	thickness, lit := 0.02*s.cellSize, scene.Material{Shadowless: true} // Baked shadows could not follow it.
	box := scene.Box{Min: s.origin, Max: s.origin.Add(mgl32.Vec3{2: top})}
	s.builder.Movers = append(s.builder.Movers, scene.Mover{Kind: scene.Door, Box: box.Grown(mgl32.Vec3{s.cellSize / 4, s.cellSize / 4, 0}), Travel: s.turn(travel)})
	s.builder.Mover = uint32(len(s.builder.Movers))
	s.box(s.palette.special("door", "planks", lit, nil), mgl32.Vec3{left, -thickness, 0}, mgl32.Vec3{right, thickness, top}, bottomFace)
	for _, share := range [...]float32{0.2, 0.76} {
		low, high := mgl32.Vec3{left + thickness, -1.4 * thickness, share * top}, mgl32.Vec3{right - thickness, 1.4 * thickness, (share + 0.05) * top}
		s.box(s.palette.special("door band", "iron", lit, nil), low, high, 0)
	}
	s.builder.Mover = 0
}

func (s *sculptor) pillar(t *tile) {
	material, height := s.palette.walls(t)[0], t.headroom()
	radius, plinth := min(0.21*s.cellSize, 0.5), min(0.3, height/6)
	s.block(material, 1.4*radius, 0, plinth, bottomFace)
	s.block(material, 1.15*radius, plinth, 1.5*plinth, bottomFace)
	s.shaft(material, radius, 1.5*plinth, height-1.5*plinth)
	s.block(material, 1.15*radius, height-1.5*plinth, height-plinth, topFace)
	s.block(material, 1.4*radius, height-plinth, height, 0)
}

// lantern adds a lamp, and its housing: hung from the ceiling, or on a post under the sky.
func (s *sculptor) lantern(t *tile) {
	const half, tall = 0.13, 0.2
	color := optional.Or(t.Light.Color, srgb{255, 214, 160})
	z := float32(optional.Or(t.Light.Height, 2.4))
	if !t.underSky() {
		z = max(min(z, t.headroom()-2*tall), t.headroom()/100)
	}
	s.lamps = append(s.lamps, scene.Lamp{
		Position: s.origin.Add(mgl32.Vec3{2: z}),
		Color:    bake.Linear(color.vec()).Mul(1.6 * float32(optional.Or(t.Light.Strength, 1))),
		Range:    float32(optional.Or(t.Light.Range, 12)),
	})

	housing := scene.Material{Passable: true, Shadowless: true}
	iron := s.palette.special("lantern", "iron", housing, nil)
	housing.Unlit = true
	pale := srgb{color.r/2 + 128, color.g/2 + 128, color.b/2 + 128}
	s.block(s.palette.special("glow "+pale.String(), "plaster", housing, &pale), half, z-tall, z+tall, topFace|bottomFace)
	s.block(iron, half+0.05, z+tall, z+tall+0.06, 0)
	s.block(iron, half+0.02, z-tall-0.04, z-tall, 0)
	for _, corner := range [...]mgl32.Vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		at := corner.Mul(half)
		s.box(iron, mgl32.Vec3{at[0] - 0.015, at[1] - 0.015, z - tall}, mgl32.Vec3{at[0] + 0.015, at[1] + 0.015, z + tall}, topFace|bottomFace)
	}
	if t.underSky() {
		s.block(iron, 0.045, 0, max(z-tall, 0), topFace|bottomFace)
	} else {
		s.block(iron, 0.015, z+tall, max(t.headroom(), z+tall), topFace|bottomFace)
	}
}
