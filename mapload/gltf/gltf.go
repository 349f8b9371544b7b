// Package gltf loads glTF 2.0 and GLB files. Each scene is a level.
package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/model"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/internal/textures"
	"github.com/mapwalk/mapwalk/scene"
)

type loader struct {
	*document
	in      *source.Input
	chunk   []byte
	buffers map[int][]byte

	builder  scene.Builder
	queue    textures.Queue
	mirrored map[mirrorKey]*image.NRGBA
	looks    map[lookKey]*look

	placements      []placement
	spawns, cameras []camera.Pose
}

// A placement is a mesh, and the matrix that takes it to map space.
type placement struct {
	node, mesh int
	toMap      mgl32.Mat4
}

// Load loads one scene. A surface's source is its node's number.
func Load(in *source.Input) (*scene.Level, error) {
	go assets.DaySky()
	doc, chunk, err := readDocument(in)
	if err != nil {
		return nil, err
	}
	l := &loader{document: doc, in: in, chunk: chunk, buffers: map[int][]byte{}, mirrored: map[mirrorKey]*image.NRGBA{}, looks: map[lookKey]*look{}}
	roots, err := l.chooseScene()
	if err != nil {
		return nil, err
	}
	units := model.Units(in, false)
	if err := l.visit(roots, model.ToMap(units), make([]bool, len(l.Nodes))); err != nil {
		return nil, err
	}
	in.Detail("nodes", len(l.Nodes))
	in.Detail("meshes", len(l.Meshes))
	if err := l.addMeshes(); err != nil {
		return nil, err
	}
	in.Lap("parse")
	l.finishImages()
	in.Lap("textures")
	level := model.Level(l.builder.Build(), units)
	level.Starts = slices.Concat(l.spawns, l.cameras)
	level.Locate = scene.Numbered([]string{"node"})
	in.Lap("mesh")
	return level, nil
}

