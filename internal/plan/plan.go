// Package plan draws a level from above, as a floor plan of one storey.
package plan

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/scene"
)

// A Sheet is where a plan lies. North is up, so its axes are those of map space.
type Sheet struct {
	Corner   mgl32.Vec2 // of the north-west, in metres
	PerMetre float32    // pixels
	Size     image.Point
	Feet     float32 // the height of the storey's floor
}

// Pixel returns where a point of the level is on the sheet.
func (s *Sheet) Pixel(point mgl32.Vec3) mgl32.Vec2 { return point.Vec2().Sub(s.Corner).Mul(s.PerMetre) }

// Fit returns the largest sheet that shows all of a box within a size.
func Fit(box scene.Box, within image.Point, feet float32) Sheet {
	const margin = 3 // pixels
	span := box.Size().Vec2().Add(mgl32.Vec2{1e-3, 1e-3})
	perMetre := min(float32(max(within.X-2*margin, 1))/span[0], float32(max(within.Y-2*margin, 1))/span[1])
	size := image.Pt(int(span[0]*perMetre)+2*margin, int(span[1]*perMetre)+2*margin)
	return Sheet{box.Min.Vec2().Sub(mgl32.Vec2{margin / perMetre, margin / perMetre}), perMetre, size, feet}
}

// The inks.
var (
	Paper  = color.NRGBA{12, 14, 20, 230}
	Storey = color.NRGBA{122, 134, 150, 252}
	Below  = color.NRGBA{34, 52, 88, 252}
	Above  = color.NRGBA{62, 56, 52, 252}
	Wall   = color.NRGBA{240, 242, 245, 255}
	Moving = color.NRGBA{90, 220, 160, 255}
)

// A spot is what is straight under and over the height at which the level is cut.
type spot struct {
	under, over float32 // the nearest floor below, and the nearest surface above
	overIsFloor bool    // so the cut is inside something, or under a storey
	moves       bool
	wall        uint8 // 1 for a still one, 2 for a mover
}

const none = math.MaxFloat32

// floor returns the height that the plan shows, or ±none.
func (s *spot) floor() float32 {
	if s.overIsFloor {
		return s.over
	}
	return s.under
}

// A Plotter draws plans of one level. After its first, a plan of the same size allocates nothing.
type Plotter struct {
	Sheet
	Picture image.NRGBA

	level   *scene.Level
	regions []region
	spots   []spot
	cut     float32
}

type region struct {
	scene.Range
	box scene.Box
}

// New makes a plotter.
func New(level *scene.Level) *Plotter {
	p := &Plotter{level: level}
	for triangles, box := range level.Regions(512) {
		p.regions = append(p.regions, region{triangles, box})
	}
	return p
}

// Level returns the level that it draws.
func (p *Plotter) Level() *scene.Level { return p.level }

// Draw fills Picture.
func (p *Plotter) Draw(sheet Sheet) {
	p.Sheet, p.cut = sheet, sheet.Feet+float32(p.level.Body.EyeHeight)
	count := sheet.Size.X * sheet.Size.Y
	p.spots = slices.Grow(p.spots[:0], count)[:count]
	for i := range p.spots {
		p.spots[i] = spot{under: -none, over: none}
	}
	reach := mgl32.Vec2{float32(sheet.Size.X), float32(sheet.Size.Y)}.Mul(1 / sheet.PerMetre)
	shown := scene.Box{Min: sheet.Corner.Vec3(-none), Max: sheet.Corner.Add(reach).Vec3(none)}
	for i := range p.regions {
		if r := &p.regions[i]; r.box.Overlaps(&shown) {
			for triangle := r.First; triangle < r.First+r.Count; triangle++ {
				p.plot(triangle)
			}
		}
	}
	p.Picture = image.NRGBA{Pix: slices.Grow(p.Picture.Pix[:0], 4*count)[:4*count], Stride: 4 * sheet.Size.X, Rect: image.Rectangle{Max: sheet.Size}}
	for i := range p.spots {
		ink := p.ink(i)
		*(*[4]uint8)(p.Picture.Pix[4*i:]) = [4]uint8{ink.R, ink.G, ink.B, ink.A}
	}
}

