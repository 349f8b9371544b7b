package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/mapwalk/mapwalk/internal/glwindow"
	"github.com/mapwalk/mapwalk/internal/info"
	"github.com/mapwalk/mapwalk/internal/output"
	"github.com/mapwalk/mapwalk/internal/window"
)

func walkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "viewer [MAP]",
		Short: "Walk through a map",
		Long: "Walk through a map in a window; F1 there lists the keys.\n\n" +
			"MAP is a file, a folder of maps, or - for standard input. Without it, the demo opens.",
		Example: "  viewer maze.txt\n  viewer levels.sok --level 3\n  ./generate | viewer -",
	}
	request := addDrawingFlags(command)
	var options window.Options
	command.Flags().BoolVar(&options.NoVsync, "no-vsync", false, "no frame cap, and draw every frame even when nothing moves")
	command.Flags().BoolVar(&options.NoHUD, "no-hud", false, "no overlay")
	command.Flags().BoolVar(&options.NoReload, "no-reload", false, "do not load the map again when it is saved")
	command.Flags().Var(number(&options.Sensitivity, 0.01, 100), "sensitivity", "turn `R` times as fast with the mouse or a stick")
	command.Flags().BoolVar(&options.InvertMouse, "invert-mouse", false, "push the mouse or a stick forward to look down")
	command.RunE = work(func(command *cobra.Command) error {
		options.Out, options.Log = command.OutOrStdout(), command.ErrOrStderr()
		err := window.Run(request, options)
		if errors.Is(err, glwindow.ErrNoDisplay) {
			return fmt.Errorf("%w; 'viewer shot -o picture.png' renders a map without one", err)
		}
		return err
	})
	return command
}

func shotCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "shot [MAP] -o FILE.png",
		Short:   "Render one frame to a PNG, with no display",
		Example: "  viewer shot maze.txt -o maze.png --pose 3.5,0.5,0.8,90,0",
	}
	request := addDrawingFlags(command)
	path := command.Flags().StringP("output", "o", "", "the PNG `FILE` to write, or - for standard output")
	cobra.CheckErr(command.MarkFlagRequired("output"))
	addIdleWindowFlags(command)
	command.RunE = work(func(*cobra.Command) error {
		s, err := request.SetHeadless()
		if err != nil {
			return err
		}
		defer s.Close()
		if _, err := s.Draw(); err != nil {
			return err
		}
		picture, err := s.Renderer.Picture()
		if err != nil {
			return err
		}
		return output.Write(*path, s.Inputs(), func(w io.Writer) error { return output.PNG(w, picture) })
	})
	return command
}

func infoCommand() *cobra.Command {
	command := &cobra.Command{Use: "info [MAP]", Short: "Say what a map holds and what was guessed, with no GPU"}
	request := addMapFlags(command)
	asJSON := command.Flags().Bool("json", false, "print one JSON object")
	command.RunE = work(func(command *cobra.Command) error {
		request.Options.Hurried = true // It has no use for the light.
		m, err := request.Load()
		if err != nil {
			return err
		}
		summary := info.Summarize(m, request.Frame.Lens)
		if *asJSON {
			return output.JSON(command.OutOrStdout(), summary)
		}
		return summary.WriteText(command.OutOrStdout())
	})
	return command
}
