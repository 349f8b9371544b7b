// Package obj loads Wavefront OBJ files and their MTL materials.
package obj

import (
	"bytes"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/limit"
	"github.com/mapwalk/mapwalk/mapload/internal/model"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/internal/textures"
	"github.com/mapwalk/mapwalk/scene"
)

var vertexLine = regexp.MustCompile(`(?m)^v([ \t]+-?[\d.]+(e-?\d+)?){3}`)

// Sniff reports whether a file starts with at least three vertices.
func Sniff(head []byte) bool { return len(vertexLine.FindAllIndex(head, 3)) == 3 }

// A loader turns the chunks' faces into meshes, one for each run of faces that look alike.
type loader struct {
	in      *source.Input
	toMap   mgl32.Mat4
	all     chunk // the lists of every chunk, joined
	builder scene.Builder
	queue   textures.Queue

	libraries map[string]bool // the files that have been read
	surfaces  map[string]*surface
	looks     map[lookKey]look
	key       lookKey // of the faces being read
	smooth    bool
	run       run

	broken, unplaced source.Tally
}

type lookKey struct {
	name    string
	faceted bool
}

type look struct {
	*surface
	material uint16
	color    mgl32.Vec4
}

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

// Load loads a file as one level.
func Load(in *source.Input) (*scene.Level, error) {
	go assets.DaySky()
	if _, err := in.ChooseLevel([]string{in.Stem()}); err != nil {
		return nil, err
	}
	text := in.Data
	if head := text[:min(len(text), 4096)]; source.Text(head) != strings.ReplaceAll(string(head), "\r\n", "\n") { // It is not plain UTF-8 lines.
		text = []byte(source.Text(text))
	}
	pieces := split(text)
	chunks := make([]chunk, len(pieces))
	parallel.For(len(pieces), func(i int) {
		chunks[i].corners = make([]corner, 0, 3*bytes.Count(pieces[i], []byte("\nf "))+3)
		chunks[i].scan(pieces[i])
	})
	if in.Data = nil; len(chunks) > 16 {
		runtime.GC() // The mesh can then take the place of the text.
	}

	units := model.Units(in, in.ZUp)
	l := &loader{in: in, toMap: model.ToMap(units), libraries: map[string]bool{}, surfaces: map[string]*surface{}, looks: map[lookKey]look{}}
	if err := l.join(chunks); err != nil {
		return nil, err
	}
	for i := range chunks {
		l.addFaces(&chunks[i])
		chunks[i] = chunk{}
	}
	l.flush()
	l.broken.Warn(in, "this face has under three corners, or names a vertex that is not there, and is left out")
	l.unplaced.Warn(in, "from here, faces have a position that is not finite or is past 100,000 km, and are left out")
	in.Detail("vertices", len(l.all.positions))
	in.Lap("parse")
	if err := l.queue.Decode(in); err != nil {
		return nil, err
	}
	in.Lap("textures")
	level := model.Level(l.builder.Build(), units)
	level.Locate = scene.Numbered([]string{"faces from line"})
	in.Lap("mesh")
	return level, nil
}

// join makes indices and line numbers count from the file's start, and reads the materials.
func (l *loader) join(chunks []chunk) error {
	var before [3]int32
	var lines int32
	corners, coloured := 0, slices.ContainsFunc(chunks, func(c chunk) bool { return len(c.colors) > 0 })
	for i := range chunks {
		c := &chunks[i]
		if c.err != nil {
			return diag.Errorf(l.in.At(int(lines+c.lines), 0), "%w", c.err)
		}
		for _, at := range c.relative {
			index := &c.corners[at/3][at%3]
			if *index += before[at%3]; *index == 0 {
				*index = -1 // Zero would mean that it has none.
			}
		}
		for _, s := range c.statements {
			if s.key == "mtllib" {
				l.readLibraries(l.in.At(int(lines+s.line), 0), s.value)
			}
		}
		if coloured {
			c.padColors()
		}
		before = [3]int32{before[0] + int32(len(c.positions)), before[1] + int32(len(c.coordinates)), before[2] + int32(len(c.normals))}
		lines, c.lines, corners = lines+c.lines, lines, corners+len(c.corners)
	}
	if err := limit.Triangles.Check(corners / 3); err != nil {
		return err
	}
	all := &l.all
	all.positions, all.coordinates, all.normals = make([]mgl32.Vec3, 0, before[0]), make([]mgl32.Vec2, 0, before[1]), make([]mgl32.Vec3, 0, before[2])
	for i := range chunks {
		c := &chunks[i]
		all.positions, all.colors = append(all.positions, c.positions...), append(all.colors, c.colors...)
		all.coordinates, all.normals = append(all.coordinates, c.coordinates...), append(all.normals, c.normals...)
		c.positions, c.colors, c.coordinates, c.normals = nil, nil, nil, nil
	}
	l.run = run{first: make([]int32, before[0]+1), indices: make([]uint32, 0, corners), corners: make([]corner, 0, before[0]), next: make([]int32, 0, before[0])}
	return nil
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
