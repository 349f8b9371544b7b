package main

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/stage"
	"github.com/mapwalk/mapwalk/mapload/resource"
	"github.com/mapwalk/mapwalk/projection"
)

// addMapFlags gives a command its MAP argument, and the flags that say how to read it.
func addMapFlags(command *cobra.Command) *stage.Request {
	r := &stage.Request{}
	r.Frame.Lens = projection.Lens{Canvas: image.Pt(1280, 720)}.WithDefaults()
	r.Frame.Lens.Far = 0 // Set, it is pinned.
	flags, lens := command.Flags(), &r.Frame.Lens
	flags.SortFlags = false
	flags.StringVar(&r.Options.Level, "level", "", "the `NAME` or number of a level, in a file that holds several")
	flags.StringArrayVar(&r.Options.With, "with", nil, "a folder or archive of resources at `PATH`; repeatable, and later ones win")
	flags.Var(number(&r.Options.Scale, 1e-6, 1e3), "scale", "`M` metres in one of the file's units")
	flags.Var(value{"y|z", "y", func(text string) error {
		if r.Options.ZUp = strings.EqualFold(text, "z"); !r.Options.ZUp && !strings.EqualFold(text, "y") {
			return errors.New("expected y or z")
		}
		return nil
	}}, "up", "the up axis of an OBJ")
	flags.StringVar(&r.Options.Walls, "walls", "", "grids: the `CHARS` that are walls, or values with commas between; Tiled: layers or tile ids")
	flags.BoolVar(&r.Options.Invert, "invert", false, "grids: swap walls and floors")
	flags.StringVar(&r.Options.Legend, "legend", "", "grids: a TOML `FILE` that says what the cells mean")
	flags.Var(number(&r.Options.EyeHeight, 0.05, 100), "eye-height", "the eye is `M` metres above the feet")
	flags.Var(number(&r.Options.Speed, 0.01, 200), "speed", "walk `M` metres a second")
	flags.Var(number(&lens.Near, 0.001, 1e6), "near", "the near plane at `M` metres")
	flags.Var(number(&lens.Far, 0.01, 1e7), "far", "pin the far plane at `M` metres (default 100, or as far as the view needs)")

	command.Args = cobra.MaximumNArgs(1)
	command.PreRunE = func(command *cobra.Command, args []string) error {
		if len(args) > 0 {
			if r.Path = args[0]; r.Path == "" {
				return errors.New("MAP is empty")
			}
		}
		r.Stdin = sync.OnceValues(func() (*resource.Blob, error) { return resource.Read(command.InOrStdin(), r.Name(), 0) })
		r.Log = command.ErrOrStderr()
		if far := lens.WithDefaults().Far; lens.Near >= far {
			return fmt.Errorf("--near %v must be less than --far %v", lens.Near, far)
		}
		return nil
	}
	return r
}

// addDrawingFlags is addMapFlags for a command that draws.
func addDrawingFlags(command *cobra.Command) *stage.Request {
	r := addMapFlags(command)
	flags, lens := command.Flags(), &r.Frame.Lens
	flags.Var(numbers(&r.Pose, 5, 5), "pose", "the eye at `X,Y,Z,YAW,PITCH`: the file's units, and degrees from north and up")
	flags.Var(numbers(&r.At, 2, 3), "at", "stand on the floor at `X,Y[,ANGLE]`")
	command.MarkFlagsMutuallyExclusive("pose", "at")
	flags.Var(size(&lens.Canvas), "size", "`WxH` pixels of a picture, or screen points of a window")
	flags.Var(number(&lens.FOVDegrees, 1, 179), "fov", "the view across the smaller side, `DEG` degrees")
	flags.Var(number(&lens.PixelAspect, 0.1, 10), "pixel-aspect", "a pixel is `R` times as wide as it is high")
	flags.Var(choice(&r.Config.Depth, projection.DepthAuto, projection.DepthReversed, projection.DepthW), "depth", "the depth path")
	flags.Var(choice(&r.Config.Filter, gpu.Point, gpu.Nearest, gpu.Bilinear, gpu.Trilinear), "filter", "texture sampling")
	flags.Var(number(&r.Config.Anisotropy, 1, 64), "aniso", "anisotropy `N`; 1 is off (default 8 on a GPU, 1 in software)")
	flags.Var(number(&r.Config.Samples, 1, 64), "msaa", "`N` samples a pixel; 1 is off (default 4 on a GPU, 1 in software)")
	flags.Var(choice(&r.Frame.Mode, gpu.Lit, gpu.Albedo, gpu.Normals, gpu.Depth, gpu.Light, gpu.Wireframe, gpu.Overdraw), "view", "what is drawn")
	flags.Var(colour(&r.Frame.Void), "void", "the colour `RRGGBB` of pixels that nothing covers, to show leaks")
	flags.BoolVar(&r.Frame.NoThings, "no-things", false, "no items or markers")
	flags.BoolVar(&r.Frame.NoCull, "no-cull", false, "submit everything, in view or not")
	return r
}

// addIdleWindowFlags lets a walk's command line be reused by a command that has no HUD and no vsync.
func addIdleWindowFlags(command *cobra.Command) {
	for _, name := range []string{"no-hud", "no-vsync"} {
		command.Flags().Bool(name, true, "")
		cobra.CheckErr(command.Flags().MarkHidden(name))
	}
}
