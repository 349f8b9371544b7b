package tiled

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/mapwalk/mapwalk/mapload/internal/cells"
	"github.com/mapwalk/mapwalk/mapload/internal/limit"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// A role is what a layer's name, or its group's, says that it is for.
type role uint8

const (
	groundRole    role = iota
	wallRole           // its tiles are walls
	collisionRole      // its tiles mark walls, and are not art
	overheadRole
	startRole
)

var roleNames = [...]*regexp.Regexp{
	wallRole:      regexp.MustCompile(`(?i)wall|obstacle|solid`),
	collisionRole: regexp.MustCompile(`(?i)colli[ds]|^block(ed|ing|ers?)?$`),
	overheadRole:  regexp.MustCompile(`(?i)above|overhead|^over[^a-z]*$|roof|foreground|canopy`),
	startRole:     regexp.MustCompile(`(?i)^(player|hero)?[^a-z]*(start|spawn)([^a-z]*(point|pos|position))?[^a-z]*$|^player[^a-z]*$`),
}

// A sheet is a layer that is no group, with all that its groups do to it.
type sheet struct {
	*layer
	role    role
	hidden  bool
	opacity float64
	offset  [2]float64 // pixels
	traits
	chunks []tiles
}

// tiles is a rectangle of global tile ids, with their flips.
type tiles struct {
	image.Rectangle
	gids []uint32
}

// traits is what properties say of a tile or a layer.
type traits struct {
	solid  bool
	height float32 // metres; zero if not given
}

func traitsOf(list properties) (t traits) {
	for _, p := range list {
		switch name := strings.ToLower(p.Name); name {
		case "collides", "collide", "collidable", "collision", "solid", "wall":
			t.solid = t.solid || !p.Value.isFalse() && p.Value != ""
		case "height":
			t.height = float32(min(max(p.Value.numberOr(0), 0), 1000))
		}
	}
	return t
}

func (t traits) or(other traits) traits {
	return traits{t.solid || other.solid, cmp.Or(t.height, other.height)}
}

// flatten appends the layers, from the bottom up.
func flatten(sheets []sheet, layers []layer, group sheet) []sheet {
	for i := range layers {
		s := group
		s.layer = &layers[i]
		s.hidden, s.opacity = s.hidden || s.Visible.isFalse(), s.opacity*min(max(s.Opacity.numberOr(1), 0), 1)
		s.offset, s.traits = [2]float64{s.offset[0] + s.OffsetX.numberOr(0), s.offset[1] + s.OffsetY.numberOr(0)}, traitsOf(s.Properties).or(s.traits)
		for r, pattern := range roleNames {
			if pattern != nil && pattern.MatchString(s.Name) {
				s.role = role(r)
			}
		}
		switch s.kind() {
		case "group":
			sheets = flatten(sheets, s.Layers, s)
		case "layer", "tilelayer", "objectgroup", "imagelayer":
			sheets = append(sheets, s)
		}
	}
	return sheets
}

func (l *layer) kind() string { return cmp.Or(l.XMLName.Local, l.Type) }

// parts returns the layer's chunks, or all of it as one.
func (s *sheet) parts() []chunk {
	chunks := slices.Clip(s.Chunks)
	for _, c := range s.Data.Chunks {
		c.Encoding = s.Data.Encoding
		chunks = append(chunks, chunk{c.area, c.tileData})
	}
	if len(chunks) == 0 && (strings.TrimSpace(s.Data.Text) != "" || len(s.Data.Tiles) > 0) {
		chunks = []chunk{{area{Width: s.Width, Height: s.Height}, s.Data}}
	}
	return chunks
}

var (
	layerLimit = limit.Limit{Most: 1000, What: "layers"}
	cellLimit  = limit.Limit{Most: 16 * cells.MaxCells, What: "cells in all its layers"}
)

// checkSizes refuses layers that are too large, before any is unpacked.
func checkSizes(in *source.Input, sheets []sheet) error {
	const furthest = 1 << 20
	total := 0
	for i := range sheets {
		for _, c := range sheets[i].parts() {
			total += c.Width * c.Height
			err := cmp.Or(cells.CheckSize(image.Pt(c.Width, c.Height)), cellLimit.Check(total))
			if min(c.Width, c.Height) < 0 || max(c.X, c.Y) > furthest || min(c.X, c.Y) < -furthest {
				err = fmt.Errorf("its size is below zero, or its place is past the limit of %d cells out", furthest)
			}
			if err != nil {
				return in.Errorf(sheets[i].title(), "%w", err)
			}
		}
	}
	return layerLimit.Check(len(sheets))
}

func (s *sheet) title() string { return fmt.Sprintf("layer %q", s.Name) }

// readTiles decodes the layer's data.
func (s *sheet) readTiles(in *source.Input) error {
	for _, c := range s.parts() {
		gids, err := c.Data.gids(cmp.Or(s.Compression, s.Data.Compression), c.Width*c.Height)
		if err != nil {
			return in.Errorf(s.title(), "%w", err)
		}
		if len(gids) != c.Width*c.Height {
			in.Warnf(in.Part(s.title()), "it has %d tiles for %dx%d cells", len(gids), c.Width, c.Height)
		}
		s.chunks = append(s.chunks, tiles{image.Rect(c.X, c.Y, c.X+c.Width, c.Y+c.Height), gids[:min(len(gids), c.Width*c.Height)]})
	}
	return nil
}

func (d *tileData) gids(compression string, count int) (gids []uint32, err error) {
	switch d.Encoding {
	case "":
		for _, tile := range d.Tiles {
			gids = append(gids, tile.GID)
		}
	case "csv":
		for field := range strings.FieldsFuncSeq(d.Text, func(r rune) bool { return r == ',' || r <= ' ' }) {
			gid, err := strconv.ParseUint(field, 10, 32)
			if err != nil {
				return nil, fmt.Errorf("%q is not a tile id", field)
			}
			gids = append(gids, uint32(gid))
		}
	case "base64":
		data, err := unpack(d.Text, compression, 4*count)
		for ; len(data) >= 4; data = data[4:] {
			gids = append(gids, binary.LittleEndian.Uint32(data))
		}
		return gids, err
	default:
		return nil, fmt.Errorf("unknown encoding %q", d.Encoding)
	}
	return gids, nil
}

// unpack never gives more than most bytes, whatever the data unpacks to.
func unpack(text, compression string, most int) ([]byte, error) {
	packed, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, err
	}
	var stream io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "gzip":
		stream, err = gzip.NewReader(stream)
	case "zlib":
		stream, err = zlib.NewReader(stream)
	case "zstd":
		stream, err = zstd.NewReader(stream, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(64<<20))
	default:
		err = fmt.Errorf("unknown compression %q", compression)
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(stream, int64(most)))
}

// each calls visit with every cell that has a tile.
func (s *sheet) each(visit func(cell image.Point, gid uint32)) {
	for _, c := range s.chunks {
		for i, gid := range c.gids {
			if gid&idBits != 0 {
				visit(c.Min.Add(image.Pt(i%c.Dx(), i/c.Dx())), gid)
			}
		}
	}
}
