package grid

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/internal/cells"
	"github.com/mapwalk/mapwalk/scene"
)

// A sculptor adds shapes to one cell. It measures in metres from the middle of the
// cell's floor: x to the right, y back, z up, for one who faces its side.
type sculptor struct {
	*world
	origin mgl32.Vec3
	facing cells.Side
	source uint32
}

func (s *sculptor) turn(local mgl32.Vec3) mgl32.Vec3 {
	for range s.facing {
		local[0], local[1] = -local[1], local[0]
	}
	return local
}

// polygon adds a face whose texture is fixed in the map.
func (s *sculptor) polygon(material uint16, corners ...mgl32.Vec3) {
	outline := s.outline(material, corners)
	across, down := s.palette.finishes[material].Axes(scene.AreaVector(outline).Normalize())
	for i := range outline {
		outline[i].UV = mgl32.Vec2{outline[i].Position.Dot(across), outline[i].Position.Dot(down)}
	}
	s.builder.AddPolygon(material, s.source, outline)
}

func (s *sculptor) outline(material uint16, corners []mgl32.Vec3) []scene.Vertex {
	outline := make([]scene.Vertex, len(corners))
	for i, corner := range corners {
		outline[i] = scene.Vertex{Position: s.origin.Add(s.turn(corner)), Color: s.palette.finishes[material].Color}
	}
	return outline
}

// The faces of a box, for leaving out those that are hidden.
const (
	frontFace = 1 << iota // toward the sculptor's side
	rightFace
	backFace
	leftFace
	topFace
	bottomFace
)

// boxFaces returns a box's faces in the order of their bits. Each goes round from
// the lower right, for one who looks at it.
func boxFaces(low, high mgl32.Vec3) [6][]mgl32.Vec3 {
	x0, y0, z0 := low.Elem()
	x1, y1, z1 := high.Elem()
	upright := func(ax, ay, bx, by float32) []mgl32.Vec3 {
		return []mgl32.Vec3{{ax, ay, z0}, {bx, by, z0}, {bx, by, z1}, {ax, ay, z1}}
	}
	return [6][]mgl32.Vec3{
		upright(x0, y0, x1, y0), upright(x1, y0, x1, y1), upright(x1, y1, x0, y1), upright(x0, y1, x0, y0),
		{{x1, y1, z1}, {x0, y1, z1}, {x0, y0, z1}, {x1, y0, z1}},
		{{x1, y0, z0}, {x0, y0, z0}, {x0, y1, z0}, {x1, y1, z0}},
	}
}

func (s *sculptor) box(material uint16, low, high mgl32.Vec3, hidden int) {
	for bit, face := range boxFaces(low, high) {
		if hidden&(1<<bit) == 0 {
			s.polygon(material, face...)
		}
	}
}

// block adds a box that is square from above, in the middle of the cell.
func (s *sculptor) block(material uint16, half, z0, z1 float32, hidden int) {
	s.box(material, mgl32.Vec3{-half, -half, z0}, mgl32.Vec3{half, half, z1}, hidden)
}

// cube stands on the floor, with the whole texture on each face.
func (s *sculptor) cube(material uint16, side float32) {
	faces := boxFaces(mgl32.Vec3{-side / 2, -side / 2, 0}, mgl32.Vec3{side / 2, side / 2, side})
	for _, face := range faces[:5] {
		outline := s.outline(material, face)
		for i, uv := range [...]mgl32.Vec2{{1, 1}, {0, 1}, {0, 0}, {1, 0}} {
			outline[i].UV = uv
		}
		s.builder.AddPolygon(material, s.source, outline)
	}
}

// screen adds a face that is seen from both sides.
func (s *sculptor) screen(material uint16, corners ...mgl32.Vec3) {
	s.polygon(material, corners...)
	slices.Reverse(corners)
	s.polygon(material, corners...)
}

// shaft adds an upright tube, with the texture wrapped once around it.
func (s *sculptor) shaft(material uint16, radius, z0, z1 float32) {
	const sides = 16
	for i := range sides {
		var corners, normals [4]mgl32.Vec3
		var uvs [4]mgl32.Vec2
		for j, edge := range [...]int{i, i + 1, i + 1, i} {
			z := [...]float32{z0, z1}[j/2]
			normals[j] = camera.Forward(float32(edge%sides) * 2 * math.Pi / sides)
			corners[j] = normals[j].Mul(radius).Add(mgl32.Vec3{2: z})
			uvs[j] = mgl32.Vec2{-float32(edge) / sides, -z / s.palette.finishes[material].WallRepeat.Y()}
		}
		outline := s.outline(material, corners[:])
		for j := range outline {
			outline[j].UV, outline[j].Normal = uvs[j], scene.PackNormal(s.turn(normals[j]))
		}
		s.builder.AddPolygon(material, s.source, outline)
	}
}
