package q1bsp

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/internal/brush"
	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// walkTree calls visit with each leaf's child number, and the planes that it is behind. It takes no node twice.
func walkTree(nodes []quake.Node, planes []brush.Plane, visited []bool, at int, behind []brush.Plane, visit func(int, []brush.Plane)) {
	if at < 0 {
		visit(at, behind)
		return
	}
	if at >= len(nodes) || visited[at] || !record.Has(planes, nodes[at].Plane) || len(behind) == brush.MaxPlanes {
		return
	}
	visited[at] = true
	plane := planes[nodes[at].Plane]
	walkTree(nodes, planes, visited, nodes[at].Front, append(behind, plane.Flipped()), visit)
	walkTree(nodes, planes, visited, nodes[at].Back, append(behind, plane), visit)
}

// barriers returns what the game collides with, clip brushes included.
func (b *bsp) barriers(placed []quake.Placement, movers []scene.Mover, tree *quake.Tree, leafBrushes [][]int) *scene.Mesh {
	builder := scene.Builder{Materials: []scene.Material{{Name: "clip", Grown: b.family != quake.SecondFamily}}, Movers: movers}
	add := b.hullAdder(&builder)
	if b.family == quake.SecondFamily {
		const stopsPlayers = 1 | 2 | 0x10000 // solid, window and clip
		visit := b.brushVisitor(tree, leafBrushes)
		add = func(m *model, origin mgl32.Vec3) {
			visit(m, func(contents int, planes []brush.Plane) {
				if contents&stopsPlayers != 0 {
					quake.AddSolid(&builder, planes, origin)
				}
			})
		}
	}
	for _, p := range placed {
		if builder.Mover = p.Mover; p.Solid() {
			add(&b.models[p.Model], p.Origin)
		}
	}
	return builder.Build()
}

// hullAdder adds the solid leaves of the hull that the compiler grew by the player's
// size. Clip brushes are nowhere else in the file.
func (b *bsp) hullAdder(builder *scene.Builder) func(*model, mgl32.Vec3) {
	count := len(b.lumps["clipnodes"]) / (4 + 2*b.indexBytes)
	nodes := record.Table(b.lumps["clipnodes"], 4+2*b.indexBytes, func(r *record.Reader) quake.Node {
		return quake.Node{Plane: r.I32(), Front: b.child(r, count), Back: b.child(r, count)}
	})
	visited, game := make([]bool, count), games[b.family]
	return func(m *model, origin mgl32.Vec3) {
		// The hull is for the player's origin; the walker's centre is elsewhere.
		lift := mgl32.Vec3{2: game.EyeAboveOrigin + float32(game.Body.Height/2-game.Body.EyeHeight)/source.GameUnit}
		walkTree(nodes, b.planes, visited, m.clipNode, m.fence(), func(contents int, planes []brush.Plane) {
			if contents == solidLeaf && m.clipNode >= 0 {
				quake.AddSolid(builder, planes, origin.Add(lift))
			}
		})
	}
}

// fence returns planes around the model, which cut its outer leaves off.
func (m *model) fence() (planes []brush.Plane) {
	const margin = 128
	for axis := range 3 {
		var along brush.Plane
		along.Normal[axis], along.Distance = 1, float64(m.high[axis]+margin)
		planes = append(planes, along, brush.Plane{Normal: along.Normal, Distance: float64(m.low[axis] - margin)}.Flipped())
	}
	return planes
}

// brushVisitor returns a function that visits a Quake II model's brushes. None is visited twice.
func (b *bsp) brushVisitor(tree *quake.Tree, leafBrushes [][]int) func(*model, func(contents int, planes []brush.Plane)) {
	type solid struct {
		sides    []int
		contents int
	}
	sides := record.Table(b.lumps["brushsides"], 2*b.indexBytes, b.index)
	brushes := record.Table(b.lumps["brushes"], 12, func(r *record.Reader) solid { return solid{record.Span(sides, r.I32(), r.I32()), r.I32()} })
	visited := make([]bool, len(tree.Nodes))
	return func(m *model, visit func(int, []brush.Plane)) {
		walkTree(tree.Nodes, b.planes, visited, m.node, nil, func(leaf int, _ []brush.Plane) {
			if !record.Has(leafBrushes, -1-leaf) {
				return
			}
			for _, number := range leafBrushes[-1-leaf] {
				if record.Has(brushes, number) && len(brushes[number].sides) <= brush.MaxPlanes {
					var planes []brush.Plane
					for _, plane := range brushes[number].sides {
						planes = append(planes, record.Span(b.planes, plane, 1)...)
					}
					visit(brushes[number].contents, planes)
					brushes[number] = solid{}
				}
			}
		})
	}
}

// contents returns the world's liquids and ladders.
func (b *bsp) contents(tree *quake.Tree, leafBrushes [][]int) (volumes []scene.Volume) {
	if b.family == quake.SecondFamily {
		b.brushVisitor(tree, leafBrushes)(&b.models[0], func(contents int, planes []brush.Plane) {
			volumes = quake.AppendContents(volumes, contents&quake.LiquidContents != 0, contents&quake.LadderContents != 0, planes)
		})
		return volumes
	}
	const water, lava = -3, -5 // with slime between
	walkTree(tree.Nodes, b.planes, make([]bool, len(tree.Nodes)), b.models[0].node, b.models[0].fence(), func(child int, planes []brush.Plane) {
		if record.Has(tree.Leaves, -1-child) {
			contents := tree.Leaves[-1-child].Contents
			volumes = quake.AppendContents(volumes, contents <= water && contents >= lava, false, planes)
		}
	})
	return volumes
}
