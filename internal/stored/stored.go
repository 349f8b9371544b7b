// Package stored reads the versioned JSON files that Mapwalk writes for users to keep.
package stored

import (
	"bytes"
	"encoding/json"
	"errors"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

// Read decodes a file that should be a what, such as "camera path", of a version
// from 1 to newest.
func Read(file, what string, newest int, into any) error {
	data, err := resource.ReadFile(resource.Disk{}, file)
	if err == nil { // PowerShell's > writes UTF-16.
		data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	if err != nil {
		return diag.InFile(file, err)
	}
	at := func(offset int64) diag.Pos {
		return diag.Pos{File: file, Line: 1 + bytes.Count(data[:offset], []byte("\n"))}
	}
	var head struct{ Version int }
	if err = json.Unmarshal(data, &head); err == nil {
		if head.Version < 1 {
			return diag.Errorf(diag.Pos{File: file}, "this is not a %s: it has no version", what)
		}
		if head.Version > newest {
			return diag.Errorf(diag.Pos{File: file}, "this %s is version %d, and this Mapwalk reads up to %d", what, head.Version, newest)
		}
		err = json.Unmarshal(data, into)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return diag.Errorf(at(syntax.Offset), "this is not a %s: %w", what, err)
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return diag.Errorf(at(mistyped.Offset), "this is not a %s: %q cannot be this %s", what, mistyped.Field, mistyped.Value)
	}
	return err
}
