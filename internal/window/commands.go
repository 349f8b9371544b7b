package window

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/hud"
	"github.com/mapwalk/mapwalk/scene/walk"
)

// A binding is a line of the help and, unless its keys are held, what they do.
// Keys are bound by position, and labelled by the layout.
type binding struct {
	keys []glfw.Key
	does string
	run  func(*viewer)
}

func bindings() []binding {
	return []binding{
		{[]glfw.Key{glfw.KeyW, glfw.KeyA, glfw.KeyS, glfw.KeyD}, "move", nil},
		{[]glfw.Key{glfw.KeyLeftShift}, "run", nil},
		{[]glfw.Key{glfw.KeySpace}, "jump; swim or fly up", nil},
		{[]glfw.Key{glfw.KeyC}, "swim or fly down", nil},
		{[]glfw.Key{glfw.KeyE}, "work a lift, or a floor that a switch would move", nil},
		{[]glfw.Key{glfw.KeyTab}, "the whole level from above", func(v *viewer) { v.state.WholeMap = !v.state.WholeMap }},
		{[]glfw.Key{glfw.KeyM}, "show or hide the minimap", func(v *viewer) { v.state.Minimap = !v.state.Minimap }},
		{[]glfw.Key{glfw.KeyF}, "fly or walk", func(v *viewer) { v.toggleMode(walk.Flying) }},
		{[]glfw.Key{glfw.KeyG}, "ghost: fly through walls", func(v *viewer) { v.toggleMode(walk.Ghost) }},
		{[]glfw.Key{glfw.KeyHome, glfw.KeyR}, "go back to the start", func(v *viewer) { v.goToStart(0) }},
		{[]glfw.Key{glfw.KeyN}, "go to the next start", func(v *viewer) { v.goToStart(1) }},
		{[]glfw.Key{glfw.KeyPageUp, glfw.KeyLeftBracket}, "the previous level", func(v *viewer) { v.changeLevel(-1) }},
		{[]glfw.Key{glfw.KeyPageDown, glfw.KeyRightBracket}, "the next level", func(v *viewer) { v.changeLevel(1) }},
		{[]glfw.Key{glfw.KeyV}, "the next view: light, wireframe and others", (*viewer).nextView},
		{[]glfw.Key{glfw.KeyX}, "freeze or thaw culling", (*viewer).toggleFrozen},
		{[]glfw.Key{glfw.KeyJ}, "after a heat map, the next worst view", (*viewer).nextHotSpot},
		{[]glfw.Key{glfw.KeyP}, "print the pose", (*viewer).printPose},
		{[]glfw.Key{glfw.KeyF1, glfw.KeyH}, "show or hide this list", (*viewer).toggleHelp},
		{[]glfw.Key{glfw.KeyF3, glfw.KeyT}, "show or hide the profiler", (*viewer).toggleProfiler},
		{[]glfw.Key{glfw.KeyF5, glfw.KeyY}, "start or end recording a camera path", (*viewer).togglePath},
		{[]glfw.Key{glfw.KeyF6, glfw.KeyU}, "save a report of the last 10 seconds", (*viewer).captureReport},
		{[]glfw.Key{glfw.KeyF11, glfw.KeyEnter}, "full screen", (*viewer).toggleFullScreen},
		{[]glfw.Key{glfw.KeyF12, glfw.KeyK}, "save a screenshot", func(v *viewer) { v.wantsShot = true }},
		{[]glfw.Key{glfw.KeyEscape}, "free the mouse; a click takes it", func(v *viewer) { v.captureMouse(false) }},
	}
}

// command runs what a key press is bound to, and reports whether there was anything.
func (v *viewer) command(key glfw.Key, scancode int, mods glfw.ModifierKey) bool {
	if quits(key, scancode, mods) {
		v.window.SetShouldClose(true)
		return true
	}
	for _, b := range bindings() {
		if b.run != nil && slices.Contains(b.keys, key) {
			b.run(v)
			v.interrupted = true
			return true
		}
	}
	return false
}

