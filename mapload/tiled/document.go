package tiled

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// These types read both of Tiled's forms, XML and JSON.

type document struct {
	Orientation string    `xml:"orientation,attr"`
	Width       int       `xml:"width,attr"`
	Height      int       `xml:"height,attr"`
	TileWidth   int       `xml:"tilewidth,attr"`
	TileHeight  int       `xml:"tileheight,attr"`
	Tilesets    []tileset `xml:"tileset"`
	Layers      []layer   `xml:",any"`
}

type tileset struct {
	FirstGID   uint32 `xml:"firstgid,attr"`
	Source     string `xml:"source,attr"`
	Name       string `xml:"name,attr"`
	TileWidth  int    `xml:"tilewidth,attr"`
	TileHeight int    `xml:"tileheight,attr"`
	Margin     int    `xml:"margin,attr"`
	Spacing    int    `xml:"spacing,attr"`
	Columns    int    `xml:"columns,attr"`
	TileOffset struct {
		X int `xml:"x,attr"`
		Y int `xml:"y,attr"`
	} `xml:"tileoffset"`
	Image            imageRef       `xml:"image"`
	TransparentColor string         `xml:"-"`
	Tiles            list[tileInfo] `xml:"tile"`
}

type imageRef struct {
	Source string `xml:"source,attr"`
	Trans  string `xml:"trans,attr"`
}

// UnmarshalJSON reads the path, which is all that JSON has here.
func (i *imageRef) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &i.Source) }

type tileInfo struct {
	ID         uint32     `xml:"id,attr"`
	Image      imageRef   `xml:"image"`
	Properties properties `xml:"properties>property"`
}

// A list is empty where JSON from before Tiled 1.2 has an object for it.
type list[T any] []T

// UnmarshalJSON reads an array, and passes over anything else.
func (l *list[T]) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return nil
	}
	return json.Unmarshal(data, (*[]T)(l))
}

type properties = list[property]

type property struct {
	Name  string `xml:"name,attr"`
	Value scalar `xml:"value,attr"`
}

// A scalar is any value, as text.
type scalar string

// UnmarshalJSON takes the text of a string, a number or a truth value.
func (s *scalar) UnmarshalJSON(data []byte) error {
	*s = scalar(bytes.Trim(data, `"`))
	return nil
}

func (s scalar) isFalse() bool { return s == "0" || strings.EqualFold(string(s), "false") }

func (s scalar) numberOr(fallback float64) float64 {
	if value, err := strconv.ParseFloat(string(s), 64); err == nil && value > -1e9 && value < 1e9 {
		return value
	}
	return fallback
}

// A layer is of tiles, of objects, or a group of others.
type layer struct {
	XMLName    xml.Name
	Type       string     `xml:"-"`
	Name       string     `xml:"name,attr"`
	Visible    scalar     `xml:"visible,attr"`
	Opacity    scalar     `xml:"opacity,attr"`
	OffsetX    scalar     `xml:"offsetx,attr"`
	OffsetY    scalar     `xml:"offsety,attr"`
	Properties properties `xml:"properties>property"`

	Width       int      `xml:"width,attr"`
	Height      int      `xml:"height,attr"`
	Data        tileData `xml:"data"`
	Chunks      []chunk  `xml:"-"`
	Compression string   `xml:"-"`

	Objects []object `xml:"object"`
	Layers  []layer  `xml:",any"`
}

// tileData is a layer's or a chunk's tiles, in any encoding.
type tileData struct {
	Encoding    string `xml:"encoding,attr"`
	Compression string `xml:"compression,attr"`
	Text        string `xml:",chardata"`
	Tiles       []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile"`
	Chunks []xmlChunk `xml:"chunk"`
}

// UnmarshalJSON takes an array as CSV, and a string as base64.
func (d *tileData) UnmarshalJSON(data []byte) error {
	if d.Encoding, d.Text = "csv", string(bytes.Trim(data, "[]")); data[0] == '[' {
		return nil
	}
	d.Encoding = "base64"
	return json.Unmarshal(data, &d.Text)
}

type area struct {
	X      int `xml:"x,attr"`
	Y      int `xml:"y,attr"`
	Width  int `xml:"width,attr"`
	Height int `xml:"height,attr"`
}

type chunk struct {
	area
	Data tileData
}

type xmlChunk struct {
	area
	tileData
}

type object struct {
	Name     string `xml:"name,attr"`
	Type     string `xml:"type,attr"`
	Class    string `xml:"class,attr"`
	Template string `xml:"template,attr"`
	GID      uint32 `xml:"gid,attr"`
	X        scalar `xml:"x,attr"`
	Y        scalar `xml:"y,attr"`
	Width    scalar `xml:"width,attr"`
	Height   scalar `xml:"height,attr"`
	Visible  scalar `xml:"visible,attr"`
}

type template struct {
	Tileset tileset `xml:"tileset"`
	Object  object  `xml:"object"`
}

// Sniff reports whether a file's first bytes are those of a Tiled map.
func Sniff(head []byte) bool {
	text := strings.TrimSpace(source.Text(head))
	return strings.HasPrefix(text, "<") && strings.Contains(text, "<map ") ||
		strings.HasPrefix(text, "{") && (strings.Contains(text, `"layers"`) || strings.Contains(text, `"tilewidth"`))
}

// decode reads a file in either form.
func decode(file string, data []byte, into any) error {
	text := source.Text(data)
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		return diag.DecodeJSON(file, []byte(text), into)
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	err := decoder.Decode(into)
	if err == nil {
		return nil
	}
	line, _ := decoder.InputPos()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = fmt.Errorf("malformed XML: %s", syntax.Msg)
	} else if number, ok := errors.AsType[*strconv.NumError](err); ok {
		err = fmt.Errorf("%q is not a whole number in range", number.Num)
	} else if errors.Is(err, io.EOF) {
		err = errors.New("this is neither Tiled's XML nor its JSON")
	}
	return diag.Errorf(diag.Pos{File: file, Line: line}, "%w", err)
}
