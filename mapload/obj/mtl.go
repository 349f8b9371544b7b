package obj

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/internal/textures"
	"github.com/mapwalk/mapwalk/mapload/resource"
	"github.com/mapwalk/mapwalk/scene"
)

// A surface is what an MTL file says of a material.
type surface struct {
	file          string // that defines it
	color         mgl32.Vec4
	glow          mgl32.Vec3
	colorGiven    bool
	picture       string
	masked        bool // by the picture's alpha
	clamp         bool
	scale, offset mgl32.Vec2
}

func newSurface(file string) *surface {
	return &surface{file: file, color: mgl32.Vec4{0.8, 0.8, 0.8, 1}, scale: mgl32.Vec2{1, 1}}
}

// readLibraries tries what follows mtllib as one name, and then as several.
func (l *loader) readLibraries(at diag.Pos, names string) {
	in, candidates := l.in, []string{names}
	if _, _, found := in.Locate(in.FS, in.File, names); !found && strings.Count(strings.ToLower(names), ".mtl") > 1 {
		candidates = strings.Fields(names)
	}
	for _, name := range candidates {
		fsys, file, found := in.Locate(in.FS, in.File, strings.Trim(name, `"`))
		if l.libraries[file] {
			continue
		}
		if l.libraries[file] = found; !found {
			in.Warnf(at, "%s is not found, so its materials are plain", name)
		} else if data, err := resource.ReadRegular(fsys, file); err != nil {
			in.Warnf(at, "its materials are plain: %w", diag.InFile(file, err))
		} else {
			readLibrary(in, file, source.Text(data), l.surfaces)
		}
	}
}

func readLibrary(in *source.Input, file, text string, into map[string]*surface) {
	s, number, dissolved := newSurface(file), 0, false
	var malformed source.Tally
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		if number++; len(words) < 2 {
			continue
		}
		values := leadingNumbers(words[1:], 3)
		switch key := strings.ToLower(words[0]); {
		case key == "newmtl":
			s, dissolved = newSurface(file), false
			into[strings.Join(words[1:], " ")] = s
		case key == "map_kd":
			s.readMap(words[1:])
		case key == "map_d":
			s.masked = true
		case key != "kd" && key != "ke" && key != "d" && key != "tr":
		case len(values) == 0:
			malformed.Add(diag.Pos{File: file, Line: number})
		case key == "kd":
			s.color, s.colorGiven = triple(values).Vec4(s.color[3]), true
		case key == "ke":
			s.glow = triple(values)
		case key == "d":
			s.color[3], dissolved = values[0], true
		case !dissolved && values[0] < 1: // Some tools write Tr 1 for opaque.
			s.color[3] = 1 - values[0]
		}
	}
	malformed.Warn(in, "expected a number, so this line is ignored")
}

func leadingNumbers(words []string, most int) (values []float32) {
	for _, w := range words[:min(len(words), most)] {
		value, err := strconv.ParseFloat(w, 32)
		if err != nil || !(value > -1e9 && value < 1e9) {
			break
		}
		values = append(values, float32(value))
	}
	return values
}

// triple takes one value for all three.
func triple(values []float32) mgl32.Vec3 {
	return mgl32.Vec3{values[0], values[1%len(values)], values[2%len(values)]}
}

// readMap takes the options off the front, and leaves the file's name.
func (s *surface) readMap(words []string) {
	for len(words) > 2 && strings.HasPrefix(words[0], "-") {
		values := leadingNumbers(words[1:len(words)-1], 3)
		switch strings.ToLower(words[0]) {
		case "-s":
			copy(s.scale[:], values)
		case "-o":
			copy(s.offset[:], values)
		case "-clamp":
			s.clamp = strings.EqualFold(words[1], "on")
		}
		words = words[1+max(len(values), 1):]
	}
	s.picture = strings.Trim(strings.Join(words, " "), `"`)
}

// material also returns the colour of its vertices.
func (s *surface) material(in *source.Input, queue *textures.Queue, name string) (scene.Material, mgl32.Vec4) {
	m, layer, color := scene.Material{Name: cmp.Or(name, "default")}, scene.NewLayer(), s.color
	if s.picture != "" {
		m.Texture = queue.Named(in, path.Clean(s.file), s.picture)
		if layer = scene.NewLayer(m.Texture); !s.colorGiven || color.Vec3() == (mgl32.Vec3{}) { // Black is a tool's way of saying nothing.
			color = mgl32.Vec4{1, 1, 1, color[3]}
		}
	}
	layer.VertexColor, layer.VertexAlpha, layer.Clamp = scene.Shaded, scene.Multiplied, [2]bool{s.clamp, s.clamp}
	if color[3] < 1 {
		layer.Blend = scene.Over
	} else if s.masked {
		layer.Test = scene.AtLeastHalf
	}
	layers := []scene.Layer{layer}
	if s.glow != (mgl32.Vec3{}) {
		glow := scene.NewLayer(layer.Frames...)
		glow.Tint, glow.Blend = s.glow.Vec4(1), scene.Add
		layers = append(layers, glow)
	}
	if len(layers) > 1 || color[3] < 1 || s.masked || s.clamp {
		m.Effect = &scene.Effect{Layers: layers}
	}
	return m, color
}
