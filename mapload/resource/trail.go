package resource

import (
	"io/fs"
	"maps"
	"os"
	"sync"
)

// A Trail is what a load read from the disk, or looked for there and missed.
// The zero value is empty, and a nil one records nothing.
type Trail struct {
	mutex sync.Mutex
	seen  map[string]fs.FileInfo
}

func (t *Trail) note(name string) {
	if t == nil {
		return
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if _, noted := t.seen[name]; !noted {
		if t.seen == nil {
			t.seen = map[string]fs.FileInfo{}
		}
		t.seen[name], _ = os.Stat(name) // It is nil for what is missing.
	}
}

// Seen returns each path as it was when it was first looked at, or nil if it was missing.
func (t *Trail) Seen() map[string]fs.FileInfo {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return maps.Clone(t.seen)
}
