// Package gltf loads glTF 2.0 and GLB files. Each scene is a level.
package gltf

import (
	"cmp"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/internal/limit"
	"github.com/mapwalk/mapwalk/mapload/internal/model"
	"github.com/mapwalk/mapwalk/mapload/internal/optional"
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
	files   map[string][]byte // of buffers, which may share one
	copied  int               // elements, from sparse accessors and those with no data

	builder scene.Builder
	queue   textures.Queue
	images  map[imageKey]*image.NRGBA
	looks   map[lookKey]*look

	placements      []placement
	instances       int // of all the placements
	spawns, cameras []camera.Pose
}

// Load loads one scene. A surface's source is its node's number.
func Load(in *source.Input) (*scene.Level, error) {
	go assets.DaySky()
	doc, chunk, err := readDocument(in)
	if err != nil {
		return nil, err
	}
	l := &loader{document: doc, in: in, chunk: chunk, buffers: map[int][]byte{}, files: map[string][]byte{}, images: map[imageKey]*image.NRGBA{}, looks: map[lookKey]*look{}}
	roots, err := l.chooseScene()
	if err != nil {
		return nil, err
	}
	units := model.Units(in, false)
	if err := l.visit(roots, model.ToMap(units), make([]bool, len(l.Nodes)), 1); err != nil {
		return nil, err
	}
	in.Detail("nodes", len(l.Nodes))
	in.Detail("meshes", len(l.Meshes))
	if err := l.addMeshes(); err != nil {
		return nil, err
	}
	in.Lap("parse")
	if err := l.queue.Decode(in); err != nil {
		return nil, err
	}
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

func (l *loader) visit(nodes []int, parent mgl32.Mat4, visited []bool, depth int) error {
	for _, index := range nodes {
		if err := limit.Nesting.Check(depth); err != nil {
			return l.in.Errorf(fmt.Sprint("node ", index), "%w", err)
		}
		if !record.Has(l.Nodes, index) || visited[index] {
			return l.in.Errorf(fmt.Sprint("node ", index), "it is not there, or is in the tree twice")
		}
		n := &l.Nodes[index]
		visited[index] = true
		toMap := parent.Mul4(optional.Or(n.Matrix, compose(n.Translation, optional.Or(n.Rotation, mgl32.Vec4{3: 1}), optional.Or(n.Scale, mgl32.Vec3{1, 1, 1}))))

		ahead, origin := toMap.Col(2).Vec3().Mul(-1), toMap.Col(3).Vec3()
		pose := camera.Pose{Eye: camera.Widen(origin)}.Turned(camera.Azimuth(ahead), camera.Inclination(ahead))
		switch sound := origin.Len() < 1e8 && ahead.Len() < 1e30; {
		case sound && n.Camera != nil:
			l.cameras = append(l.cameras, pose)
		case sound && startName.MatchString(n.Name): // It marks where the feet go.
			pose.Eye[2], pose.Inclination = pose.Eye[2]+scene.Human().EyeHeight, 0
			l.spawns = append(l.spawns, pose)
		}
		if err := cmp.Or(l.place(index, toMap), l.visit(n.Children, toMap, visited, depth+1)); err != nil {
			return err
		}
	}
	return nil
}
