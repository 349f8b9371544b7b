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
	Pose camera.Pose
	// Lens may leave Far zero. In a level with no fog, the far plane then moves out
	// from its default just far enough for what is in view.
	Lens     projection.Lens
	NoCull   bool // choose clusters that are out of view too
	NoThings bool
	Shifts   Shifts
	// CullFrom, if not nil, is the pose whose clusters are chosen, so that they can be looked at from elsewhere.
	CullFrom *camera.Pose
}

// Origin returns the point from which a frame is measured, so that its numbers
// are small however far out the eye is.
func (v *View) Origin() mgl32.Vec3 { return camera.Narrow(v.Pose.Eye) }

// A Draw is ranges of one batch and shift, in the order in which to draw them.
type Draw struct {
	Batch     int // index into Mesh.Batches
	Shift     mgl32.Vec3
	Ranges    []Range
	Triangles int
}

// A DrawList is what one view needs of a mesh. Reused from frame to frame, it
// allocates nothing.
type DrawList struct {
	// SparePixels also drops what other surfaces hide, and splits batches to draw more strictly
	// from near to far. That costs CPU time and draw calls, so it pays only in software.
	SparePixels bool

	Draws []Draw
	Lens  projection.Lens // the view's, with nothing left zero

	sight     sight
	occlusion occlusion
	keys      []uint64 // band, batch, order and cluster, from the high bits down
	spare     []uint64
	ranges    []Range
}

const (
	clusterBits = triangleBits
	orderBits   = 15
	bandShift   = clusterBits + orderBits + 16
)

// Choose fills the list with the clusters in view, batch by batch: solid ones
// from near to far, and see-through ones from far to near.
func (d *DrawList) Choose(level *Level, view *View) {
	if view.CullFrom != nil {
		frozen := *view
		frozen.Pose, frozen.CullFrom = *view.CullFrom, nil
		if d.Choose(level, &frozen); view.Lens.Far == 0 && level.Fog == nil {
			d.Lens.Far = max(d.Lens.Far, level.Bounds.furthestAlong(new(view.Pose.LineOfSight()), new(view.Origin())))
		}
		return
	}
	eye, ahead := view.Origin(), view.Pose.LineOfSight()
	d.Lens = view.Lens.WithDefaults()
	frustum, extends := d.Lens.Frustum(view.Pose.ViewFrom(eye)), view.Lens.Far == 0 && level.Fog == nil
	if extends {
		frustum[len(frustum)-1] = mgl32.Vec4{3: 1}
	}
	d.keys = d.keys[:0]
	seen := d.sight.from(level, eye)
	for i, insideUntil := uint32(0), uint32(0); int(i) < len(level.nodes); i++ {
		n := &level.nodes[i]
		if i >= insideUntil {
			if outside, inside := n.box.within(&frustum, &eye); inside {
				insideUntil = n.after
			} else if outside && !view.NoCull {
				i = n.after - 1
				continue
			}
		}
		for index := n.firstCluster; index < n.endCluster && n.after == i+1; index++ {
			c := &level.clusters[index]
			culled := seen != nil && !seen[index] || c.turnsAway(&eye)
			if !culled && i >= insideUntil {
				culled, _ = c.box.within(&frustum, &eye)
			}
			if batch := &level.Batches[c.batch]; (!culled || view.NoCull) && (!view.NoThings || !batch.Thing) {
				if d.keys = append(d.keys, d.key(c, batch, &eye)|uint64(index)); extends && !culled {
					d.Lens.Far = max(d.Lens.Far, 1.001*c.box.furthestAlong(&ahead, &eye))
				}
			}
		}
	}
	if d.SparePixels && !view.NoCull {
		d.keys = d.occlusion.sift(level, view, d.Lens, d.keys)
	}
	if count := len(d.keys); count < 300 { // Clearing a radix sort's tables would take longer.
		slices.Sort(d.keys)
	} else {
		d.keys, d.spare = radixSort(d.keys, slices.Grow(d.spare[:0], count)[:count])
	}
	d.group(level.Mesh, view.Shifts)
}

// key is all of a cluster's sort key but its number.
func (d *DrawList) key(c *cluster, batch *Batch, eye *mgl32.Vec3) uint64 {
	order := c.order(eye)
	if batch.Phase() == BlendedPhase {
		order = ^order & (1<<(orderBits-1) - 1)
	}
	key := (uint64(c.batch)<<orderBits | order) << clusterBits
	if d.SparePixels {
		key |= c.band(batch, *eye) << bandShift
	}
	return key
}

// order is lower for clusters that should be drawn sooner: near before far, and
// walls before floors and ceilings, which come near the eye but hide little.
func (c *cluster) order(eye *mgl32.Vec3) uint64 {
	// A positive float's bits sort as it does, and leave the top one free.
	order := math.Float32bits(c.box.DistanceSquared(*eye))
	if c.facing/2 == 2 {
		order |= 1 << 31
	}
	return uint64(order >> (32 - orderBits))
}

// band is a coarse distance that comes before the batch. It is last for what is not opaque.
func (c *cluster) band(batch *Batch, eye mgl32.Vec3) uint64 {
	const shellsPerBand = 8
	if batch.Phase() != OpaquePhase || batch.Decal {
		return shells / shellsPerBand
	}
	return uint64(shellOf(c.box.Centre().Sub(eye).Len()) / shellsPerBand)
}

// group turns the sorted keys into draws. A mover at rest needs none of its own.
func (d *DrawList) group(m *Mesh, shifts Shifts) {
	d.Draws = d.Draws[:0]
	d.ranges = slices.Grow(d.ranges[:0], len(d.keys))
	start := 0
	for _, key := range d.keys {
		c := &m.clusters[key&(1<<clusterBits-1)]
		if last, shift := len(d.Draws)-1, shifts.Of(c.mover); last < 0 || d.Draws[last].Batch != int(c.batch) || d.Draws[last].Shift != shift {
			d.Draws, start = append(d.Draws, Draw{Batch: int(c.batch), Shift: shift}), len(d.ranges)
		}
		d.ranges = append(d.ranges, c.Range)
		draw := &d.Draws[len(d.Draws)-1]
		draw.Ranges, draw.Triangles = d.ranges[start:], draw.Triangles+int(c.Count)
	}
}
