package main

import (
	"bufio"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/internal/testkit"
)

// A desk is a running viewer, and the keyboard and mouse before it.
type desk struct {
	t         testing.TB
	command   *exec.Cmd
	out, logs chan string
	window    string
}

func lines(stream io.Reader) chan string {
	all := make(chan string, 100)
	go func() {
		for scanner := bufio.NewScanner(stream); scanner.Scan(); {
			all <- scanner.Text()
		}
		close(all)
	}()
	return all
}

// launch returns when the level is on screen.
func launch(t testing.TB, stdin string, args ...string) *desk {
	d := &desk{t: t, command: viewer(t, stdin, args...)}
	d.out, d.logs = lines(testkit.Must(d.command.StdoutPipe())(t)), lines(testkit.Must(d.command.StderrPipe())(t))
	testkit.Start(t, d.command)
	d.next(d.logs, "loaded ")
	return d
}

func sitDown(t testing.TB, args ...string) *desk {
	d := launch(t, room, append([]string{"-", "--size", "320x200"}, args...)...)
	d.window = d.do("search --sync --onlyvisible --name Mapwalk")
	d.do("windowfocus --sync " + d.window)
	return d
}

// next returns the rest of the next line that has a prefix.
func (d *desk) next(from chan string, prefix string) string {
	d.t.Helper()
	for limit := time.After(time.Minute); ; {
		select {
		case line, open := <-from:
			if rest, ok := strings.CutPrefix(line, prefix); ok && open {
				return rest
			} else if !open {
				d.t.Fatalf("the viewer ended before it said %q", prefix)
			}
			d.t.Log(line)
		case <-limit:
			d.t.Fatalf("the viewer never said %q", prefix)
		}
	}
}

func (d *desk) do(command string) string {
	d.t.Helper()
	return strings.TrimSpace(string(testkit.Must(exec.Command("xdotool", strings.Fields(command)...).Output())(d.t)))
}

func (d *desk) pose() (p [5]float64) {
	d.t.Helper()
	d.do("key p")
	testkit.Must(fmt.Sscanf(d.next(d.out, ""), "%g,%g,%g,%g,%g", &p[0], &p[1], &p[2], &p[3], &p[4]))(d.t)
	return p
}

// holdUntil keeps a key down until the pose is as wanted.
func (d *desk) holdUntil(key, what string, wanted func(p [5]float64) bool) {
	d.t.Helper()
	d.do("keydown " + key)
	testkit.Eventually(d.t, what, func() bool { return wanted(d.pose()) })
	d.do("keyup " + key)
}

func (d *desk) screenshot() image.Image {
	d.t.Helper()
	d.do("key F12")
	file := testkit.Must(os.Open(filepath.Join(d.command.Dir, d.next(d.logs, "saved "))))(d.t)
	defer file.Close()
	return testkit.Must(png.Decode(file))(d.t)
}

func (d *desk) awaitSize(want image.Point) {
	d.t.Helper()
	testkit.Eventually(d.t, fmt.Sprint("the frame is ", want), func() bool { return d.screenshot().Bounds().Size() == want })
}

func TestWMovesAWallStopsAndCtrlQExits(t *testing.T) {
	testkit.Display(t)
	d := sitDown(t)
	if p := d.pose(); p != [5]float64{1.5, 1.5, 0.8, 90, 0} {
		t.Fatalf("it starts at %v", p)
	}
	const stop = 6 - 0.3/2 // the wall's column, less the walker's radius in cells
	d.holdUntil("w", "the walker reaches the wall", func(p [5]float64) bool { return p[0] > stop-0.01 })
	d.do("keydown w sleep 0.5 keyup w")
	if p := d.pose(); p[0] > stop || math.Abs(p[1]-1.5) > 0.01 || math.Abs(p[2]-0.8) > 0.01 {
		t.Errorf("it ends at %v", p)
	}
	d.do("key ctrl+q")
	testkit.Check(t, d.command.Wait())
}

func TestLookingAndFlying(t *testing.T) {
	testkit.Display(t)
	d := sitDown(t, "--pose", "3,2,1.2,0,0")
	testkit.Eventually(t, "the mouse turns right and down", func() bool {
		d.do("mousemove_relative 20 10")
		p := d.pose()
		return p[3] > 5 && p[3] < 90 && p[4] < -2
	})
	d.holdUntil("Up", "the arrow looks up", func(p [5]float64) bool { return p[4] > 20 })
	d.do("key Escape sleep 0.2")
	before := d.pose()
	if d.do("mousemove_relative 30 0 sleep 0.2"); d.pose() != before || [3]float64(before[:3]) != [3]float64{3, 2, 1.2} {
		t.Errorf("with the mouse free and no step taken, the pose went from %v to %v", before, d.pose())
	}
	d.do("key f")
	d.holdUntil("space", "the walker flies over the walls", func(p [5]float64) bool { return p[2] > 3 })
	d.do("key f")
	testkit.Eventually(t, "it lands", func() bool { return math.Abs(d.pose()[2]-0.8) < 0.01 })
}

