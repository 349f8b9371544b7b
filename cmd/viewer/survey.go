package main

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mapwalk/mapwalk/internal/check"
	"github.com/mapwalk/mapwalk/internal/heat"
	"github.com/mapwalk/mapwalk/internal/output"
	"github.com/mapwalk/mapwalk/internal/window"
	"github.com/mapwalk/mapwalk/mapload/diag"
)

func heatmapCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "heatmap [MAP] -o FILE.png",
		Short:   "Show where in a level frames are slow",
		Example: "  viewer heatmap level.map -o heat.png --metric triangles",
	}
	request, flags := addDrawingFlags(command), command.Flags()
	addIdleWindowFlags(command)
	var o heat.Options
	flags.VarP(fileOfKind(&o.Picture, ".png"), "output", "o", "the PNG `FILE` to write")
	cobra.CheckErr(command.MarkFlagRequired("output"))
	flags.Var(choice(&o.Metric, heat.FrameMS, heat.Triangles, heat.DrawCalls, heat.Overdraw), "metric", "what is coloured")
	flags.Var(number(&o.Spacing, 0.25, 1e4), "spacing", "`M` metres between spots (default: what takes about 30 s)")
	flags.Var(duration(&o.Budget), "budget", "exit 3 if a view takes over this `TIME`, such as 16.7ms")
	flags.BoolVar(&o.JSON, "json", false, "print every view as JSON")
	inWindow := flags.Bool("window", false, "then walk the map, with the heat map on Tab")
	command.RunE = work(func(command *cobra.Command) error {
		if *inWindow {
			o.Then = func(chart *heat.Chart) error {
				return window.Run(request, window.Options{Heat: chart, Out: o.Out, Log: o.Log})
			}
		}
		words := []string{"viewer"}
		if request.Path != "" {
			words = append(words, quoted(request.Path))
		}
		given := &request.Options
		for _, option := range []struct {
			name  string
			value any
		}{{"level", given.Level}, {"scale", given.Scale}, {"up", map[bool]string{true: "z", false: "y"}[given.ZUp]}, {"walls", given.Walls}, {"invert", given.Invert}, {"legend", given.Legend}} {
			if flags.Changed(option.name) {
				words = append(words, "--"+option.name+"="+quoted(fmt.Sprint(option.value)))
			}
		}
		for _, path := range request.Options.With {
			words = append(words, "--with="+quoted(path))
		}
		o.Command, o.Out, o.Log = strings.Join(words, " "), command.OutOrStdout(), command.ErrOrStderr()
		return heat.Run(request, o)
	})
	return command
}

var plainWord = regexp.MustCompile(`^[\w./+-]+$`)

// quoted makes one word for a POSIX shell.
func quoted(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(diag.Printable(text), "'", `'\''`) + "'"
}

var errFaulty = errors.New("the check failed")

func checkCommand() *cobra.Command {
	command := &cobra.Command{Use: "check MAP...", Short: "List what is wrong with maps, with no GPU; exit 3 on errors"}
	request := addMapFlags(command)
	command.Args = cobra.MinimumNArgs(1)
	asJSON := command.Flags().Bool("json", false, "print one JSON object")
	command.RunE = work(func(command *cobra.Command) error {
		findings, failed := []check.Finding{}, 0
		for _, path := range command.Flags().Args() {
			findings = append(findings, check.File(path, request.Options)...)
		}
		for _, f := range findings {
			if f.Error {
				failed++
			}
			if !*asJSON {
				if _, err := fmt.Fprintln(command.OutOrStdout(), f); err != nil {
					return err
				}
			}
		}
		if *asJSON {
			if err := output.JSON(command.OutOrStdout(), map[string]any{"errors": failed, "findings": findings}); err != nil {
				return err
			}
		}
		if failed > 0 {
			return fmt.Errorf("%w: %d of %d findings are errors", errFaulty, failed, len(findings))
		}
		return nil
	})
	return command
}
