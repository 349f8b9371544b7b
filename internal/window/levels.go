package window

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/mapwalk/mapwalk/internal/stage"
	"github.com/mapwalk/mapwalk/internal/watch"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/resource"
	"github.com/mapwalk/mapwalk/scene/walk"
)

// An order is a load to be made.
type order struct {
	stage.Request
	again bool // it is of the level that is shown, so the pose is kept
}

// A loaded is the outcome of an order.
type loaded struct {
	order
	*mapload.Map
	err error
}

// levels loads off the main thread: one map at a time, and one light.
type levels struct {
	shown  stage.Request
	latest order // the last that was given, which a save repeats
	queued bool  // it waits for the one that is under way
	since  time.Time
	wanted int // index into Map.Levels; it runs ahead of what is shown
	start  int

	loading chan loaded          // nil unless a load is under way
	baking  chan [2]*mapload.Map // unlit and lit; nil unless a bake is under way

	watcher *watch.Watcher // nil if there is none
	saved   atomic.Bool
	bell    bell
}

// A bell wakes the main thread from another, for as long as GLFW is there.
type bell struct {
	sync.Mutex
	gone bool
}

func (b *bell) ring() {
	b.Lock()
	defer b.Unlock()
	if !b.gone {
		glfw.PostEmptyEvent()
	}
}

// watchFiles follows what the first load looked at.
func (v *viewer) watchFiles(request *stage.Request) {
	l := &v.levels
	l.shown, l.latest = *request, order{*request, true}
	if v.NoReload {
		return
	}
	var err error
	l.watcher, err = watch.New(func() {
		l.saved.Store(true)
		l.bell.ring()
	})
	if err == nil {
		err = l.watcher.Follow(request.Options.Trail)
	}
	v.warnUnwatched(err)
}

func (v *viewer) warnUnwatched(err error) {
	if err != nil {
		v.tell("warning: a save may go unnoticed: " + err.Error())
	}
}

func (l *levels) close() {
	l.bell.Lock()
	defer l.bell.Unlock()
	if l.bell.gone = true; l.watcher != nil {
		_ = l.watcher.Close() // The process is ending.
	}
}

// changeLevel loads the next or the previous level.
func (v *viewer) changeLevel(step int) {
	names := v.Map.Levels
	if len(names) < 2 {
		v.say("this map has only one level")
		return
	}
	v.levels.wanted = (v.levels.wanted + step + len(names)) % len(names)
	request := v.levels.shown
	request.Options.Level, request.Pose = names[v.levels.wanted], nil
	v.load(order{Request: request})
	v.say("loading " + diag.Printable(request.Options.Level))
}

// openDropped opens a file with the same options, less those that name a place in the last.
func (v *viewer) openDropped(name string) {
	request := v.levels.shown
	request.Path, request.Options.Level, request.Pose = name, "", nil
	v.load(order{Request: request})
}

func (v *viewer) load(o order) {
	l := &v.levels
	if l.latest, l.queued = o, l.loading != nil; l.queued {
		return
	}
	if o.Options.Trail, o.Options.Hurried = new(resource.Trail), o.again; o.again && o.Options.Cache == nil {
		o.Options.Cache = &mapload.Cache{} // Only one who edits pays for it.
	}
	done := make(chan loaded, 1)
	l.loading, l.since = done, time.Now()
	go func() {
		m, err := o.Load()
		done <- loaded{o, m, err}
		l.bell.ring()
	}()
}

// lightLater starts to bake the light of a level that is shown without it.
func (v *viewer) lightLater() {
	if unlit, l := v.Map, &v.levels; unlit.Light != nil && l.baking == nil {
		done := make(chan [2]*mapload.Map, 1)
		l.baking = done
		go func() {
			done <- [2]*mapload.Map{unlit, unlit.Light()}
			l.bell.ring()
		}()
	}
}

// tendLevels starts what a save calls for, and swaps in what has finished.
func (v *viewer) tendLevels() {
	l := &v.levels
	if l.saved.Swap(false) {
		v.load(l.latest)
	}
	select {
	case result := <-l.loading:
		if l.loading = nil; l.queued { // It is out of date already.
			v.load(l.latest)
			return
		}
		v.take(&result)
	case maps := <-l.baking:
		if l.baking = nil; maps[0] != v.Map {
			v.lightLater()
		} else if v.interrupted = true; v.report(v.Show(maps[1])) {
			v.tell("the light is ready")
		}
	default:
	}
}

// report shows an error until the next good load, and reports whether there was none.
func (v *viewer) report(err error) bool {
	if v.state.Fault = ""; err != nil {
		v.state.Fault = err.Error()
		fmt.Fprintln(v.Log, "viewer:", err)
	}
	v.wake()
	return err == nil
}

func (v *viewer) take(result *loaded) {
	l := &v.levels
	if v.interrupted = true; result.err == nil {
		result.err = v.Show(result.Map)
	}
	if v.report(result.err) {
		l.shown, v.Name = result.Request, result.Name()
	}
	if result.err == nil || !result.again && result.Path == l.shown.Path {
		l.latest = order{l.shown, true}
	}
	if l.watcher != nil { // A load that fails may not get as far as what the last one used.
		v.warnUnwatched(l.watcher.Follow(l.shown.Options.Trail, result.Options.Trail))
	}
	if result.err != nil {
		return
	}
	if v.Heat, v.state.Tint = nil, nil; result.again { // What was measured is gone.
		v.walker = v.walker.Succeed(v.Map.Level)
		v.say("reloaded")
	} else {
		v.walker, l.start = walk.New(v.Map.Level, v.Map.Starts[0]), 0
		v.say(v.Title())
	}
	if count := len(v.Map.Warnings); count > 0 {
		v.say(fmt.Sprintf("%s; warning 1 of %d: %v", v.state.Message, count, v.Map.Warnings[0]))
	}
	l.wanted, v.announced = slices.Index(v.Map.Levels, v.Map.LevelName), false
	v.window.SetTitle(v.Title() + " - Mapwalk")
	v.lightLater()
}

func (v *viewer) goToStart(step int) {
	v.levels.start = (v.levels.start + step) % len(v.Map.Starts)
	v.walker.Place(v.Map.Starts[v.levels.start])
}
