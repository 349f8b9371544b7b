package picture

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

var xpmStrings = regexp.MustCompile(`(?s)/\*.*?\*/|"[^"]*"`)

// decodeXPM reads X PixMap 3, a C array of strings: the sizes, a string for each
// colour, and a string for each row.
func decodeXPM(data []byte) (*image.NRGBA, error) {
	var lines []string
	for _, match := range xpmStrings.FindAllString(string(data), -1) {
		if match[0] == '"' {
			lines = append(lines, match[1:len(match)-1])
		}
	}
	malformed := errors.New("xpm: the strings do not match the sizes in the first one")
	var width, height, colors, keyLength int
	if len(lines) == 0 {
		return nil, malformed
	}
	if _, err := fmt.Sscan(lines[0], &width, &height, &colors, &keyLength); err != nil {
		return nil, malformed
	}
	if err := CheckSize(width, height); err != nil {
		return nil, err
	}
	if colors < 1 || keyLength < 1 || keyLength > 8 || colors > len(lines)-1-height {
		return nil, malformed
	}
	definitions, rows := lines[1:][:colors], lines[1+colors:][:height]
	shorterThan := func(n int) func(string) bool { return func(s string) bool { return len(s) < n } }
	if slices.ContainsFunc(definitions, shorterThan(keyLength)) || slices.ContainsFunc(rows, shorterThan(width*keyLength)) {
		return nil, malformed
	}

	palette := make(map[string]color.NRGBA, colors)
	for _, definition := range definitions {
		palette[definition[:keyLength]] = xpmColor(definition[keyLength:])
	}
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y, row := range rows {
		for x := range width {
			picture.SetNRGBA(x, y, palette[row[x*keyLength:][:keyLength]])
		}
	}
	return picture, nil
}

// xpmColor reads the value of the "c" key: None, a name, or # and 1 to 4 hex digits a channel.
func xpmColor(definition string) color.NRGBA {
	words := strings.Fields(strings.ToLower(definition))
	words = words[slices.Index(words, "c")+1:]
	if end := slices.IndexFunc(words, func(w string) bool { return slices.Contains([]string{"m", "s", "g", "g4"}, w) }); end > 0 {
		words = words[:end]
	}
	value := strings.Join(words, "")
	if bits, err := strconv.ParseUint(strings.TrimPrefix(value, "#"), 16, 48); err == nil && len(value)%3 == 1 && len(value) > 1 {
		width := 4 * (len(value) / 3)
		channel := func(i int) uint8 { return uint8(bits >> (i * width) & (1<<width - 1) * 255 / (1<<width - 1)) }
		return color.NRGBA{channel(2), channel(1), channel(0), 255}
	}
	if percent, err := strconv.Atoi(strings.TrimPrefix(strings.TrimPrefix(value, "gray"), "grey")); err == nil {
		level := uint8((percent*255 + 50) / 100)
		return color.NRGBA{level, level, level, 255}
	}
	return color.NRGBA(colornames.Map[strings.TrimRight(value, "1234")]) // X11 numbers its shades; "none" is transparent.
}
