package testkit

import (
	"bufio"
	"encoding/binary"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Start runs a command until the test ends.
func Start(t testing.TB, command *exec.Cmd) {
	t.Helper()
	if err := command.Start(); err != nil {
		t.Fatalf("%v; `make test` installs what the tests need", err)
	}
	t.Cleanup(func() {
		// Both fail only if the command has ended already.
		_ = command.Process.Signal(os.Interrupt)
		_ = command.Wait()
	})
}

// A Screen is the file in which an X server keeps its picture, in the XWD format.
type Screen string

// At returns a pixel as it is now.
func (s Screen) At(t testing.TB, x, y int) color.RGBA {
	file := Must(os.ReadFile(string(s)))(t)
	field := func(i int) int { return int(binary.BigEndian.Uint32(file[4*i:])) }
	const headerBytes, rowBytes, colors = 0, 12, 19
	pixel := file[field(headerBytes)+12*field(colors)+y*field(rowBytes)+4*x:]
	return color.RGBA{pixel[2], pixel[1], pixel[0], 255}
}

// Display starts a private X server, and points DISPLAY at it until the test ends.
func Display(t testing.TB) Screen {
	t.Helper()
	folder := t.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", folder, "-screen", "0", "1280x800x24")
	announcement := Must(server.StdoutPipe())(t)
	Start(t, server)
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(Must(bufio.NewReader(announcement).ReadString('\n'))(t)))
	return Screen(filepath.Join(folder, "Xvfb_screen0"))
}

// Eventually waits for a condition. Its limit is only there to end a test that hangs.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
