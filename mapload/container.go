package mapload

import (
	"path"
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

// A listedLevel is a level of one of a container's files.
type listedLevel struct {
	file  string
	level string // within the file; empty for its first
}

// openContainer takes the maps of a folder or an archive as its levels.
func openContainer(in *source.Input, container *resource.Path) (*Map, error) {
	levels, names := listLevels(container)
	if len(levels) == 0 {
		return nil, diag.Errorf(in.At(0, 0), "there are no maps in here")
	}
	if i := slices.IndexFunc(levels, func(l listedLevel) bool { return path.Base(l.file) == in.Level }); i >= 0 {
		in.Level = names[i]
	}
	chosen, err := in.ChooseLevel(names)
	if err != nil {
		return nil, err
	}
	in.Level, in.Container = levels[chosen].level, &source.Container{Path: container, FS: in.FS, Name: in.File}
	in.FS, in.File, _ = container.Locate(levels[chosen].file)
	if in.Blob, err = resource.OpenRegular(in.FS, in.File); err != nil {
		return nil, diag.InFile(in.File, err)
	}
	defer in.Blob.Close()
	m, err := load(in)
	if err == nil {
		in.Levels, in.LevelName = names, names[chosen]
		m.Report = in.Report
	}
	return m, err
}

// listLevels looks at the top and in maps/ or, if there is nothing there, in the folders below.
func listLevels(container *resource.Path) (levels []listedLevel, names []string) {
	files := mapsAmong(append(container.List(".", false), container.List("maps", true)...))
	if len(files) == 0 && container.Packed() {
		files = mapsAmong(container.List(".", true))
	}
	taken := map[string]bool{}
	add := func(level listedLevel, name, longName string) {
		if taken[strings.ToLower(name)] {
			name = longName
		}
		levels, names, taken[strings.ToLower(name)] = append(levels, level), append(names, name), true
	}
	for _, file := range files {
		f := formats[slices.IndexFunc(formats, claimsName(file))]
		if f.levels == nil {
			add(listedLevel{file, ""}, strings.TrimSuffix(path.Base(file), path.Ext(file)), file)
			continue
		}
		fsys, actual, _ := container.Locate(file)
		if blob, err := resource.OpenRegular(fsys, actual); err == nil {
			for _, level := range f.levels(blob) {
				add(listedLevel{file, level}, level, file+":"+level)
			}
			blob.Close()
		}
	}
	return levels, names
}

// mapsAmong keeps the files that formats claim. Beside a game's maps, texts and pictures are not maps.
func mapsAmong(files []string) []string {
	var sure, possible []string
	for _, file := range files {
		if i := slices.IndexFunc(formats, claimsName(file)); i >= 0 && !strings.HasPrefix(path.Base(file), ".") {
			if possible = append(possible, file); !formats[i].commonExtensions || strings.EqualFold(path.Ext(file), ".map") {
				sure = append(sure, file)
			}
		}
	}
	if len(sure) > 0 {
		return sure
	}
	return possible
}
