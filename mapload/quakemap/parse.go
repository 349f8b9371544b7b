package quakemap

import (
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/brush"
	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/script"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// A document is a .map file as it is written.
type document struct {
	entities []quake.Entity
	solids   []solid
	patches  []patch
	valve    bool // some face has its own axes
	flagged  bool // some face has Quake II's three extra numbers
	radiant  bool // it has Quake III's primitives or helper textures
}

type solid struct {
	entity, line int
	planes       []brush.Plane
	sides        []side
	passable     bool
}

type side struct {
	texture         string
	axes            [2]mgl64.Vec4 // their dot products with (point, 1) are u and v
	inRepeats       bool          // and not in texels
	contents, flags int
}

type patch struct {
	quake.Patch
	entity, line int
	texture      string
}

// A parser stops at its first error, and then gives only zeros.
type parser struct {
	*script.Scanner
	document
	in      *source.Input
	token   script.Token // the next
	err     error
	skipped source.Tally
}

// Sniff reports whether a file begins as a .map does: with a brace and a quoted key.
func Sniff(head []byte) bool {
	s := script.New(source.Text(head), "{", false)
	if !s.Next().Is("{") {
		return false
	}
	key, value := s.Next(), s.Next()
	return key.Quoted && value.Quoted
}

func parse(in *source.Input) (*document, error) {
	// Braces are no marks, since a texture's name may begin with one.
	p := &parser{Scanner: script.New(source.Text(in.Data), "()[]", false), in: in}
	for p.take(); p.err == nil && (p.token.Text != "" || p.token.Quoted); {
		p.entity()
	}
	p.skipped.Warn(in, "this kind of block is not drawn")
	return &p.document, p.err
}

func (p *parser) take() (taken script.Token) {
	taken, p.token = p.token, p.Next()
	return taken
}

func (p *parser) fail(wanted string) {
	found := strconv.Quote(p.token.Text)
	if p.token.Text == "" && p.Done() {
		found = "the end of the file"
	}
	if p.err == nil {
		p.err = diag.Errorf(p.in.At(p.token.Line, 0), "expected %s, and found %s", wanted, found)
	}
}

func (p *parser) at(mark string) bool { return p.err == nil && p.token.Text == mark && !p.token.Quoted }

func (p *parser) expect(mark string) {
	if !p.at(mark) {
		p.fail(mark)
	}
	p.take()
}

func (p *parser) number() float64 {
	value, ok := script.Number(p.token.Text)
	if !ok || !(math.Abs(value) < 1e10) {
		p.fail("a number")
		return 0
	}
	p.take()
	return value
}

// numbers reads a list between two marks.
func (p *parser) numbers(opener, closer string, into []float64) {
	p.expect(opener)
	for i := range into {
		into[i] = p.number()
	}
	p.expect(closer)
}

func (p *parser) entity() {
	e := quake.Entity{}
	for p.expect("{"); p.err == nil && !p.at("}"); {
		switch {
		case p.at("{"):
			p.block()
		case p.token.Quoted:
			key := p.take()
			e[strings.ToLower(key.Text)] = p.take().Text
		default:
			p.fail(`a "key", { or }`)
		}
	}
	p.expect("}")
	p.entities = append(p.entities, e)
}

func (p *parser) block() {
	line := p.take().Line
	switch {
	case p.at("(") || p.at("}"):
		p.solid(line, false)
	case p.token.Is("brushDef"):
		p.take()
		p.expect("{")
		p.solid(line, true)
		p.expect("}")
	case p.token.Is("patchDef2"):
		p.take()
		p.patch(line)
	default:
		p.skipped.Add(p.in.At(line, 0))
		for depth := 0; (depth > 0 || !p.at("}")) && !p.Done() && p.err == nil; p.take() {
			depth += map[string]int{"{": 1, "}": -1}[p.token.Text]
		}
	}
	p.expect("}")
}

func (p *parser) solid(line int, primitive bool) {
	s := solid{entity: len(p.entities), line: line, planes: make([]brush.Plane, 0, 6), sides: make([]side, 0, 6)}
	for p.at("(") {
		var a, b, c mgl64.Vec3
		p.numbers("(", ")", a[:])
		p.numbers("(", ")", b[:])
		p.numbers("(", ")", c[:])
		normal := a.Sub(b).Cross(c.Sub(b))
		sound := normal.Len() > 1e-9
		if sound {
			normal = normal.Normalize()
		}
		if face := p.side(normal, primitive); sound { // Three points on a line make no plane, and the compilers pass over it.
			s.planes, s.sides = append(s.planes, brush.Plane{Normal: normal, Distance: normal.Dot(b)}), append(s.sides, face)
		}
	}
	p.solids = append(p.solids, s)
}

func (p *parser) side(normal mgl64.Vec3, primitive bool) (s side) {
	if primitive {
		var rows [2]mgl64.Vec3
		p.expect("(")
		p.numbers("(", ")", rows[0][:])
		p.numbers("(", ")", rows[1][:])
		p.expect(")")
		s.axes, s.inRepeats, p.radiant = primitiveAxes(normal, rows), true, true
	}
	last := p.take()
	s.texture = strings.ToLower(last.Text)
	p.radiant = p.radiant || strings.HasPrefix(s.texture, "common/")
	switch {
	case primitive:
	case p.at("["): // Valve 220, whose axes already hold the rotation
		p.numbers("[", "]", s.axes[0][:])
		p.numbers("[", "]", s.axes[1][:])
		p.number()
		s.axes, p.valve = scaled(s.axes, p.number(), p.number()), true
	default:
		u, v, degrees := p.number(), p.number(), p.number()
		s.axes = scaled(standardAxes(normal, u, v, degrees), p.number(), p.number())
	}
	if !p.at("(") && !p.at("}") {
		s.contents, s.flags, _, p.flagged = int(p.number()), int(p.number()), p.number(), true
	}
	return s
}

func (p *parser) patch(line int) {
	p.expect("{")
	made := patch{entity: len(p.entities), line: line, texture: strings.ToLower(p.take().Text)}
	p.numbers("(", ")", make([]float64, 5)) // its size, which the points give too
	var columns [][]quake.Vertex
	for p.expect("("); p.at("("); p.expect(")") {
		var column []quake.Vertex
		for p.take(); p.at("("); {
			var values [5]float64
			p.numbers("(", ")", values[:])
			column = append(column, quake.Vertex{float32(values[0]), float32(values[1]), float32(values[2]), float32(values[3]), float32(values[4])})
		}
		if columns = append(columns, column); len(column) != len(columns[0]) {
			p.fail("as many points as in the patch's first row")
		}
	}
	p.expect(")")
	p.expect("}")
	for row := 0; p.err == nil && len(columns) > 0 && row < len(columns[0]); row++ {
		for _, column := range columns {
			made.Corners = append(made.Corners, column[row])
		}
	}
	made.Width, p.radiant = len(columns), true
	p.patches = append(p.patches, made)
}
