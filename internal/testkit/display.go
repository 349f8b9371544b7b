package testkit

import (
	"bufio"
	"os"
	"os/exec"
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

// Display starts a private X server, and points DISPLAY at it until the test ends.
func Display(t testing.TB) {
	t.Helper()
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x800x24")
	announcement := Must(server.StdoutPipe())(t)
	Start(t, server)
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(Must(bufio.NewReader(announcement).ReadString('\n'))(t)))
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
