package source

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/resource"
)

// Locate finds a file that another names. It looks from that one's folder, then from
// each --with folder, and then from the folders above. A path on the maker's own
// machine is tried by its last parts.
func (in *Input) Locate(fsys fs.FS, from, name string) (where fs.FS, file string, found bool) {
	parts := strings.Split(strings.ReplaceAll(name, `\`, "/"), "/")
	for _, keep := range slices.Compact([]int{len(parts), min(len(parts), 2), 1}) {
		name, folder := strings.Join(parts[len(parts)-keep:], "/"), path.Dir(from)
		for up := 0; up < 4 && (up == 0 || keep == len(parts)); up, folder = up+1, path.Join(folder, "..") {
			if file, found = resource.Find(fsys, folder, name); found {
				return fsys, file, true
			}
			for i := len(in.With) - 1; i >= 0 && up == 0; i-- {
				if file, found = resource.Find(in.Disk(), filepath.ToSlash(in.With[i]), name); found {
					return in.Disk(), file, true
				}
			}
		}
	}
	return nil, "", false
}
