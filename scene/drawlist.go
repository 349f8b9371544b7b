package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/projection"
)

// A View is an eye and a lens, and what they should leave out.
type View struct {
	Pose     camera.Pose
	Lens     projection.Lens
	NoCull   bool // choose clusters that are out of view too
	NoThings bool
}

// Origin returns the point from which a frame is measured, so that its numbers
// are small however far out the eye is.
func (v *View) Origin() mgl32.Vec3 { return camera.Narrow(v.Pose.Eye) }

// A Draw is the ranges of one batch, in the order in which to draw them.
type Draw struct {
	Batch  int // index into Mesh.Batches
	Ranges []Range
}

// A DrawList is what one view needs of a mesh. Reused from frame to frame, it
// allocates nothing.
type DrawList struct {
	Draws     []Draw
	Triangles int

	keys   []uint64 // batch, order and cluster, from the high bits down
	ranges []Range
}

const (
	clusterBits = 28
	orderBits   = 20
)

// Choose fills the list with the clusters in view: batch by batch, near to far.
func (d *DrawList) Choose(m *Mesh, view *View) {
	eye := view.Origin()
	frustum := view.Lens.Frustum(view.Pose.ViewFrom(eye))
	outOfView := func(box *Box) bool { return !view.NoCull && frustum.Excludes(box.Min.Sub(eye), box.Max.Sub(eye)) }

	d.keys = d.keys[:0]
	for i := uint32(0); int(i) < len(m.nodes); i++ {
		n := &m.nodes[i]
		if outOfView(&n.box) {
			i = n.after - 1
			continue
		}
		if n.after != i+1 {
			continue
		}
		for index := n.firstCluster; index < n.endCluster; index++ {
			c := &m.clusters[index]
			if !view.NoCull && c.turnsAway(eye) || outOfView(&c.box) || view.NoThings && m.Batches[c.batch].Thing {
				continue
			}
			d.keys = append(d.keys, (uint64(c.batch)<<orderBits|c.order(eye))<<clusterBits|uint64(index))
		}
	}
	slices.Sort(d.keys)
	d.group(m)
}

// order is lower for clusters that should be drawn sooner: near before far, and
// walls before floors and ceilings, which come near the eye but hide little.
func (c *cluster) order(eye mgl32.Vec3) uint64 {
	// A positive float's bits sort as it does, and leave the top one free.
	order := math.Float32bits(c.box.DistanceSquared(eye))
	if c.facing/2 == 2 {
		order |= 1 << 31
	}
	return uint64(order >> (32 - orderBits))
}

// group turns the sorted keys into draws.
func (d *DrawList) group(m *Mesh) {
	d.Draws, d.Triangles = d.Draws[:0], 0
	d.ranges = slices.Grow(d.ranges[:0], len(d.keys))
	start := 0
	for _, key := range d.keys {
		c := &m.clusters[key&(1<<clusterBits-1)]
		if len(d.Draws) == 0 || d.Draws[len(d.Draws)-1].Batch != int(c.batch) {
			d.Draws, start = append(d.Draws, Draw{Batch: int(c.batch)}), len(d.ranges)
		}
		d.ranges = append(d.ranges, c.Range)
		d.Draws[len(d.Draws)-1].Ranges = d.ranges[start:]
		d.Triangles += int(c.Count)
	}
}