// chooseScene returns a scene's root nodes: by default the file's own choice. With
// no scenes, it takes every node that is no other's child.
func (l *loader) chooseScene() (roots []int, err error) {
	var names []string
	taken := map[string]bool{"": true}
	for i, s := range l.Scenes {
		if taken[s.Name] {
			s.Name = strconv.Itoa(i + 1)
		}
		names, taken[s.Name] = append(names, s.Name), true
	}
	if record.Has(names, l.Scene) {
		l.in.Level = cmp.Or(l.in.Level, names[l.Scene])
	}
	if len(names) > 0 {
		chosen, err := l.in.ChooseLevel(names)
		if err != nil {
			return nil, err
		}
		return l.Scenes[chosen].Nodes, nil
	}
	isChild := map[int]bool{}
	for _, n := range l.Nodes {
		for _, child := range n.Children {
			isChild[child] = true
		}
	}
	for i := range l.Nodes {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	_, err = l.in.ChooseLevel([]string{"1"})
	return roots, err
}

func compose(translation mgl32.Vec3, rotation mgl32.Vec4, scale mgl32.Vec3) mgl32.Mat4 {
	turn := mgl32.Quat{W: rotation.W(), V: rotation.Vec3()}.Normalize()
	return mgl32.Translate3D(translation.Elem()).Mul4(turn.Mat4()).Mul4(mgl32.Scale3D(scale.Elem()))
}

var startName = regexp.MustCompile(`(?i)^(info.?)?(player.?)?(spawn|start)(.?(point|pos|position))?[^a-z]*$`)

func (l *loader) visit(nodes []int, parent mgl32.Mat4, visited []bool) error {
	for _, index := range nodes {
		if !record.Has(l.Nodes, index) || visited[index] {
			return l.in.Errorf(fmt.Sprint("node ", index), "it is not there, or is in the tree twice")
		}
		n := &l.Nodes[index]
		visited[index] = true
		toMap := parent.Mul4(valueOr(n.Matrix, compose(n.Translation, valueOr(n.Rotation, mgl32.Vec4{3: 1}), valueOr(n.Scale, mgl32.Vec3{1, 1, 1}))))

		ahead, origin := toMap.Col(2).Vec3().Mul(-1), toMap.Col(3).Vec3()
		pose := camera.Pose{Eye: camera.Widen(origin)}.Turned(camera.Azimuth(ahead), camera.Inclination(ahead))
		switch sound := origin.Len() < 1e8 && ahead.Len() < 1e30; {
		case sound && n.Camera != nil:
			l.cameras = append(l.cameras, pose)
		case sound && startName.MatchString(n.Name): // It marks where the feet go.
			pose.Eye[2], pose.Inclination = pose.Eye[2]+scene.Human().EyeHeight, 0
			l.spawns = append(l.spawns, pose)
		}
		if err := cmp.Or(l.place(index, toMap), l.visit(n.Children, toMap, visited)); err != nil {
			return err
		}
	}
	return nil
}

// place notes a node's mesh, once for each of its instances.
func (l *loader) place(index int, toMap mgl32.Mat4) error {
	n := &l.Nodes[index]
	if n.Mesh == nil {
		return nil
	}
	if !record.Has(l.Meshes, *n.Mesh) {
		return l.in.Errorf(fmt.Sprint("node ", index), "there is no mesh %d", *n.Mesh)
	}
	var arrays [3]array
	instances := -1
	for i, name := range [...]string{"TRANSLATION", "ROTATION", "SCALE"} {
		if accessor, ok := n.Extensions.Instancing.Attributes[name]; ok {
			var err error
			if arrays[i], err = l.array(accessor, 3, 4); err != nil {
				return err
			}
			instances = max(instances, arrays[i].count)
		}
	}
	const mostPlacements = 2_000_000
	if len(l.placements)+instances > mostPlacements {
		return fmt.Errorf("the level is past the limit of %d instances", mostPlacements)
	}
	if instances < 0 {
		l.placements = append(l.placements, placement{index, *n.Mesh, toMap})
	}
	for instance := range instances {
		values := [3]mgl32.Vec4{{}, {3: 1}, {1, 1, 1}}
		for i := range arrays {
			if instance < arrays[i].count {
				arrays[i].read(instance, values[i][:])
			}
		}
		l.placements = append(l.placements, placement{index, *n.Mesh, toMap.Mul4(compose(values[0].Vec3(), values[1], values[2].Vec3()))})
	}
	return nil
}

func drawable(p primitive) bool {
	_, placed := p.Attributes["POSITION"]
	return placed && valueOr(p.Mode, triangles) >= triangles && valueOr(p.Mode, triangles) <= triangleFan
}

// reserve counts what the placements come to, before anything is read.
func (l *loader) reserve() error {
	counted := func(accessor int) int {
		if !record.Has(l.Accessors, accessor) {
			return 0
		}
		return min(max(l.Accessors[accessor].Count, 0), 4*model.MaxTriangles)
	}
	surfaces, vertices, faces := 0, 0, 0
	for _, at := range l.placements {
		for _, p := range l.Meshes[at.mesh].Primitives {
			surfaces, vertices = surfaces+1, vertices+counted(p.Attributes["POSITION"])
			faces += counted(valueOr(p.Indices, p.Attributes["POSITION"])) / (1 + 2*count(valueOr(p.Mode, triangles) == triangles))
			if max(surfaces, vertices, faces) > model.MaxTriangles {
				return model.ErrTooLarge
			}
		}
	}
	if len(l.placements) > 1 { // One mesh may still lie about its counts, and is taken whole anyway.
		l.builder.Reserve(surfaces, min(vertices, 1<<22), min(faces, 1<<22))
	}
	return nil
}

func (l *loader) addMeshes() error {
	if err := l.reserve(); err != nil {
		return err
	}
	slices.SortStableFunc(l.placements, func(a, b placement) int { return a.mesh - b.mesh })
	var skipped, unplaced source.Tally
	for rest := l.placements; len(rest) > 0; {
		mesh, users := rest[0].mesh, 1
		for users < len(rest) && rest[users].mesh == mesh {
			users++
		}
		for i, p := range l.Meshes[mesh].Primitives {
			where := l.in.Part(fmt.Sprintf("mesh %d, primitive %d", mesh, i))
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
			for user, at := range rest[:users] {
				vertices, indices := original.vertices, original.indices
				if user < users-1 { // The last may use it up.
					vertices, indices = slices.Clone(vertices), slices.Clone(indices)
				}
				if model.Place(at.toMap, vertices, original.normals, indices) {
					l.builder.TakeMesh(original.material, uint32(at.node), vertices, indices)
				} else {
					unplaced.Add(where)
				}
			}
		}
		rest = rest[users:]
	}
	skipped.Warn(l.in, "points and lines are not drawn")
	unplaced.Warn(l.in, "it has a position that is not finite or is past 100,000 km, and is left out")
	return nil
}
