package bench

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/mapwalk/mapwalk/internal/output"
	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/internal/progress"
	"github.com/mapwalk/mapwalk/internal/route"
	"github.com/mapwalk/mapwalk/internal/stage"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/scene/walk"
)

const defaultFrames = 300

// MostFrames bounds a run.
const MostFrames = 1_000_000

// ErrNotMet marks a run that worked, but missed its budget or baseline.
var ErrNotMet = errors.New("too slow")

// Options are the user's choices for a run. Empty file names are not used.
type Options struct {
	Frames    int    // 0 for defaultFrames or, on a recorded path, 60 a second
	Path      string // a camera path to follow
	Budget    time.Duration
	Baseline  string
	Tolerance float64 // the fraction by which a run may be slower than its baseline

	JSON bool
	Files
	Out, Log io.Writer
}

// An Opener sets the stage, and returns its screen: nil when headless.
type Opener func(*stage.Request) (*stage.Stage, Screen, error)

// Headless is the Opener with no window.
func Headless(request *stage.Request) (*stage.Stage, Screen, error) {
	s, err := request.SetHeadless()
	return s, nil, err
}

// Run measures a map, and writes the results.
func Run(request *stage.Request, open Opener, o Options) (err error) {
	var baseline *profile.Report
	if o.Baseline != "" {
		if baseline, err = profile.ReadReport(o.Baseline); err != nil {
			return err
		}
	}
	profiles, err := o.startProfiles()
	if err != nil {
		return err
	}
	defer profiles.stop()
	s, screen, err := open(request)
	if err != nil {
		return err
	}
	if screen != nil {
		defer screen.Close()
	} else {
		defer s.Close()
	}
	inputs := append([]string{o.Path, o.Baseline}, s.Inputs()...)
	if err := o.check(inputs); err != nil {
		return err
	}

	r := &run{Stage: s, screen: screen}
	path, err := r.chooseRoute(request, &o, baseline)
	if err != nil {
		return err
	}
	if path.Kind != "pose" {
		r.doors = walk.Doors(s.Map.Level)
	}
	if err := r.warmUp(); err != nil {
		return err
	}
	defer r.meter.Release()
	setup := profile.NewSetup(s, screen != nil, path)
	if baseline != nil {
		if reasons := setup.Differences(baseline.Setup); len(reasons) > 0 {
			return diag.Errorf(diag.Pos{File: o.Baseline}, "this baseline cannot be compared: %s", strings.Join(reasons, "; "))
		}
	}
	s.Announce(o.Log)
	r.onStep = progress.New(o.Log, "measuring", r.steps())
	frames, wall, err := r.measure()
	if err != nil {
		return err
	}
	profiles.stop()

	report := profile.NewReport(s, setup, r.meter, frames, wall)
	if o.JSON {
		err = output.JSON(o.Out, report)
	} else {
		err = report.WriteTable(o.Out)
	}
	if err := cmp.Or(err, o.write(report, profiles, inputs)); err != nil {
		return err
	}
	return o.judge(report, baseline)
}

func (r *run) chooseRoute(request *stage.Request, o *Options, baseline *profile.Report) (path profile.Path, err error) {
	r.frames = cmp.Or(o.Frames, defaultFrames)
	switch {
	case o.Path != "":
		if r.route, err = route.Read(o.Path); err != nil {
			return path, err
		}
		path.Kind, r.frames = "file", cmp.Or(o.Frames, min(int(60*r.route.Seconds())+1, MostFrames))
	case request.Pose != nil || request.At != nil:
		path.Kind, r.route = "pose", route.Route{route.NewKey(0, r.Map.Units.PoseToFile(r.Frame.Pose))}
	case baseline != nil && baseline.Path.Kind == "tour" && filepath.Base(baseline.Map) == filepath.Base(r.Name) && baseline.Level == r.Map.LevelName:
		// An edit to the map would change its tour, and the comparison would be of other views.
		path, r.route = baseline.Path, baseline.Path.Keys
		return path, nil
	default:
		r.route = route.Tour(r.Map.Level)
		path.Kind, path.Keys = "tour", r.route
	}
	path.ID = r.route.ID()
	return path, nil
}

func (o *Options) judge(report, baseline *profile.Report) error {
	var misses []string
	if baseline != nil {
		changes := o.Out
		if o.JSON { // Standard output stays one JSON value.
			changes = o.Log
		}
		if regressions := report.Compare(changes, baseline, o.Tolerance); len(regressions) > 0 {
			misses = append(misses, "against the baseline, "+strings.Join(regressions, " and "))
		}
	}
	if budget := profile.MS(o.Budget); budget > 0 && report.FrameMS.P99 > budget {
		misses = append(misses, fmt.Sprintf("p99 is %.3f ms, over the budget of %v ms", report.FrameMS.P99, budget))
	}
	if len(misses) > 0 {
		return fmt.Errorf("%w: %s", ErrNotMet, strings.Join(misses, "; "))
	}
	return nil
}