func quits(key glfw.Key, scancode int, mods glfw.ModifierKey) bool {
	return mods&(glfw.ModControl|glfw.ModSuper) != 0 && label(key, scancode) == "Q"
}

// label names a key as the layout does, or by its place where that is not in Latin letters.
func label(key glfw.Key, scancode int) string {
	if key >= glfw.KeyF1 && key <= glfw.KeyF25 {
		return fmt.Sprint("F", int(key-glfw.KeyF1)+1)
	}
	if key <= glfw.KeySpace || key > glfw.KeyGraveAccent {
		return map[glfw.Key]string{
			glfw.KeySpace: "Space", glfw.KeyTab: "Tab", glfw.KeyLeftShift: "Shift", glfw.KeyEscape: "Esc", glfw.KeyEnter: "Enter", glfw.KeyHome: "Home",
			glfw.KeyPageUp: "Page Up", glfw.KeyPageDown: "Page Down",
		}[key]
	}
	if name := []rune(strings.ToUpper(glfw.GetKeyName(key, scancode))); len(name) == 1 && name[0] <= unicode.MaxLatin1 {
		return string(name)
	}
	return string(rune(key)) // These keys are numbered as their US letters.
}

func (v *viewer) toggleHelp() {
	if v.state.Keys != nil {
		v.state.Keys = nil
		return
	}
	v.state.Keys = []hud.Key{{Name: "Mouse, arrows", Does: "look"}}
	for _, b := range bindings() {
		var names []string
		for _, key := range b.keys {
			names = append(names, label(key, 0))
		}
		v.state.Keys = append(v.state.Keys, hud.Key{Name: strings.Join(names, ", "), Does: b.does})
	}
	v.state.Keys = append(v.state.Keys, hud.Key{Name: "Ctrl+Q, Cmd+Q", Does: "quit"})
}

func (v *viewer) toggleMode(mode walk.Mode) {
	if v.walker.Mode() == mode {
		mode = walk.Walking
	}
	v.walker.SetMode(mode)
}

func (v *viewer) nextHotSpot() {
	if v.Heat == nil {
		v.say("there is no heat map; 'viewer heatmap --window' makes one")
		return
	}
	worst := v.Heat.Worst()
	v.walker.Place(worst[v.hotSpot])
	v.say(fmt.Sprint("worst view ", v.hotSpot+1))
	v.hotSpot = (v.hotSpot + 1) % len(worst)
}

func (v *viewer) nextView() {
	v.Frame.Mode = (v.Frame.Mode + 1) % gpu.ModeCount
	v.say("view: " + v.Frame.Mode.String())
}

func (v *viewer) toggleFrozen() {
	if v.Frame.CullFrom != nil {
		v.Frame.CullFrom = nil
		v.say("culling follows the eye")
		return
	}
	v.Frame.CullFrom = new(v.Frame.Pose)
	v.say("culling is frozen; G flies out")
}

func (v *viewer) printPose() {
	fmt.Fprintln(v.Out, v.Map.Units.PoseToFile(v.walker.Pose()))
}

// toggleFullScreen fills the monitor that shows the middle of the window, at its present mode.
func (v *viewer) toggleFullScreen() {
	w := v.window
	if w.GetMonitor() != nil {
		w.SetMonitor(nil, v.windowed.Min.X, v.windowed.Min.Y, v.windowed.Dx(), v.windowed.Dy(), 0)
		return
	}
	v.windowed = image.Rectangle{Max: image.Pt(w.GetSize())}.Add(image.Pt(w.GetPos())) // Wayland has no position, and gives zero.
	monitor := glfw.GetPrimaryMonitor()
	for _, other := range glfw.GetMonitors() {
		if mode := other.GetVideoMode(); mode != nil {
			screen := image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(other.GetPos()))
			if v.windowed.Min.Add(v.windowed.Max).Div(2).In(screen) {
				monitor = other
			}
		}
	}
	if monitor != nil && monitor.GetVideoMode() != nil {
		mode := monitor.GetVideoMode()
		w.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}
