package window

import (
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/scene/walk"
)

// A loaded is the outcome of a load that ran off the main thread.
type loaded struct {
	*mapload.Map
	err   error
	relit bool // it is the level that is shown, now with its light
}

// levels is the window's place among a file's levels and a level's starts.
type levels struct {
	wanted  int         // index into Map.Levels; it runs ahead of what is shown
	loading chan loaded // nil unless a load is under way
	start   int
}

// changeLevel starts to load the next or the previous level. A load that is under way is given up.
func (v *viewer) changeLevel(step int) {
	names := v.Map.Levels
	if len(names) < 2 {
		v.say("this map has only one level")
		return
	}
	v.levels.wanted = (v.levels.wanted + step + len(names)) % len(names)
	request, done := *v.request, make(chan loaded, 1)
	request.Options.Level, v.levels.loading = names[v.levels.wanted], done
	v.say("loading " + diag.Printable(request.Options.Level))
	go func() {
		m, err := request.Load()
		done <- loaded{Map: m, err: err}
	}()
}

// lightLater starts to bake the light of a level that is shown without it.
func (v *viewer) lightLater() {
	if light, done := v.Map.Light, make(chan loaded, 1); light != nil {
		v.levels.loading = done
		v.say("baking the light")
		go func() { done <- loaded{Map: light(), relit: true} }()
	}
}

// takeLoaded swaps in a level that has finished loading, and reports whether it did.
func (v *viewer) takeLoaded() bool {
	select {
	case result := <-v.levels.loading:
		v.levels.loading, v.interrupted = nil, true
		if result.err == nil {
			result.err = v.Show(result.Map)
		}
		if result.err != nil {
			v.tell(result.err.Error())
			return false
		}
		if result.relit {
			v.tell("the light is ready")
			return false
		}
		v.walker, v.levels.start = walk.New(v.Map.Level, v.Map.Starts[0]), 0
		v.window.SetTitle(v.Title() + " - Mapwalk")
		v.say(v.Title())
		v.lightLater()
		return true
	default:
		return false
	}
}

func (v *viewer) goToStart(step int) {
	v.levels.start = (v.levels.start + step) % len(v.Map.Starts)
	v.walker.Place(v.Map.Starts[v.levels.start])
}
