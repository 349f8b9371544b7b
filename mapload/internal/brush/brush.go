// Package brush turns the planes of a convex solid into its faces.
package brush

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// MaxPlanes bounds a brush, whose work grows as the square of its planes.
const MaxPlanes = 512

// A Plane has the solid behind it: where Normal·p ≤ Distance. The normal is a unit vector.
type Plane struct {
	Normal   mgl64.Vec3
	Distance float64
}

// Flipped returns the plane with the solid on its other side.
func (p Plane) Flipped() Plane { return Plane{p.Normal.Mul(-1), -p.Distance} }

// Height returns how far a point is in front of the plane.
func (p *Plane) Height(point *mgl64.Vec3) float64 {
	return p.Normal[0]*point[0] + p.Normal[1]*point[1] + p.Normal[2]*point[2] - p.Distance
}

// thickness is how near a plane, in the file's units, a point is on it.
const thickness = 1e-3

// Reach is how far from the origin a face starts out, before it is clipped.
const Reach = 1 << 20

// A Winding is a convex face, counter-clockwise in a right-handed frame when seen from its front.
type Winding []mgl64.Vec3

// Reaches reports whether some of the winding is in front of a plane.
func (w Winding) Reaches(p *Plane) bool {
	for i := range w {
		if p.Height(&w[i]) > thickness {
			return true
		}
	}
	return false
}

// Behind appends the part of the winding that is behind a plane or on it.
func (w Winding) Behind(into Winding, p *Plane) Winding {
	if len(w) == 0 {
		return into
	}
	start, from := len(into), &w[len(w)-1]
	fromHeight := p.Height(from)
	for i := range w {
		to := &w[i]
		toHeight := p.Height(to)
		if fromHeight > thickness && toHeight < -thickness || fromHeight < -thickness && toHeight > thickness {
			t := fromHeight / (fromHeight - toHeight)
			into = append(into, mgl64.Vec3{from[0] + t*(to[0]-from[0]), from[1] + t*(to[1]-from[1]), from[2] + t*(to[2]-from[2])})
		}
		if toHeight <= thickness {
			into = append(into, *to)
		}
		from, fromHeight = to, toHeight
	}
	if len(into)-start < 3 {
		return into[:start]
	}
	return into
}

// Faces calls visit with the face on each plane that has one. The winding is valid only during the call.
func Faces(planes []Plane, visit func(plane int, face Winding)) {
	if len(planes) > MaxPlanes {
		return
	}
	face, spare := make(Winding, 0, 16), make(Winding, 0, 16)
	for i := range planes {
		face = planes[i].square(face[:0])
		for j := 0; j < len(planes) && len(face) > 0; j++ {
			same := planes[j].Normal.Dot(planes[i].Normal) > 1-1e-12 && math.Abs(planes[j].Distance-planes[i].Distance) <= thickness
			if !same {
				face, spare = face.Behind(spare[:0], &planes[j]), face
			} else if j < i { // A plane that is given twice has one face.
				face = face[:0]
			}
		}
		if len(face) > 0 {
			visit(i, face)
		}
	}
}

func (p *Plane) square(into Winding) Winding {
	axis := mgl64.Vec3{0, 0, 1}
	if math.Abs(p.Normal[2]) > 0.7 {
		axis = mgl64.Vec3{1, 0, 0}
	}
	u := axis.Cross(p.Normal).Normalize().Mul(Reach)
	v, centre := p.Normal.Cross(u), p.Normal.Mul(p.Distance)
	return append(into, centre.Add(u).Add(v), centre.Sub(u).Add(v), centre.Sub(u).Sub(v), centre.Add(u).Sub(v))
}
