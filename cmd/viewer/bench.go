package main

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mapwalk/mapwalk/internal/bench"
	"github.com/mapwalk/mapwalk/internal/stage"
	"github.com/mapwalk/mapwalk/internal/window"
)

func benchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "bench [MAP]",
		Short: "Profile frame time, on a tour of the map",
		Long:  "Profile frame time: on a tour of the map, along a recorded --path, or standing at a --pose.",
		Example: "  viewer bench level.toml --plot frames.png\n" +
			"  viewer bench level.toml --json > old.json\n  viewer bench level.toml --baseline old.json --budget 16.7ms",
	}
	request := addDrawingFlags(command)
	addIdleWindowFlags(command)
	o, flags := bench.Options{Tolerance: 0.15}, command.Flags()
	inWindow := flags.Bool("window", false, "show the frames, through the real swap chain and without vsync")
	flags.Var(number(&o.Frames, 1, bench.MostFrames), "frames", "count `N` frames (default 300, or 60 a second of a --path)")
	flags.StringVar(&o.Path, "path", "", "follow the camera path in `FILE`, recorded in the window")
	command.MarkFlagsMutuallyExclusive("path", "pose", "at")
	flags.BoolVar(&o.JSON, "json", false, "print the report as JSON")
	flags.StringVar(&o.CSV, "csv", "", "write a row for each frame to `FILE`")
	flags.StringVar(&o.Trace, "trace", "", "write Chrome trace events to `FILE`, for Perfetto")
	flags.Var(fileOfKind(&o.Plot, ".png", ".svg"), "plot", "draw the run to `FILE`, a .png or .svg")
	flags.StringVar(&o.CPUProfile, "cpuprofile", "", "write Go's CPU profile to `FILE`")
	flags.StringVar(&o.MemProfile, "memprofile", "", "write Go's heap profile to `FILE`")
	flags.Var(duration(&o.Budget), "budget", "exit 3 if p99 is over this `TIME`, such as 16.7ms")
	flags.StringVar(&o.Baseline, "baseline", "", "compare with the report in `FILE`, and exit 3 on a regression")
	flags.Var(percentage(&o.Tolerance), "tolerance", "the `PERCENT` by which the mean and p95 may be slower than the baseline's")

	command.RunE = work(func(command *cobra.Command) error {
		o.Out, o.Log = command.OutOrStdout(), command.ErrOrStderr()
		if !*inWindow {
			return bench.Run(request, bench.Headless, o)
		}
		return bench.Run(request, func(r *stage.Request) (*stage.Stage, bench.Screen, error) { return window.OpenScreen(r) }, o)
	})
	return command
}

func fileOfKind(target *string, extensions ...string) value {
	return value{set: func(text string) error {
		if *target = text; !slices.Contains(extensions, strings.ToLower(filepath.Ext(text))) {
			return errors.New("the name must end in " + strings.Join(extensions, " or "))
		}
		return nil
	}}
}

func duration(target *time.Duration) value {
	return value{set: func(text string) (err error) {
		if *target, err = time.ParseDuration(text); err != nil || *target <= 0 {
			return errors.New("expected a time with its unit, such as 16.7ms")
		}
		return nil
	}}
}

func percentage(fraction *float64) value {
	return value{initial: strconv.FormatFloat(100**fraction, 'g', 4, 64) + "%", set: func(text string) error {
		var percent float64
		err := number(&percent, 0, 1e6).Set(strings.TrimSuffix(text, "%"))
		*fraction = percent / 100
		return err
	}}
}
