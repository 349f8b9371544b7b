package output

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"regexp"
	"unicode/utf16"
)

// PNG writes a picture, favouring speed over size.
func PNG(w io.Writer, picture image.Image) error {
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, picture)
}

var listOfNumbers = regexp.MustCompile(`\[\n[-+0-9.e,\s]*\]`)

// JSON writes a value indented, with each list of numbers on one line.
func JSON(w io.Writer, value any) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	// A string cannot match, since its line ends are escaped.
	text = listOfNumbers.ReplaceAllFunc(text, func(list []byte) []byte {
		return bytes.ReplaceAll(bytes.Join(bytes.Fields(list), nil), []byte(","), []byte(", "))
	})
	_, err = w.Write(append(unprintable.ReplaceAllFunc(text, escaped), '\n'))
	return err
}

// unprintable finds what package json leaves as it is, although it can act on a terminal.
var unprintable = regexp.MustCompile(`[\x7f-\x{9f}\p{Cf}]`)

func escaped(text []byte) (escapes []byte) {
	for _, unit := range utf16.Encode(bytes.Runes(text)) {
		escapes = fmt.Appendf(escapes, `\u%04x`, unit)
	}
	return escapes
}
