package gltf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/limit"
	"github.com/mapwalk/mapwalk/mapload/internal/model"
	"github.com/mapwalk/mapwalk/mapload/internal/optional"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// A placement is a node's mesh, and the matrix that takes it to map space.
type placement struct {
	node, mesh int
	toMap      mgl32.Mat4
	instances  int
}

var (
	instanceLimit      = limit.Limit{Most: 2_000_000, What: "instances"}
	instanceAttributes = [...]string{"TRANSLATION", "ROTATION", "SCALE"}
)

// counted returns how many elements an accessor claims, within bounds that no sum of them overflows.
func (l *loader) counted(accessor int) int {
	if !record.Has(l.Accessors, accessor) {
		return 0
	}
	return min(max(l.Accessors[accessor].Count, 0), 4*limit.Triangles.Most)
}

// place notes a node's mesh, if it has one.
func (l *loader) place(index int, toMap mgl32.Mat4) error {
	n := &l.Nodes[index]
	if n.Mesh == nil {
		return nil
	}
	if !record.Has(l.Meshes, *n.Mesh) {
		return l.in.Errorf(fmt.Sprint("node ", index), "there is no mesh %d", *n.Mesh)
	}
	at := placement{index, *n.Mesh, toMap, 1}
	for _, name := range instanceAttributes {
		if accessor, ok := n.Extensions.Instancing.Attributes[name]; ok {
			at.instances = max(at.instances, l.counted(accessor))
		}
	}
	l.placements, l.instances = append(l.placements, at), l.instances+at.instances
	return instanceLimit.Check(l.instances)
}

// expand appends a placement for each of one's instances.
func (l *loader) expand(into []placement, at placement) (_ []placement, err error) {
	var arrays [len(instanceAttributes)]array
	for i, name := range instanceAttributes {
		if accessor, ok := l.Nodes[at.node].Extensions.Instancing.Attributes[name]; ok {
			if arrays[i], err = l.array(accessor, 3, 4); err != nil {
				return nil, err
			}
		}
	}
	for instance := range at.instances {
		values := [3]mgl32.Vec4{{}, {3: 1}, {1, 1, 1}}
		for i := range arrays {
			if instance < arrays[i].count {
				arrays[i].read(instance, values[i][:])
			}
		}
		into = append(into, placement{at.node, at.mesh, at.toMap.Mul4(compose(values[0].Vec3(), values[1], values[2].Vec3())), 1})
	}
	return into, nil
}

func drawable(p primitive) bool {
	_, placed := p.Attributes["POSITION"]
	return placed && optional.Or(p.Mode, triangles) >= triangles && optional.Or(p.Mode, triangles) <= triangleFan
}

// reserve counts what the placements come to, before anything is read.
func (l *loader) reserve(byMesh [][]placement) error {
	surfaces, vertices, faces := 0, 0, 0
	for mesh, users := range byMesh {
		copies := 0
		for _, at := range users {
			copies += at.instances
		}
		for _, p := range l.Meshes[mesh].Primitives {
			surfaces, vertices = surfaces+copies, vertices+copies*l.counted(p.Attributes["POSITION"])
			faces += copies * l.counted(optional.Or(p.Indices, p.Attributes["POSITION"])) / (1 + 2*count(optional.Or(p.Mode, triangles) == triangles))
			if err := limit.Triangles.Check(max(surfaces, vertices, faces)); err != nil {
				return err
			}
		}
	}
	if l.instances > 1 { // One mesh may still lie about its counts, and is taken whole anyway.
		l.builder.Reserve(min(surfaces, 1<<22), min(vertices, 1<<22), min(faces, 1<<22))
	}
	return nil
}

func (l *loader) addMeshes() (err error) {
	byMesh := make([][]placement, len(l.Meshes))
	for _, at := range l.placements {
		byMesh[at.mesh] = append(byMesh[at.mesh], at)
	}
	if err := l.reserve(byMesh); err != nil {
		return err
	}
	var skipped, unplaced source.Tally
	for mesh, nodes := range byMesh {
		var users []placement
		for _, at := range nodes {
			if users, err = l.expand(users, at); err != nil {
				return err
			}
		}
		for i := 0; i < len(l.Meshes[mesh].Primitives) && len(users) > 0; i++ {
			p, where := l.Meshes[mesh].Primitives[i], l.in.Part(fmt.Sprintf("mesh %d, primitive %d", mesh, i))
			if !drawable(p) {
				skipped.Add(where)
				continue
			}
			original, err := l.readPart(&p)
			if _, placed := errors.AsType[*diag.Diagnostic](err); placed {
				return err
			} else if err != nil {
				return diag.Errorf(where, "%w", err)
			}
			if !l.addPart(original, users) {
				unplaced.Add(where)
			}
		}
	}
	skipped.Warn(l.in, "points and lines are not drawn")
	unplaced.Warn(l.in, "it has a position that is not finite or is past 100,000 km, and is left out")
	return nil
}

// addPart uses a part up, and reports whether every copy of it could be placed.
func (l *loader) addPart(original *part, users []placement) (all bool) {
	all = true
	for user, at := range users {
		vertices, indices := original.vertices, original.indices
		if user < len(users)-1 {
			vertices, indices = slices.Clone(vertices), slices.Clone(indices)
		}
		if model.Place(at.toMap, vertices, original.normals, indices) {
			l.builder.TakeMesh(original.material, uint32(at.node), vertices, indices)
		} else {
			all = false
		}
	}
	return all
}
