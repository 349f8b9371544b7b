// Package window is the walkthrough: the window, its input and its frame loop.
// Everything here runs on the main thread.
package window

import (
	"fmt"
	"image"
	"io"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/mapwalk/mapwalk/internal/glwindow"
	"github.com/mapwalk/mapwalk/internal/hud"
	"github.com/mapwalk/mapwalk/internal/stage"
	"github.com/mapwalk/mapwalk/scene/walk"
)

// Options are the user's choices for a walk.
type Options struct {
	NoVsync bool // also draws every frame, even when nothing moves
	NoHUD   bool
	Out     io.Writer // for poses
	Log     io.Writer
}

// linger is how long drawing goes on after the last change: enough to measure a frame rate.
const linger = 700 * time.Millisecond

// A viewer is an open window and the walk in it.
type viewer struct {
	Options
	*stage.Stage
	window *glfw.Window
	walker *walk.Walker
	input  input
	hud    hud.HUD
	state  hud.State
	rate   rateMeter

	windowed     image.Rectangle // where to return to from full screen
	lastFrame    time.Time
	drawUntil    time.Time // the loop sleeps after this, until an event comes
	messageUntil time.Time
	wantsShot    bool
}

// Run walks a map until the user quits.
func Run(request *stage.Request, options Options) error {
	v, err := open(request, options)
	if err != nil {
		return err
	}
	defer v.close()
	if err := v.frame(); err != nil {
		return err
	}
	fmt.Fprintf(v.Log, "loaded %s: %d triangles in %d ms\n", v.Title(), v.Map.TriangleCount(), v.Map.LoadTime().Milliseconds())
	for !v.window.ShouldClose() {
		if err := v.frame(); err != nil {
			return err
		}
	}
	return nil
}

func open(request *stage.Request, options Options) (*viewer, error) {
	v := &viewer{Options: options}
	var err error
	v.Stage, err = request.Set(func() (func(), error) {
		var err error
		v.window, err = glwindow.Open("Mapwalk", request.Frame.Lens.Canvas)
		return glfw.Terminate, err
	})
	if err != nil {
		return nil, err
	}
	v.walker = walk.New(v.Map.Level, v.Frame.Pose)
	v.state.Instruments = !v.NoHUD
	if !v.NoHUD {
		v.say("F1 lists the keys")
	}
	if v.NoVsync {
		glfw.SwapInterval(0)
	} else {
		glfw.SwapInterval(1)
	}
	v.window.SetTitle(v.Title() + " - Mapwalk")
	v.listen()
	v.window.Show()
	v.captureMouse(true)
	v.lastFrame = time.Now()
	v.wake()
	return v, nil
}

func (v *viewer) close() {
	v.hud.Release()
	v.Close()
}

func (v *viewer) wake() { v.drawUntil = time.Now().Add(linger) }

// say shows a message for a few seconds.
func (v *viewer) say(text string) {
	v.state.Message, v.messageUntil = text, time.Now().Add(4*time.Second)
	v.wake()
}

func (v *viewer) hidden() bool {
	return v.state.Size.X == 0 || v.state.Size.Y == 0 || v.window.GetAttrib(glfw.Iconified) == glfw.True
}

// frame handles events and then, if there is anything new to show, draws.
func (v *viewer) frame() error {
	idle := func() bool { return v.hidden() || !v.NoVsync && time.Now().After(v.drawUntil) }
	if idle() {
		glfw.WaitEventsTimeout(0.25) // The timeout lets a message expire.
		v.lastFrame, v.rate = time.Now(), rateMeter{fps: v.rate.fps}
	} else {
		glfw.PollEvents()
	}
	now := time.Now()
	if v.state.Message != "" && now.After(v.messageUntil) {
		v.state.Message = ""
		v.wake()
	}
	if idle() {
		return nil
	}
	v.move(now.Sub(v.lastFrame))
	v.rate.count(now)
	v.lastFrame = now
	return v.draw()
}

func (v *viewer) move(elapsed time.Duration) {
	steering, right, up := v.input.take(elapsed)
	v.walker.Turn(right, up)
	v.walker.Advance(steering, elapsed)
	if pose := v.walker.Pose(); pose != v.Frame.Pose || steering != (walk.Input{}) {
		v.Frame.Pose = pose
		v.wake()
	}
}

func (v *viewer) draw() error {
	v.Frame.Lens.Canvas = v.state.Size
	if _, err := v.Draw(); err != nil {
		return err
	}
	if v.wantsShot {
		v.wantsShot = false
		v.saveScreenshot()
	}
	v.state.Pose, v.state.Mode, v.state.FPS = v.Map.Units.PoseToFile(v.Frame.Pose), v.walker.Mode().String(), v.rate.fps
	if err := v.hud.Draw(v.Renderer, &v.state); err != nil {
		return err
	}
	v.Renderer.Present()
	v.window.SwapBuffers()
	return nil
}

// A rateMeter gives frames over time, for each half second of unbroken drawing.
type rateMeter struct {
	fps    float64
	since  time.Time
	frames int
}

func (m *rateMeter) count(now time.Time) {
	if m.since.IsZero() {
		m.since = now
		return
	}
	if m.frames++; now.Sub(m.since) >= time.Second/2 {
		*m = rateMeter{fps: float64(m.frames) / now.Sub(m.since).Seconds(), since: now}
	}
}
