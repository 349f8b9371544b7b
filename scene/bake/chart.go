package bake

import (
	"image"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/internal/shelf"
	"github.com/mapwalk/mapwalk/scene"
)

const (
	finestSpacing = 0.25 // metres between texels
	// gutter is the copies of its edge around a chart. Under multisampling, some
	// drivers read a little outside a triangle even when told not to.
	gutter       = 1
	longestChart = 8000      // texels
	texelBudget  = 1_000_000 // a larger level gets coarser texels
)

// A lattice is evenly spaced points in a chart's plane. It is aligned to the
// map's origin, so that neighbouring polygons agree along their shared edge.
type lattice struct {
	first, size image.Point
	spacing     float32 // metres
}

func latticeOver(low, high mgl32.Vec2, spacing float32) lattice {
	index := func(x float32, round func(float64) float64) int { return int(round(float64(x / spacing))) }
	first := image.Pt(index(low[0], math.Floor), index(low[1], math.Floor))
	last := image.Pt(index(high[0], math.Ceil), index(high[1], math.Ceil))
	return lattice{first, last.Sub(first).Add(image.Pt(1, 1)), spacing}
}

func (l *lattice) count() int               { return l.size.X * l.size.Y }
func (l *lattice) offset(p image.Point) int { return p.Y*l.size.X + p.X }

func (l *lattice) position(p image.Point) mgl32.Vec2 {
	return mgl32.Vec2{float32(l.first.X + p.X), float32(l.first.Y + p.Y)}.Mul(l.spacing)
}

// locate is the inverse of position.
func (l *lattice) locate(position mgl32.Vec2) (x, y float32) {
	return position[0]/l.spacing - float32(l.first.X), position[1]/l.spacing - float32(l.first.Y)
}

func (l *lattice) points() iter.Seq[image.Point] { return pointsOf(image.Rectangle{Max: l.size}) }

// around yields a point and its eight neighbours, as far as the lattice has them.
func (l *lattice) around(p image.Point) iter.Seq[image.Point] {
	return pointsOf(image.Rect(p.X-1, p.Y-1, p.X+2, p.Y+2).Intersect(image.Rectangle{Max: l.size}))
}

