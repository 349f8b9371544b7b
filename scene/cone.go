package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A cone bounds the planes of a cluster's triangles. The zero value never turns away.
type cone struct {
	axis   mgl32.Vec3 // the mean of their unit normals
	spread float32    // no normal is further from the axis
	lift   float32    // no plane is fewer metres in front of the middle of the cluster's box
}

func (m *Mesh) coneOf(c *cluster, indices []uint32) cone {
	var normals [leafTriangles][3]float32
	var sumX, sumY, sumZ float32
	k, middle, count := cone{lift: math.MaxFloat32}, c.box.Centre(), 0
	for ; len(indices) > 0; indices = indices[3:] {
		first := &m.Vertices[indices[0]]
		x, y, z := areaVector(first, &m.Vertices[indices[1]], &m.Vertices[indices[2]])
		inverse := 1 / float32(math.Sqrt(float64(x*x+y*y+z*z)))
		if !(inverse > 0 && inverse < math.MaxFloat32) {
			continue
		}
		x, y, z = x*inverse, y*inverse, z*inverse
		if lift := x*(first.Position[0]-middle[0]) + y*(first.Position[1]-middle[1]) + z*(first.Position[2]-middle[2]); lift < k.lift {
			k.lift = lift
		}
		sumX, sumY, sumZ = sumX+x, sumY+y, sumZ+z
		normals[count][0], normals[count][1], normals[count][2] = x, y, z
		count++
	}
	if count == 0 {
		return cone{}
	}
	k.axis = mgl32.Vec3{sumX, sumY, sumZ}.Mul(1 / float32(count))
	for i := range normals[:count] {
		x, y, z := normals[i][0]-k.axis[0], normals[i][1]-k.axis[1], normals[i][2]-k.axis[2]
		if squared := x*x + y*y + z*z; squared > k.spread {
			k.spread = squared
		}
	}
	const rounding = 1e-3
	if k.spread = float32(math.Sqrt(float64(k.spread))) + rounding; c.mover > 0 {
		k.lift -= m.Movers[c.mover-1].Travel.Len()
	}
	return k
}

// turnsAway reports whether the eye sees only the back of every triangle.
func (c *cluster) turnsAway(eye *mgl32.Vec3) bool {
	low, high, k := &c.box.Min, &c.box.Max, &c.cone
	x, y, z := eye[0]-(low[0]+high[0])/2, eye[1]-(low[1]+high[1])/2, eye[2]-(low[2]+high[2])/2
	behind := k.lift - x*k.axis[0] - y*k.axis[1] - z*k.axis[2]
	return behind > 0 && behind*behind > k.spread*k.spread*(x*x+y*y+z*z)
}
