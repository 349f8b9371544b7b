package testkit

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mapwalk/mapwalk/mapload"
)

// Build compiles the viewer, with any flags for `go build`, and returns its path.
func Build(t testing.TB, flags ...string) string {
	t.Helper()
	viewer := filepath.Join(t.TempDir(), "viewer")
	if said, err := exec.Command("go", append(append([]string{"build", "-o", viewer}, flags...), "github.com/mapwalk/mapwalk/cmd/viewer")...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	return viewer
}

// TimeEveryWay times a map through each interface, at a usual size and at ten times that.
// The benchmark's own time is that of mapload.Open.
func TimeEveryWay(b *testing.B, name string, write func(times int) Files) {
	viewer := Build(b)
	for _, times := range []int{1, 10} {
		b.Run(fmt.Sprintf("%s×%d", filepath.Ext(name)[1:], times), func(b *testing.B) {
			files := write(times)
			path := filepath.Join(files.Write(b), name)
			var m *mapload.Map
			for b.Loop() {
				m = Must(mapload.Open(path, mapload.Options{LightLater: true}))(b)
			}
			b.ReportMetric(float64(m.TriangleCount()), "triangles")
			for _, args := range [][]string{{"info"}, {"check"}, {"shot", "-o", "-"}, {"bench", "--frames", "30"}} {
				command, start := exec.Command(viewer, append(args, path)...), time.Now()
				if err := command.Run(); err != nil && command.ProcessState.ExitCode() != 3 {
					b.Fatal(args, err)
				}
				b.ReportMetric(time.Since(start).Seconds()*1000, args[0]+"-ms")
			}
			timeWindow(b, exec.Command(viewer, path), func() { Check(b, os.WriteFile(path, []byte(files[name]), 0o600)) })
		})
	}
}

func timeWindow(b *testing.B, command *exec.Cmd, save func()) {
	Display(b)
	log := bufio.NewScanner(Must(command.StderrPipe())(b))
	timed := func(unit string, cause func()) {
		start := time.Now()
		for cause(); !strings.HasPrefix(log.Text(), "loaded ") && log.Scan(); {
			continue
		}
		b.ReportMetric(time.Since(start).Seconds()*1000, unit)
	}
	timed("launch-ms", func() { Start(b, command) })
	var kilobytes float64
	_, peak, _ := strings.Cut(string(Must(os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid)))(b)), "VmHWM:")
	Must(fmt.Sscan(peak, &kilobytes))(b)
	b.ReportMetric(kilobytes/1024, "launch-MB")
	time.Sleep(time.Second) // until it is idle
	timed("reload-ms", func() {
		save()
		log.Scan()
	})
}
