package obj

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/internal/model"
	"github.com/mapwalk/mapwalk/scene"
)

// A run is faces that will be one mesh. Its vertices are the distinct corners.
type run struct {
	line    int // of its first face, which is its source
	corners []corner
	next    []int32 // the run's next corner at the same position, from 1
	first   []int32 // for each position
	indices []uint32

	outline      []scene.Vertex
	triangulator scene.Triangulator
}

func (l *loader) addFaces(c *chunk) {
	start, statements := int32(0), c.statements
	for i := 0; i <= len(c.faces); i++ {
		for ; len(statements) > 0 && statements[0].face == i; statements = statements[1:] {
			switch s := statements[0]; s.key {
			case "usemtl":
				l.flush()
				l.key.name = strings.Join(strings.Fields(s.value), " ")
			case "s":
				l.smooth = s.value != "0" && !strings.EqualFold(s.value, "off")
			case "o":
				l.flush()
			}
		}
		if i < len(c.faces) {
			l.addFace(c.corners[start:c.faces[i].end], int(c.lines+c.faces[i].line))
			start = c.faces[i].end
		}
	}
}

func (l *loader) addFace(corners []corner, line int) {
	const mostCorners = 1 << 16
	sound, all := len(corners) > 2 && len(corners) < mostCorners, &l.all
	for i := range corners {
		c := &corners[i]
		sound = sound && uint32(c[positions]-1) < uint32(len(all.positions))
		// A face is worth drawing without these.
		if uint32(c[coordinates]) > uint32(len(all.coordinates)) {
			c[coordinates] = 0
		}
		if uint32(c[normals]) > uint32(len(all.normals)) {
			c[normals] = 0
		}
	}
	if !sound {
		l.broken.Add(l.in.At(line, 0))
		return
	}
	if faceted := corners[0][normals] == 0 && !l.smooth; faceted != l.key.faceted {
		l.flush()
		l.key.faceted = faceted
	}
	r := &l.run
	if len(r.indices) == 0 {
		r.line = line
	}
	if len(corners) == 3 {
		r.indices = append(r.indices, r.vertex(&corners[0]), r.vertex(&corners[1]), r.vertex(&corners[2]))
		return
	}
	r.outline = r.outline[:0]
	for i := range corners {
		r.outline = append(r.outline, scene.Vertex{Position: all.positions[corners[i][positions]-1]})
	}
	from := len(r.indices)
	r.indices = r.triangulator.Triangulate(r.indices, r.outline)
	for i, index := range r.indices[from:] {
		r.indices[from+i] = r.vertex(&corners[index])
	}
}

func (r *run) vertex(c *corner) uint32 {
	first := &r.first[c[positions]]
	const mostTried = 32 // Past these a vertex is made twice, rather than take quadratic time.
	for i, tried := *first, 0; i != 0 && tried < mostTried; i, tried = r.next[i-1], tried+1 {
		if r.corners[i-1] == *c {
			return uint32(i - 1)
		}
	}
	r.corners, r.next = append(r.corners, *c), append(r.next, *first)
	*first = int32(len(r.corners))
	return uint32(len(r.corners) - 1)
}

func (l *loader) look() look {
	if _, made := l.looks[l.key]; !made && len(l.builder.Materials) < scene.MaxMaterials {
		s := l.surfaces[l.key.name]
		if s == nil {
			if s = newSurface(""); len(l.all.colors) > 0 {
				s.color = mgl32.Vec4{1, 1, 1, 1}
			}
		}
		m, color := s.material(l.in, &l.queue, l.key.name)
		m.Faceted = l.key.faceted
		l.looks[l.key], l.builder.Materials = look{s, uint16(len(l.builder.Materials)), color}, append(l.builder.Materials, m)
	}
	if k, ok := l.looks[l.key]; ok {
		return k
	}
	return look{surface: newSurface("")}
}

// flush adds the run as a mesh.
func (l *loader) flush() {
	r, all := &l.run, &l.all
	if len(r.indices) == 0 {
		return
	}
	k, vertices, directions := l.look(), make([]scene.Vertex, len(r.corners)), make([]mgl32.Vec3, len(r.corners))
	plain := model.Color(k.color)
	for i, c := range r.corners {
		v := &vertices[i]
		v.Position, v.Color, r.first[c[positions]] = all.positions[c[positions]-1], plain, 0
		if c[coordinates] > 0 {
			uv := all.coordinates[c[coordinates]-1] // v is already from the top.
			v.UV[0], v.UV[1] = uv[0]*k.scale[0]+k.offset[0], 1-(1-uv[1])*k.scale[1]-k.offset[1]
		}
		if c[normals] > 0 {
			directions[i] = all.normals[c[normals]-1]
		}
		if len(all.colors) > 0 {
			own := all.colors[c[positions]-1]
			if max(own[0], own[1], own[2]) > 1.5 { // Some tools write bytes.
				own = own.Mul(1.0 / 255)
			}
			v.Color = model.Color(mgl32.Vec4{own[0] * k.color[0], own[1] * k.color[1], own[2] * k.color[2], k.color[3]})
		}
	}
	if model.Place(l.toMap, vertices, directions, r.indices) {
		l.builder.TakeMesh(k.material, uint32(r.line), vertices, r.indices)
	} else {
		l.unplaced.Add(l.in.At(r.line, 0))
	}
	r.corners, r.next, r.indices = r.corners[:0], r.next[:0], r.indices[len(r.indices):]
}
