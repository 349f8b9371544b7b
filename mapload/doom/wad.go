package doom

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

// A wad is an open WAD file.
type wad struct {
	*resource.Blob
	entries []entry
}

type entry struct {
	name         string // in upper case
	offset, size int64
}

// Sniff reports whether a file's first bytes are those of a WAD.
func Sniff(head []byte) bool { return isIWAD(head) || bytes.HasPrefix(head, []byte("PWAD")) }

func isIWAD(head []byte) bool { return bytes.HasPrefix(head, []byte("IWAD")) }

func lumpName(r *record.Reader) string { return strings.ToUpper(r.Name(8)) }

func readWAD(blob *resource.Blob) (*wad, error) {
	const entryBytes = 16
	head := blob.Head()
	if !Sniff(head) {
		return nil, errors.New("not a Doom WAD: it begins with neither IWAD nor PWAD")
	}
	header := record.At(head, 4)
	count, offset := header.I32(), header.I32()
	directory, err := blob.Part(int64(offset), int64(count)*entryBytes)
	if err != nil {
		return nil, fmt.Errorf("the WAD's directory is broken: %w", err)
	}
	return &wad{blob, record.Table(directory, entryBytes, func(r *record.Reader) entry {
		offset, size := r.I32(), r.I32()
		return entry{lumpName(r), int64(offset), int64(size)}
	})}, nil
}

func (w *wad) read(e entry) ([]byte, error) { return w.Part(e.offset, e.size) }

// A levelEntry is a level's name, and the lumps that follow it.
type levelEntry struct {
	name  string
	lumps map[string]entry
}

var binaryLevelLumps = strings.Fields("THINGS LINEDEFS SIDEDEFS VERTEXES SEGS SSECTORS NODES SECTORS REJECT BLOCKMAP BEHAVIOR SCRIPTS")

// levels lists the WAD's levels. Of two with one name, the later wins.
func (w *wad) levels() (levels []levelEntry) {
	places := map[string]int{}
	for i := 0; i < len(w.entries); i++ {
		level := levelEntry{name: w.entries[i].name}
		for _, e := range w.entries[i+1:] {
			if !slices.Contains(binaryLevelLumps, e.name) && (e.name != "TEXTMAP" || level.lumps != nil) {
				break
			}
			if level.lumps == nil {
				level.lumps = map[string]entry{}
			}
			level.lumps[e.name], i = e, i+1
		}
		_, text := level.lumps["TEXTMAP"]
		if _, lines := level.lumps["LINEDEFS"]; !text && !lines {
			continue
		}
		if place, again := places[level.name]; again {
			levels[place] = level
		} else {
			places[level.name], levels = len(levels), append(levels, level)
		}
	}
	return levels
}

func levelNames(levels []levelEntry) (names []string) {
	for _, level := range levels {
		names = append(names, level.name)
	}
	return names
}

// Levels names the levels in a WAD, and none in any other file.
func Levels(blob *resource.Blob) []string {
	w, err := readWAD(blob)
	if err != nil {
		return nil
	}
	return levelNames(w.levels())
}
