// Package watch tells when the files that a load looked at have been saved.
package watch

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/mapwalk/mapwalk/mapload/resource"
)

// quiet is how long a save must have paused to count as over.
const quiet = 25 * time.Millisecond

// A Watcher watches folders, not files, since an editor may replace a file or remove it for a while.
type Watcher struct {
	events *fsnotify.Watcher
	timer  *time.Timer

	mutex sync.Mutex
	names map[string]bool // absolute, in lower case
}

// New calls saved, on another goroutine, after each change to what it follows.
func New(saved func()) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{events: events, timer: time.AfterFunc(time.Hour, saved)}
	w.timer.Stop()
	go w.listen()
	return w, nil
}

// Close stops it.
func (w *Watcher) Close() error { return w.events.Close() }

func (w *Watcher) listen() {
	defer w.timer.Stop()
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if w.matters(event) {
				w.timer.Reset(quiet)
			}
		case _, open := <-w.events.Errors: // Events were lost, and one may have mattered.
			if !open {
				return
			}
			w.timer.Reset(quiet)
		}
	}
}

func (w *Watcher) matters(event fsnotify.Event) bool {
	name := strings.ToLower(event.Name)
	if info, err := os.Stat(event.Name); err == nil && info.IsDir() && !event.Has(fsnotify.Create) {
		return false // Some systems report a folder whenever a file in it changes.
	}
	// Loaders find these by listing a folder, so a new one is on no trail.
	listed := event.Has(fsnotify.Create) && slices.Contains([]string{".pk3", ".pak", ".wad", ".shader"}, filepath.Ext(name))
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return event.Op != fsnotify.Chmod && (w.names[name] || listed && w.names[filepath.Dir(name)])
}

// Follow watches some trails in place of the last ones. A file that has changed since
// the last trail saw it counts as saved. The error is for a folder that cannot be watched.
func (w *Watcher) Follow(trails ...*resource.Trail) (err error) {
	names, folders, actual := map[string]bool{}, map[string]bool{}, map[string]string{}
	var add func(name string)
	add = func(name string) {
		// A folder has one watch however it is reached, so all go by their real paths.
		folder := filepath.Dir(name)
		if _, known := actual[folder]; !known {
			actual[folder], _ = filepath.EvalSymlinks(folder) // It is empty for one that is missing.
		}
		if actual[folder] != "" {
			names[strings.ToLower(filepath.Join(actual[folder], filepath.Base(name)))], folders[actual[folder]] = true, true
		} else if folder != name {
			add(folder) // It may be made again.
		}
	}
	var seen map[string]fs.FileInfo
	for _, trail := range trails {
		seen = trail.Seen()
		for name, info := range seen {
			whole, _ := filepath.Abs(name) // It fails only with no working folder, and then nothing loads.
			add(whole)
			if target, err := os.Readlink(whole); info != nil && err == nil && target != "" {
				target, _ = filepath.EvalSymlinks(whole)
				add(target)
			}
		}
	}
	w.mutex.Lock()
	w.names = names
	w.mutex.Unlock()
	for _, folder := range w.events.WatchList() {
		if !folders[folder] {
			_ = w.events.Remove(folder) // It may be gone already.
		}
	}
	for folder := range folders {
		if failure := w.events.Add(folder); failure != nil && !os.IsPermission(failure) && !os.IsNotExist(failure) {
			err = failure
		}
	}
	for name, before := range seen {
		if now, _ := os.Stat(name); differs(before, now) {
			w.timer.Reset(quiet)
			break
		}
	}
	return err
}

func differs(before, now fs.FileInfo) bool {
	if before == nil || now == nil {
		return before != now
	}
	return before.Mode().IsRegular() && (before.Size() != now.Size() || !before.ModTime().Equal(now.ModTime()))
}
