// Package progress shows how far a long job has got.
package progress

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// New returns a function to call as each of total steps is done. It draws a bar
// on a terminal, and writes a line at each quarter in a log.
func New(log io.Writer, what string, total int) (step func()) {
	if file, ok := log.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		bar := progressbar.NewOptions(total, progressbar.OptionSetWriter(log), progressbar.OptionSetDescription(what),
			progressbar.OptionThrottle(250*time.Millisecond), progressbar.OptionClearOnFinish())
		return func() { _ = bar.Add(1) } // A terminal that has gone must not stop the job.
	}
	done := 0
	return func() {
		if done++; 4*done/total > 4*(done-1)/total {
			fmt.Fprintf(log, "%s: %d%%\n", what, 100*done/total)
		}
	}
}
