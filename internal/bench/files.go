package bench

import (
	"bytes"
	"cmp"
	"io"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"strings"

	"github.com/mapwalk/mapwalk/internal/output"
	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/mapload/diag"
)

// Files names what a run writes beside its report.
type Files struct {
	CSV, Trace, Plot       string
	CPUProfile, MemProfile string
}

func (f Files) check(inputs []string) (err error) {
	taken := map[string]bool{}
	for _, path := range []string{f.CSV, f.Trace, f.Plot, f.CPUProfile, f.MemProfile} {
		if path == "" {
			continue
		}
		if taken[filepath.Clean(path)] {
			return diag.Errorf(diag.Pos{File: path}, "it is named for two results")
		}
		err, taken[filepath.Clean(path)] = cmp.Or(err, output.Check(path, inputs)), true
	}
	return err
}

// profiles holds Go's profile of the load and the run until it can be written whole.
type profiles struct {
	cpu  bytes.Buffer
	stop func()
}

func (f Files) startProfiles() (*profiles, error) {
	p := &profiles{stop: func() {}}
	if f.CPUProfile == "" {
		return p, nil
	}
	p.stop = pprof.StopCPUProfile
	return p, pprof.StartCPUProfile(&p.cpu)
}

func (f Files) write(report *profile.Report, p *profiles, inputs []string) (err error) {
	write := func(path string, produce func(io.Writer) error) {
		if path != "" {
			err = cmp.Or(err, output.Write(path, inputs, produce))
		}
	}
	write(f.MemProfile, func(w io.Writer) error {
		runtime.GC() // The profile is as of the last collection.
		return pprof.WriteHeapProfile(w)
	})
	write(f.CPUProfile, func(w io.Writer) error {
		_, err := p.cpu.WriteTo(w)
		return err
	})
	write(f.CSV, report.WriteCSV)
	write(f.Trace, report.WriteTrace)
	write(f.Plot, func(w io.Writer) error { return report.WritePlot(w, strings.EqualFold(filepath.Ext(f.Plot), ".svg")) })
	return err
}
