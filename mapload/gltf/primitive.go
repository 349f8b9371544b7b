package gltf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/internal/model"
	"github.com/mapwalk/mapwalk/mapload/internal/optional"
	"github.com/mapwalk/mapwalk/scene"
)

const triangles, triangleStrip, triangleFan = 4, 5, 6

// A part is a primitive, read and in its mesh's own frame.
type part struct {
	material uint16
	vertices []scene.Vertex
	normals  []mgl32.Vec3
	indices  []uint32
}

// attribute reads one of a primitive's attributes, if it has it, and calls take with each element.
func (l *loader) attribute(p *primitive, name string, vertices, fewest int, take func(i int, a *array)) error {
	index, ok := p.Attributes[name]
	if !ok {
		return nil
	}
	a, err := l.array(index, fewest, 4)
	if err == nil && a.count < vertices {
		err = fmt.Errorf("it has fewer of %s than of POSITION", name)
	}
	for i := 0; i < vertices && err == nil; i++ {
		take(i, &a)
	}
	return err
}

func (l *loader) readPart(p *primitive) (*part, error) {
	positions, err := l.array(p.Attributes["POSITION"], 3, 3)
	if err != nil {
		return nil, err
	}
	_, smooth := p.Attributes["NORMAL"]
	k, n := l.look(lookKey{optional.Or(p.Material, -1), !smooth}), positions.count
	out := &part{material: k.material, vertices: make([]scene.Vertex, n)}
	plain := scene.Vertex{Color: model.Color(model.SRGB(k.color)), Normal: scene.Normal{2: 127}}
	for i := range out.vertices {
		out.vertices[i] = plain
		positions.read(i, out.vertices[i].Position[:])
	}
	if smooth {
		out.normals = make([]mgl32.Vec3, n)
	}
	coordinates := func(m *mapping, take func(v *scene.Vertex, u, w float32)) error {
		if m == nil {
			return nil
		}
		var uv [2]float32
		return l.attribute(p, fmt.Sprint("TEXCOORD_", m.set), n, 2, func(i int, a *array) {
			a.read(i, uv[:])
			t := &m.transform
			take(&out.vertices[i], t[0]*uv[0]+t[3]*uv[1]+t[6], t[1]*uv[0]+t[4]*uv[1]+t[7])
		})
	}
	var color mgl32.Vec4
	err = errors.Join(
		l.attribute(p, "NORMAL", n, 3, func(i int, a *array) { a.read(i, out.normals[i][:]) }),
		l.attribute(p, "COLOR_0", n, 3, func(i int, a *array) {
			color[3] = 1
			a.read(i, color[:])
			for c := range color {
				color[c] *= k.color[c]
			}
			out.vertices[i].Color = model.Color(model.SRGB(color))
		}),
		coordinates(k.base, func(v *scene.Vertex, u, w float32) { v.UV[0], v.UV[1] = u, w }),
		coordinates(k.emissive, func(v *scene.Vertex, u, w float32) {
			v.LightUV = scene.PackLightUV(mgl32.Clamp(0.5+u/(2*secondReach), 0, 1), mgl32.Clamp(0.5+w/(2*secondReach), 0, 1))
		}),
	)
	if err != nil {
		return nil, err
	}
	out.indices, err = l.readIndices(p, n)
	return out, err
}

func (l *loader) readIndices(p *primitive, vertices int) ([]uint32, error) {
	listed := array{count: vertices}
	if p.Indices != nil {
		var err error
		if listed, err = l.array(*p.Indices, 1, 1); err != nil {
			return nil, err
		}
	}
	order := make([]uint32, listed.count)
	for i := range order {
		if order[i] = uint32(i); p.Indices != nil {
			order[i] = listed.index(i)
		}
	}
	if len(order) > 0 && int(slices.Max(order)) >= vertices {
		return nil, fmt.Errorf("an index is past its %d vertices", vertices)
	}
	mode := optional.Or(p.Mode, triangles)
	if mode == triangles {
		return order[:len(order)/3*3], nil
	}
	indices := make([]uint32, 0, 3*len(order))
	for i := 2; i < len(order); i++ {
		if mode == triangleFan {
			indices = append(indices, order[i-1], order[i], order[0])
		} else { // Every other triangle of a strip is turned over.
			indices = append(indices, order[i-2], order[i-1+i%2], order[i-i%2])
		}
	}
	return indices, nil
}
