package obj

import (
	"bytes"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/internal/script"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// The lists that a face's corner indexes.
const (
	positions = iota
	coordinates
	normals
)

// A corner holds its three indices from 1, or 0 for none.
type corner [3]int32

// A face is the corners from the last one's end.
type face struct{ end, line int32 }

// A statement is one that changes the state, before some face of its chunk.
type statement struct {
	face       int
	line       int32
	key, value string
}

// A chunk is some whole lines of a file, read without knowing those before.
type chunk struct {
	positions, colors []mgl32.Vec3 // There are no colours, or one for each position.
	coordinates       []mgl32.Vec2
	normals           []mgl32.Vec3
	corners           []corner
	faces             []face
	relative          []int32 // each 3 × corner + list whose index counts from this chunk's start
	statements        []statement
	lines             int32
	err               error // on the last of its lines
}

// split cuts text into pieces of about a megabyte, at ends of lines that do not go on.
func split(text []byte) (pieces [][]byte) {
	for len(text) > 0 {
		end := min(1<<20, len(text))
		for end < len(text) && (text[end-1] != '\n' || bytes.HasSuffix(bytes.TrimRight(text[end-3:end], "\r\n"), []byte{'\\'})) {
			end++
		}
		pieces, text = append(pieces, text[:end]), text[end:]
	}
	return pieces
}

// word returns the first word of a line, and the rest.
func word(line []byte) (first, rest []byte) {
	start := 0
	for start < len(line) && line[start] <= ' ' {
		start++
	}
	end := start
	for end < len(line) && line[end] > ' ' {
		end++
	}
	return line[start:end], line[end:]
}

func (c *chunk) scan(text []byte) {
	for len(text) > 0 && c.err == nil {
		var line []byte
		line, text, _ = bytes.Cut(text, []byte{'\n'})
		var joined []byte
		for c.lines++; len(text) > 0 && bytes.HasSuffix(bytes.TrimSuffix(line, []byte{'\r'}), []byte{'\\'}); c.lines++ {
			joined = append(append(joined, bytes.TrimRight(line, "\\\r")...), ' ')
			line, text, _ = bytes.Cut(text, []byte{'\n'})
		}
		if joined != nil {
			joined = append(joined, line...)
			line = joined
		}
		key, rest := word(line)
		if len(key) > 0 && key[0] < 'a' {
			key = bytes.ToLower(key)
		}
		var values [6]float32
		switch string(key) {
		case "v":
			if c.numbers(rest, values[:], 3) == 6 {
				c.padColors()
				c.colors = append(c.colors, mgl32.Vec3(values[3:]))
			}
			c.positions = append(c.positions, mgl32.Vec3(values[:3]))
		case "vt":
			c.numbers(rest, values[:2], 1)
			c.coordinates = append(c.coordinates, mgl32.Vec2{values[0], 1 - values[1]})
		case "vn":
			c.numbers(rest, values[:3], 3)
			c.normals = append(c.normals, mgl32.Vec3(values[:3]))
		case "f":
			c.face(rest)
		case "usemtl", "mtllib", "s", "o":
			c.statements = append(c.statements, statement{len(c.faces), c.lines, string(key), source.Text(bytes.TrimSpace(rest))})
		}
	}
}

func (c *chunk) padColors() {
	for len(c.colors) < len(c.positions) {
		c.colors = append(c.colors, mgl32.Vec3{1, 1, 1})
	}
}

// numbers reads up to len(into) numbers, and returns how many there were.
func (c *chunk) numbers(line []byte, into []float32, fewest int) (count int) {
	for ; count < len(into); count++ {
		var text []byte
		if text, line = word(line); len(text) == 0 || text[0] == '#' {
			break
		}
		value, ok := script.Number(text)
		if !ok {
			c.err = fmt.Errorf("%q is not a number", text)
		}
		into[count] = float32(value)
	}
	if count < fewest && c.err == nil {
		c.err = fmt.Errorf("expected %d numbers, and found %d", fewest, count)
	}
	return count
}

func (c *chunk) face(line []byte) {
	for text, rest := word(line); len(text) > 0 && text[0] != '#'; text, rest = word(rest) {
		var at corner
		list, negative, number := 0, false, int64(0)
		for i := 0; i <= len(text); i++ {
			switch {
			case i == len(text) || text[i] == '/' && list < normals:
				if at[list] = int32(number); negative { // It counts back from the list's present length.
					at[list] = int32([...]int{len(c.positions), len(c.coordinates), len(c.normals)}[list]) + 1 - int32(number)
					c.relative = append(c.relative, int32(3*len(c.corners)+list))
				}
				list, negative, number = list+1, false, 0
			case text[i]-'0' <= 9 && number < 1e8:
				number = number*10 + int64(text[i]-'0')
			case text[i] == '-' && number == 0:
				negative = true
			default:
				c.err = fmt.Errorf("%q is not a corner such as 3, 3/1 or 3/1/2", text)
				return
			}
		}
		c.corners = append(c.corners, at)
	}
	c.faces = append(c.faces, face{int32(len(c.corners)), c.lines})
}
