// Package window is the walkthrough: the window, its input and its frame loop.
// Everything here runs on the main thread.
package window

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"slices"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/internal/heat"
	"github.com/mapwalk/mapwalk/internal/hud"
	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/internal/stage"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/scene/walk"
)

// Options are the user's choices for a walk.
type Options struct {
	NoVsync     bool // also draws every frame, even when nothing moves
	NoHUD       bool
	NoReload    bool
	Sensitivity float64 // a factor on the mouse and the right stick; zero is 1
	InvertMouse bool
	Heat        *heat.Chart // of the first level that is shown, or nil
	Out         io.Writer   // for poses
	Log         io.Writer
}

// linger is how long drawing goes on after the last change: enough to measure a frame rate.
const linger = 700 * time.Millisecond

// slowLoad is when a load starts to show its progress, and how often that is drawn.
const slowLoad = 250 * time.Millisecond

// A viewer is an open window and the walk in it.
type viewer struct {
	Options
	surface
	levels    levels
	opened    time.Time
	announced bool // the level on screen has been logged
	walker    *walk.Walker
	input     input
	hud       hud.HUD
	state     hud.State
	sighting  sighting
	hotSpot   int // the next to go to
	focused   bool
	iconified bool
	rate      rateMeter
	profiler  profiler

	windowed     image.Rectangle // where to return to from full screen
	lastFrame    time.Time
	drawUntil    time.Time // the loop sleeps after this, until an event comes
	messageUntil time.Time
	wantsShot    bool
	interrupted  bool // by a pause or a command, which is no part of any frame
}

// Run walks a map until the user quits.
func Run(request *stage.Request, options Options) error {
	v, err := open(request, options)
	if err != nil {
		return err
	}
	defer v.close()
	for !v.window.ShouldClose() {
		if err := v.frame(); err != nil {
			return err
		}
	}
	return nil
}

func open(request *stage.Request, options Options) (*viewer, error) {
	v := &viewer{Options: options, opened: time.Now()}
	var err error
	request.Options.LightLater = true
	if v.surface, err = show(request, !v.NoVsync); err != nil {
		return nil, err
	}
	v.profiler.Recorder = profile.NewRecorder(historyFrames)
	v.levels.wanted = slices.Index(v.Map.Levels, v.Map.LevelName)
	v.walker = walk.New(v.Map.Level, v.Frame.Pose)
	v.state.Instruments, v.state.Minimap = !v.NoHUD, true
	if v.input.sensitivity = (mgl64.Vec2{1, 1}).Mul(cmp.Or(v.Sensitivity, 1)); v.InvertMouse {
		v.input.sensitivity[1] *= -1
	}
	if !v.NoHUD {
		v.say("F1 lists the keys")
	}
	if v.Heat != nil {
		v.state.Tint = v.Heat.Tint
		v.say("Tab shows the heat map, and J goes to the next worst view")
	}
	v.listen()
	v.watchFiles(request)
	v.lightLater()
	v.captureMouse(true)
	v.lastFrame = time.Now()
	v.interrupted = true
	v.wake()
	return v, nil
}

func (v *viewer) close() {
	if v.profiler.path != nil {
		v.togglePath()
	}
	if v.profiler.Meter != nil {
		v.profiler.Meter.Release()
	}
	v.levels.close()
	v.hud.Release()
	v.Close()
}

func (v *viewer) wake() { v.drawUntil = time.Now().Add(linger) }

// say shows a message for a few seconds.
func (v *viewer) say(text string) {
	v.state.Message, v.messageUntil = text, time.Now().Add(4*time.Second)
	v.wake()
}

// tell is say for what belongs in the log too.
func (v *viewer) tell(text string) {
	fmt.Fprintln(v.Log, diag.Printable(text))
	v.say(text)
}

func (v *viewer) hidden() bool {
	return v.state.Size.X == 0 || v.state.Size.Y == 0 || v.iconified
}

// patience is how long an idle window may sleep if no event comes.
func (v *viewer) patience() time.Duration {
	switch {
	case v.input.gamepad.present && v.focused:
		return 15 * time.Millisecond
	case v.levels.loading != nil, v.state.Message != "":
		return slowLoad
	}
	return 5 * time.Second
}

// frame handles events and then, if there is anything new to show, draws.
func (v *viewer) frame() error {
	idle := func() bool {
		return v.hidden() || !v.NoVsync && !v.profiler.shown && v.profiler.path == nil && time.Now().After(v.drawUntil)
	}
	if idle() {
		v.settle() // A swap on another thread could take the event that should end the wait.
		glfw.WaitEventsTimeout(v.patience().Seconds())
		v.lastFrame, v.rate = time.Now(), rateMeter{fps: v.rate.fps}
		v.interrupted = true
	} else {
		glfw.PollEvents()
	}
	v.pollGamepad()
	v.tendLevels()
	now := time.Now()
	if v.state.Loading = 0; v.levels.loading != nil && now.Sub(v.levels.since) > slowLoad {
		v.state.Loading = now.Sub(v.levels.since).Seconds()
	}
	if v.state.Message != "" && now.After(v.messageUntil) {
		v.state.Message = ""
		v.wake()
	}
	if idle() && (v.state.Loading == 0 || v.hidden()) {
		return nil
	}
	if v.interrupted {
		v.interrupted = false
		v.profiler.Resume()
	}
	v.profiler.Begin(v.profiler.measures())
	v.move(now.Sub(v.lastFrame))
	v.extendPath(keyInterval)
	v.profiler.Lap(profile.Input)
	v.rate.count(now)
	v.lastFrame = now
	return v.draw()
}

func (v *viewer) move(elapsed time.Duration) {
	steering, right, up := v.input.take(elapsed)
	v.walker.Turn(right, up)
	v.walker.Advance(steering, elapsed)
	v.Frame.Shifts = v.walker.Shifts()
	if pose := v.walker.Pose(); pose != v.Frame.Pose || steering != (walk.Input{}) || v.walker.Busy() {
		v.Frame.Pose = pose
		v.wake()
	}
}

func (v *viewer) draw() error {
	v.Frame.Lens.Canvas, v.Frame.Seconds = v.state.Size, time.Since(v.opened).Seconds()
	stats, err := v.Draw()
	if err != nil {
		return err
	}
	if v.wantsShot {
		v.wantsShot, v.interrupted = false, true
		v.saveScreenshot()
	}
	v.readInstruments()
	if err := v.hud.Draw(v.Renderer, &v.state); err != nil {
		return err
	}
	v.profiler.Submitted(v.Frame.Pose, stats)
	v.Present()
	v.profiler.Drawn()
	v.Swap()
	v.profiler.Lap(profile.Swap)
	v.profiler.End(v.interrupted || !v.announced) // A level's first frame compiles shaders.
	if !v.announced {
		v.announced = true
		v.settle()
		v.Announce(v.Log)
	}
	if stats.Moves && v.focused {
		v.wake()
	}
	return nil
}