func (p *Plotter) plot(triangle uint32) {
	surface := p.level.SurfaceOf(triangle)
	material := &p.level.Materials[surface.Material]
	if material.Sprite != scene.NoSprite || material.Decal || material.Passable && material.Phase() == scene.CutoutPhase {
		return
	}
	va, vb, vc := p.level.Triangle(triangle)
	a, b, c := p.Pixel(va.Position).Vec3(va.Position[2]), p.Pixel(vb.Position).Vec3(vb.Position[2]), p.Pixel(vc.Position).Vec3(vc.Position[2])
	normal := vb.Position.Sub(va.Position).Cross(vc.Position.Sub(va.Position))
	if mgl32.Abs(normal[2]) > 0.05*normal.Len() && material.Phase() != scene.BlendedPhase {
		p.fill(&a, &b, &c, normal[2] > 0 && !material.Sky, surface.Mover > 0)
	}
	if mgl32.Abs(normal[2]) > 0.5*normal.Len() || material.Phase() == scene.BlendedPhase {
		return
	}
	var ends [2]mgl32.Vec2
	found := 0
	for _, edge := range [...][2]*mgl32.Vec3{{&a, &b}, {&b, &c}, {&c, &a}} {
		if from, to := edge[0], edge[1]; (from[2] < p.cut) != (to[2] < p.cut) {
			ends[found], found = from.Add(to.Sub(*from).Mul((p.cut-from[2])/(to[2]-from[2]))).Vec2(), found+1
		}
	}
	if found == 2 {
		p.line(ends[0], ends[1], 1+uint8(min(surface.Mover, 1)))
	}
}

// fill takes corners in pixels, with heights in metres.
func (p *Plotter) fill(a, b, c *mgl32.Vec3, isFloor, moves bool) {
	span := func(axis, size int) (first, end int) {
		low, high := min(a[axis], b[axis], c[axis]), max(a[axis], b[axis], c[axis])
		return int(mgl32.Clamp(low+0.5, 0, float32(size))), int(mgl32.Clamp(high+0.5, 0, float32(size)))
	}
	left, right := span(0, p.Size.X)
	top, bottom := span(1, p.Size.Y)
	ux, uy, vx, vy := b[0]-a[0], b[1]-a[1], c[0]-a[0], c[1]-a[1]
	inverse := 1 / (ux*vy - uy*vx)
	for y := top; y < bottom; y++ {
		for x, dy := left, float32(y)+0.5-a[1]; x < right; x++ {
			const margin = 1e-4
			dx := float32(x) + 0.5 - a[0]
			u, v := (dx*vy-dy*vx)*inverse, (ux*dy-uy*dx)*inverse
			if !(u >= -margin && v >= -margin && u+v <= 1+margin) {
				continue
			}
			switch s, z := &p.spots[y*p.Size.X+x], a[2]+u*(b[2]-a[2])+v*(c[2]-a[2]); {
			case z > p.cut && z < s.over:
				s.over, s.overIsFloor = z, isFloor
			case z <= p.cut && z > s.under && isFloor:
				s.under, s.moves = z, moves
			}
		}
	}
}

func (p *Plotter) line(from, to mgl32.Vec2, kind uint8) {
	const longest = 1 << 16 // pixels
	along := to.Sub(from)
	steps := int(min(max(mgl32.Abs(along[0]), mgl32.Abs(along[1])), longest)) + 1
	for i := range steps + 1 {
		at := from.Add(along.Mul(float32(i) / float32(steps)))
		if x, y := int(at[0]+0.01), int(at[1]+0.01); at[0] >= 0 && at[1] >= 0 && x < p.Size.X && y < p.Size.Y {
			p.spots[y*p.Size.X+x].wall = max(p.spots[y*p.Size.X+x].wall, kind)
		}
	}
}

func mix(a, b color.NRGBA, share float32) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(float32(a) + (float32(b)-float32(a))*min(share, 1)) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), channel(a.A, b.A)}
}

func (p *Plotter) ink(i int) color.NRGBA {
	s := &p.spots[i]
	z, body := s.floor(), &p.level.Body
	// Where a body is narrower than a pixel, lines would be all that there is to see.
	lines := p.PerMetre*float32(body.Height) > 2.5
	ink := Paper
	switch rise := (z - p.Feet) / float32(body.Height); {
	case s.wall == 2:
		return Moving
	case s.wall == 1 && lines:
		return Wall
	case z == -none:
	case rise > 0:
		ink = mix(Storey, Above, rise*0.7)
	default:
		ink = mix(Storey, Below, -rise*0.3)
	}
	if s.moves && !s.overIsFloor {
		ink = mix(ink, Moving, 0.45)
	}
	// A ledge is drawn on the pixel east or south of it.
	ledge := func(other int) bool { return mgl32.Abs(p.spots[other].floor()-z) > float32(body.Step)+1/p.PerMetre }
	if lines && (i%p.Size.X > 0 && ledge(i-1) || i >= p.Size.X && ledge(i-p.Size.X)) {
		return mix(ink, Wall, 0.4)
	}
	return ink
}