func TestTheWindowShowsWhatAShotDoes(t *testing.T) {
	testkit.Display(t)
	got := sitDown(t).screenshot()
	want := testkit.Must(png.Decode(strings.NewReader(succeed(t, "shot", "-", "-o", "-", "--size", "320x200", "--msaa", "1", "--aniso", "1"))))(t)
	for i := range 320 * 200 {
		a, _, _, _ := got.At(i%320, i/320).RGBA()
		if b, _, _, _ := want.At(i%320, i/320).RGBA(); max(a, b)-min(a, b) > 8<<8 {
			t.Fatalf("pixel %d,%d differs", i%320, i/320)
		}
	}
}

func TestResizeFullScreenMinimiseAndFocusLoss(t *testing.T) {
	testkit.Display(t)
	testkit.Start(t, exec.Command("openbox"))
	testkit.Eventually(t, "the window manager is up", func() bool { return exec.Command("xdotool", "get_num_desktops").Run() == nil })
	d := sitDown(t)
	d.do("windowsize " + d.window + " 200 300")
	d.awaitSize(image.Pt(200, 300))
	d.do("key F11")
	d.awaitSize(image.Pt(1280, 800))
	d.do("key F11")
	d.awaitSize(image.Pt(200, 300))

	// The key goes up while the window is away, and must not stick.
	d.do("keydown Right windowminimize --sync " + d.window + " sleep 0.3 keyup Right windowactivate --sync " + d.window + " sleep 0.3")
	before := d.pose()
	if d.do("sleep 0.3"); d.pose() != before {
		t.Error("the view still turns")
	}
	d.awaitSize(image.Pt(200, 300))
}

func TestHiDPIDrawsEveryPixel(t *testing.T) {
	testkit.Display(t)
	testkit.Check(t, exec.Command("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192").Run())
	sitDown(t).awaitSize(image.Pt(640, 400))
}

func TestARecordedPathCanBeBenchmarkedAndAReportCaptured(t *testing.T) {
	testkit.Display(t)
	d := sitDown(t)
	d.do("key F3 key F5")
	d.holdUntil("w", "the walker has gone two cells", func(p [5]float64) bool { return p[0] > 3.5 })
	d.do("key F5")
	path := filepath.Join(d.command.Dir, d.next(d.logs, "saved "))
	testkit.Eventually(t, "a report has timed passes", func() bool {
		d.do("key F6")
		live := testkit.Must(profile.ReadReport(filepath.Join(d.command.Dir, d.next(d.logs, "saved "))))(t)
		return live.Path.Kind == "live" && live.Size == [2]int{320, 200} && live.PassesMS["overlay"] > 0 && live.CPUMS["swap"] > 0
	})

	table := filepath.Join(t.TempDir(), "frames.csv")
	testkit.Check(t, viewer(t, room, "bench", "-", "--window", "--size", "64x36", "--path", path, "--frames", "9", "--csv", table).Run())
	if x := column(t, table, "x"); len(x) != 9 || x[0] != 1.5 || x[8] < 3.5 || !slices.IsSorted(x) || slices.Min(column(t, table, "cpu_swap_ms")) <= 0 {
		t.Errorf("the run went along %v", x)
	}
}

func TestPagingChangesLevelAndNCyclesStarts(t *testing.T) {
	testkit.Display(t)
	d := launch(t, "One\n#@#\n\nTwo\n#.@S#\n\nThree\n#..@#\n", "-", "--size", "64x36")
	d.do("search --sync --onlyvisible --name Mapwalk windowfocus --sync")
	for _, step := range []struct {
		key, level string
		x          float64
	}{{"Next", "Two", 2.5}, {"n", "", 3.5}, {"n", "", 2.5}, {"Prior", "One", 1.5}, {"bracketleft", "Three", 3.5}} {
		if d.do("key " + step.key); step.level != "" {
			d.next(d.logs, "loaded stdin "+step.level)
		}
		if x := d.pose()[0]; x != step.x {
			t.Errorf("after %+v, x is %v", step, x)
		}
	}
}