func pointsOf(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// A chart is one polygon's rectangle of the lightmap. Its plane's coordinates
// are the two map axes that the polygon faces least.
type chart struct {
	outline []scene.Vertex
	box     scene.Box
	normal  mgl32.Vec3
	curved  bool        // its corners have different normals
	u, v, w int         // the plane's axes, and the one left out
	fine    lattice     // a texel's centre lies on each point
	origin  image.Point // of the rectangle in the atlas
}

func newChart(outline []scene.Vertex) chart {
	c := chart{outline: outline, box: scene.EmptyBox(), normal: scene.AreaVector(outline).Normalize()}
	c.w = scene.LongestAxis(c.normal)
	c.u, c.v = (c.w+1)%3, (c.w+2)%3
	for i := range outline {
		c.box.Include(&outline[i].Position)
		c.curved = c.curved || outline[i].Normal != outline[0].Normal
	}
	return c
}

func (c *chart) flatten(p mgl32.Vec3) mgl32.Vec2 { return mgl32.Vec2{p[c.u], p[c.v]} }

func (c *chart) lattice(spacing float32) lattice {
	return latticeOver(c.flatten(c.box.Min), c.flatten(c.box.Max), spacing)
}

// samplePoint returns the place in map space from which to measure the light at
// a point of the plane: just above the polygon, and just inside its outline, since
// beyond that may be the other side of a wall.
func (c *chart) samplePoint(p mgl32.Vec2) (point mgl32.Vec3) {
	const inset, lift = 0.02, 0.01 // metres
	for range 2 {                  // A corner needs a push from each of its edges.
		if nearest, inward, depth := c.nearestEdge(p); depth < inset*0.99 {
			p = nearest.Add(inward.Mul(inset))
		} else {
			break
		}
	}
	corner := c.outline[0].Position
	point[c.u], point[c.v] = p[0], p[1]
	point[c.w] = corner[c.w] - (c.normal[c.u]*(p[0]-corner[c.u])+c.normal[c.v]*(p[1]-corner[c.v]))/c.normal[c.w]
	return point.Add(c.normal.Mul(lift))
}

// normalAt blends the corners' normals, so that the facets of a curve are lit as one.
func (c *chart) normalAt(point mgl32.Vec3) (normal mgl32.Vec3) {
	if !c.curved {
		return c.normal
	}
	// Each edge's normal, at its nearest point, counts by how near that is.
	from := &c.outline[len(c.outline)-1]
	for i := range c.outline {
		to := &c.outline[i]
		edge, offset := to.Position.Sub(from.Position), point.Sub(from.Position)
		t := mgl32.Clamp(offset.Dot(edge)/(edge.LenSqr()+1e-12), 0, 1)
		normal = normal.Add(mix(from.Normal.Vec3(), to.Normal.Vec3(), t).Mul(1 / offset.Sub(edge.Mul(t)).LenSqr()))
		from = to
	}
	return normal.Normalize()
}

// nearestEdge returns the outline's nearest point to p, the unit vector into the
// polygon there, and how far inside p is; that is negative outside.
func (c *chart) nearestEdge(p mgl32.Vec2) (nearest, inward mgl32.Vec2, depth float32) {
	least, inside := float32(math.MaxFloat32), false
	from := &c.outline[len(c.outline)-1].Position
	for i := range c.outline {
		to := &c.outline[i].Position
		ex, ey, px, py := to[c.u]-from[c.u], to[c.v]-from[c.v], p[0]-from[c.u], p[1]-from[c.v]
		if (py < 0) != (py < ey) && px < ex*py/ey {
			inside = !inside
		}
		t := mgl32.Clamp((px*ex+py*ey)/(ex*ex+ey*ey), 0, 1)
		if squared := (px-t*ex)*(px-t*ex) + (py-t*ey)*(py-t*ey); squared < least {
			least, nearest, inward = squared, mgl32.Vec2{from[c.u] + t*ex, from[c.v] + t*ey}, mgl32.Vec2{-ey, ex}
		}
		from = to
	}
	if depth = float32(math.Sqrt(float64(least))); !inside {
		depth = -depth
	}
	if c.normal[c.w] < 0 {
		inward = inward.Mul(-1)
	}
	return nearest, inward.Normalize(), depth
}

// An atlas is the charts, packed into one picture.
type atlas struct {
	charts []chart
	size   image.Point
}

func (a *atlas) offset(texel image.Point) int { return texel.Y*a.size.X + texel.X }

// layOut gives every lit polygon a chart, and points its vertices at it.
func layOut(mesh *scene.Mesh) (a atlas) {
	var area, edges, longest float32 // Slivers have texels but no area.
	for i, surface := range mesh.Surfaces {
		if surface.Polygon && !mesh.Materials[surface.Material].Unlit {
			c := newChart(mesh.SurfaceVertices(i))
			a.charts = append(a.charts, c)
			size := c.flatten(c.box.Size())
			area, edges, longest = area+size[0]*size[1], edges+size[0]+size[1], max(longest, size[0], size[1])
		}
	}
	spacing := float32(finestSpacing)
	for area/(spacing*spacing) > texelBudget || edges/spacing > 8*texelBudget || longest/spacing > longestChart {
		spacing *= 2
	}
	for i := range a.charts {
		a.charts[i].fine = a.charts[i].lattice(spacing)
	}
	a.pack()
	for i := range a.charts {
		c := &a.charts[i]
		for j := range c.outline {
			x, y := c.fine.locate(c.flatten(c.outline[j].Position))
			c.outline[j].LightUV = scene.PackLightUV(
				(float32(c.origin.X)+x+0.5)/float32(a.size.X), (float32(c.origin.Y)+y+0.5)/float32(a.size.Y))
		}
	}
	return a
}

func (a *atlas) pack() {
	sizes := make([]image.Point, len(a.charts))
	for i := range a.charts {
		sizes[i] = a.charts[i].fine.size.Add(image.Pt(2*gutter, 2*gutter))
	}
	var corners []image.Point
	corners, a.size = shelf.Pack(sizes)
	for i, corner := range corners {
		a.charts[i].origin = corner.Add(image.Pt(gutter, gutter))
	}
}
