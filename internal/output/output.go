// Package output writes results to files, whole or not at all.
package output

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"github.com/mapwalk/mapwalk/mapload/diag"
)

// Write puts what produce writes in the file at path, or on standard output for
// "-". It refuses to replace any of inputs.
func Write(path string, inputs []string, produce func(io.Writer) error) error {
	if err := Check(path, inputs); err != nil {
		return err
	}
	var content bytes.Buffer
	err := produce(&content)
	if err == nil {
		err = store(path, content.Bytes())
	}
	if err != nil {
		return diag.InFile(path, err)
	}
	return nil
}

// Check reports what Write would refuse, so that long work need not be done in vain.
func Check(path string, inputs []string) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return diag.InFile(path, err)
	}
	target, _ := os.Stat(path) // A file that is not there is the same as no other.
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && target != nil && os.SameFile(target, info) {
			return diag.Errorf(diag.Pos{File: path}, "this file is an input, so it is not written over")
		}
	}
	return nil
}

func store(path string, content []byte) error {
	if path == "-" {
		_, err := os.Stdout.Write(content)
		return err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // a pipe or a device
		return os.WriteFile(path, content, 0o666)
	}
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		path = linked
	}
	draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(".mapwalk-%d.tmp", os.Getpid()))
	err := os.WriteFile(draft, content, 0o666)
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(draft))
	}
	return nil
}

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
	_, err = w.Write(append(text, '\n'))
	return err
}
