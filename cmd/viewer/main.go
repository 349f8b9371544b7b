// Command viewer is Mapwalk: it walks through a map in a window, or renders and describes it.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/mapwalk/mapwalk/internal/bench"
	"github.com/mapwalk/mapwalk/mapload/diag"
)

// Exit statuses.
const (
	exitFailed = 1
	exitUsage  = 2
	exitNotMet = 3
)

// GLFW works only on the main thread.
func init() { runtime.LockOSThread() }

// A failure is an error in the work, as opposed to one in the command line.
type failure struct {
	error
	status int
}

func main() {
	cobra.MousetrapHelpText = "" // Or Windows' Explorer could neither start it nor drop a map on it.
	root := walkCommand()
	root.AddCommand(shotCommand(), infoCommand(), benchCommand(), heatmapCommand(), checkCommand())
	root.Version, root.SilenceErrors, root.SilenceUsage = version(), true, true
	root.SetVersionTemplate("Mapwalk viewer {{.Version}}\n")

	command, err := root.ExecuteC()
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "viewer:", diag.Printable(err.Error()))
	if failed, ok := errors.AsType[failure](err); ok {
		os.Exit(failed.status)
	}
	fmt.Fprintf(os.Stderr, "Try '%s --help'.\n", command.CommandPath())
	os.Exit(exitUsage)
}

// work marks the errors of a command's work as failures.
func work(run func(*cobra.Command) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, _ []string) error {
		switch err := run(command); {
		case err == nil:
			return nil
		case errors.Is(err, bench.ErrNotMet), errors.Is(err, errFaulty):
			return failure{err, exitNotMet}
		default:
			return failure{err, exitFailed}
		}
	}
}

// version is the module's tag or commit, which the Go tool records.
func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
