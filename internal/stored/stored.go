// Package stored reads the versioned JSON files that Mapwalk writes for users to keep.
package stored

import (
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
	var head struct{ Version int }
	switch err := diag.DecodeJSON(file, data, &head); {
	case err != nil:
		return err
	case head.Version < 1:
		return diag.Errorf(diag.Pos{File: file}, "this is not a %s: it has no version", what)
	case head.Version > newest:
		return diag.Errorf(diag.Pos{File: file}, "this %s is version %d, and this Mapwalk reads up to %d", what, head.Version, newest)
	}
	return diag.DecodeJSON(file, data, into)
}
