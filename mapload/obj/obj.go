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
