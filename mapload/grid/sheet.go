package grid

import (
	"image"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/cells"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// A sheet is a rectangle of symbols that have no meaning yet.
type sheet struct {
	image.Rectangle          // from (0, 0)
	cells           []uint16 // indices into symbols, row by row
	symbols         []symbol
}

type symbol struct {
	text  string
	count int
	first diag.Pos
}

// blank is symbol 0 of every sheet: a space, an empty field, or the end of a short row.
const blank = " "

func newSheet(size image.Point, at diag.Pos) (*sheet, error) {
	if err := cells.CheckSize(size); err != nil {
		return nil, diag.Errorf(at, "%w", err)
	}
	area := size.X * size.Y
	return &sheet{image.Rectangle{Max: size}, make([]uint16, area), []symbol{{text: blank, count: area}}}, nil
}

func (s *sheet) offset(p image.Point) int { return p.Y*s.Max.X + p.X }

func (s *sheet) at(p image.Point) uint16 { return s.cells[s.offset(p)] }

// set writes a symbol on a cell that is still blank.
func (s *sheet) set(p image.Point, id uint16) {
	s.cells[s.offset(p)] = id
	s.symbols[0].count--
	s.symbols[id].count++
}

// all yields each cell and its symbol, row by row.
func (s *sheet) all() iter.Seq2[image.Point, uint16] {
	return func(yield func(image.Point, uint16) bool) {
		for y := range s.Max.Y {
			for x, id := range s.cells[y*s.Max.X:][:s.Max.X] {
				if !yield(image.Pt(x, y), id) {
					return
				}
			}
		}
	}
}

func step(side cells.Side) image.Point { return image.Pt(side.Step()) }

func (s *sheet) onBorder(p image.Point) bool {
	return p.X == 0 || p.Y == 0 || p.X == s.Max.X-1 || p.Y == s.Max.Y-1
}

// count returns how many cells hold any of the characters.
func (s *sheet) count(characters string) (total int) {
	for _, symbol := range s.symbols {
		if slices.Contains(strings.Split(characters, ""), symbol.text) {
			total += symbol.count
		}
	}
	return total
}

// A splitter yields a row's cells, each with its column in the file, from 1.
type splitter func(row string) iter.Seq2[int, string]

const tabWidth = 8

func characters(row string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		column, cell := 0, 0
		for text := range strings.SplitSeq(strings.TrimRight(row, " \t"), "") {
			width := 1
			if text[0] < '!' || text[0] > '~' {
				switch r := []rune(text)[0]; {
				case r == '\t':
					text, width = blank, tabWidth-cell%tabWidth
				case unicode.IsSpace(r):
					text = blank
				case unicode.In(r, unicode.Mn, unicode.Cf): // An accent or a joiner takes no room.
					width = 0
				}
			}
			column, cell = column+1, cell+width
			for range width {
				if !yield(column, text) {
					return
				}
			}
		}
	}
}

// read turns the page's rows into a sheet.
func (p *page) read(in *source.Input) (*sheet, error) {
	split := p.split
	if split == nil {
		split = characters
		if i := slices.IndexFunc(p.rows, func(l line) bool { return strings.Contains(strings.TrimSpace(l.text), "\t") }); i >= 0 {
			in.Warnf(in.At(p.rows[i].number, 0), "a tab inside a row is taken to reach the next multiple of %d columns", tabWidth)
		}
	}
	size := image.Pt(0, len(p.rows))
	for _, row := range p.rows {
		x := 0
		for _, text := range split(row.text) {
			if x++; text != blank {
				size.X = max(size.X, x)
			}
			if size.X > maxSide {
				break
			}
		}
	}
	if size.X == 0 {
		return nil, diag.Errorf(in.At(0, 0), "the grid has no cells")
	}
	s, err := newSheet(size, in.At(p.rows[0].number, 0))
	if err != nil {
		return nil, err
	}

	ids := map[string]uint16{}
	for y, row := range p.rows {
		x := -1
		for column, text := range split(row.text) {
			if x++; text == blank {
				continue
			}
			id, ok := ids[text]
			if !ok {
				if err := symbolLimit.Check(len(s.symbols) + 1); err != nil {
					return nil, diag.Errorf(in.At(row.number, column), "%w", err)
				}
				id, s.symbols = uint16(len(s.symbols)), append(s.symbols, symbol{text: text, first: in.At(row.number, column)})
				ids[text] = id
			}
			s.set(image.Pt(x, y), id)
		}
	}
	return s, nil
}

// beside yields the cells that share a side with p.
func (s *sheet) beside(p image.Point) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for side := range cells.Side(4) {
			if next := p.Add(step(side)); next.In(s.Rectangle) && !yield(next) {
				return
			}
		}
	}
}
