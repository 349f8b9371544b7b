package bake

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
)

const (
	texelsPerProbe = 4 // along each axis: indirect light changes slowly
	mostRays       = 48
	fewestRays     = 8
	rayBudget      = 4_000_000
	smallFace      = 0.3 // square metres below which one probe serves
	occlusionReach = 1.5 // metres within which a face dims the ambient light
	// bounceGain stands in for the bounces after the first.
	bounceGain = 1.4
)

// A gatherer measures the light that arrives from the sky and from other faces.
type gatherer struct {
	*baker
	directions  []mgl32.Vec3 // about +Z, as dense as the light that they bring is strong
	reflectance []mgl32.Vec3 // linear, of each material
}

func newGatherer(b *baker) *gatherer {
	g := &gatherer{baker: b}
	probes := 1
	for i := range b.charts {
		l := b.charts[i].lattice(b.charts[i].fine.spacing * texelsPerProbe)
		probes += l.count()
	}
	count := min(max(rayBudget/probes, fewestRays), mostRays)
	for i := range count { // a sunflower spiral on the disc, lifted to the hemisphere
		area := (float64(i) + 0.5) / float64(count)
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / (math.Phi * math.Phi))
		radius := math.Sqrt(area)
		g.directions = append(g.directions, mgl32.Vec3{float32(radius * cos), float32(radius * sin), float32(math.Sqrt(1 - area))})
	}
	for _, material := range b.level.Materials {
		g.reflectance = append(g.reflectance, Linear(meanColor(material.Texture)).Mul(bounceGain))
	}
	return g
}

func meanColor(texture *image.NRGBA) (mean mgl32.Vec3) {
	if texture == nil {
		return mgl32.Vec3{1, 1, 1}
	}
	const side = 16
	size := texture.Rect.Size()
	for p := range pointsOf(image.Rect(0, 0, side, side)) {
		// A prime stride keeps the samples out of step with the pattern.
		c := texture.NRGBAAt(texture.Rect.Min.X+p.X*37%size.X, texture.Rect.Min.Y+p.Y*37%size.Y)
		mean = mean.Add(mgl32.Vec3{float32(c.R), float32(c.G), float32(c.B)})
	}
	return mean.Mul(1.0 / (255 * side * side))
}

// A probeField is indirect light, measured on a coarse lattice.
type probeField struct {
	lattice
	light []mgl32.Vec3
}

// at interpolates between the probes.
func (f *probeField) at(position mgl32.Vec2) mgl32.Vec3 {
	x, y := f.locate(position)
	left, top := min(int(x), f.size.X-1), min(int(y), f.size.Y-1)
	right, bottom := min(left+1, f.size.X-1), min(top+1, f.size.Y-1)
	row := func(y int) mgl32.Vec3 {
		return mix(f.light[f.offset(image.Pt(left, y))], f.light[f.offset(image.Pt(right, y))], x-float32(left))
	}
	return mix(row(top), row(bottom), y-float32(top))
}

func mix(a, b mgl32.Vec3, t float32) mgl32.Vec3 { return a.Add(b.Sub(a).Mul(t)) }

func (g *gatherer) probes(c *chart) probeField {
	f := probeField{lattice: c.lattice(c.fine.spacing * texelsPerProbe)}
	if g.lighting.Classic && g.lighting.Sky == (mgl32.Vec3{}) {
		f.light = slices.Repeat([]mgl32.Vec3{g.lighting.Ambient}, f.count())
		return f
	}
	if size := c.box.Size(); size[c.u]*size[c.v] < smallFace && !c.curved {
		light, _ := g.gather(c, c.samplePoint(c.flatten(c.box.Centre())))
		f.light = slices.Repeat([]mgl32.Vec3{light}, f.count())
		return f
	}
	f.light = make([]mgl32.Vec3, f.count())
	open := make([]bool, f.count())
	for p := range f.points() {
		f.light[f.offset(p)], open[f.offset(p)] = g.gather(c, c.samplePoint(f.position(p)))
	}
	// A probe inside something would make a dark stain around it: use its neighbours.
	for p := range f.points() {
		if open[f.offset(p)] {
			continue
		}
		sum, count := g.lighting.Ambient.Mul(0.01), float32(0.01)
		for other := range f.around(p) {
			if open[f.offset(other)] {
				sum, count = sum.Add(f.light[f.offset(other)]), count+1
			}
		}
		f.light[f.offset(p)] = sum.Mul(1 / count)
	}
	return f
}

// gather returns the indirect light at a point, and false if it is inside something.
func (g *gatherer) gather(c *chart, point mgl32.Vec3) (light mgl32.Vec3, open bool) {
	// Any axis will do that no face is likely to look along. With one for all, the
	// facets of a curve cast nearly the same rays where they meet.
	normal := c.normalAt(point)
	tangent := normal.Cross(mgl32.Vec3{0.013, 0.029, 1}).Normalize()
	toMap := mgl32.Mat3FromCols(tangent, normal.Cross(tangent), normal)

	var ambient float32
	backs := 0
	for _, local := range g.directions {
		direction := toMap.Mul3x1(local)
		hit, ok := g.casters.Cast(point, direction, math.MaxFloat32)
		switch {
		case !ok:
			light, ambient = light.Add(g.lighting.Sky), ambient+1
		case hit.Behind:
			backs++
		case g.lighting.Classic:
			ambient++
		default:
			light, ambient = light.Add(g.reflected(hit)), ambient+min(0.2+hit.Distance/occlusionReach, 1)
		}
	}
	return light.Add(g.lighting.Ambient.Mul(ambient)).Mul(1 / float32(len(g.directions))), 2*backs < len(g.directions)
}

// reflected returns the direct light that a face sends back.
func (g *gatherer) reflected(hit spatial.Hit) (light mgl32.Vec3) {
	a, b, c := g.level.Triangle(hit.Triangle)
	if a.LightUV == (scene.LightUV{}) {
		return light
	}
	uv := a.LightUV.Vec2().Mul(1 - hit.U - hit.V).Add(b.LightUV.Vec2().Mul(hit.U)).Add(c.LightUV.Vec2().Mul(hit.V))
	light = g.direct[g.offset(image.Pt(int(uv[0]*float32(g.size.X)), int(uv[1]*float32(g.size.Y))))]
	for i, share := range g.reflectance[hit.Material] {
		light[i] *= share
	}
	return light
}
