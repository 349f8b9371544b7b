// Compare times Mapwalk and its peers by turns, and prints their ratios. See docs/performance.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

func main() {
	log.SetFlags(0)
	rounds := flag.Int("rounds", 3, "runs of each program on each view")
	watch := flag.Duration("watch", 1500*time.Millisecond, "how long a run warms up, and then is timed")
	pictures := flag.String("pictures", "", "the folder for screenshots; with none, likeness is not measured")
	flag.Parse()
	if flag.NArg() < 2 || *rounds < 1 {
		log.Fatal("usage: compare [flags] VIEWER VIEW...; a view is an OpenArena level, a Freedoom level, or a GLB or OBJ file")
	}
	if err := run(flag.Arg(0), flag.Args()[1:], *rounds, *watch, *pictures); err != nil {
		log.Fatal(err)
	}
}

func matchesOf(viewer, view string) ([]match, error) {
	if filepath.Ext(view) != "" {
		path, err := filepath.Abs(view)
		return modelMatches(viewer, path), err
	}
	find := quakeMatch
	if regexp.MustCompile(`^(E\dM\d|MAP\d\d)$`).MatchString(view) {
		find = doomMatch
	}
	m, err := find(viewer, view)
	return []match{m}, err
}

func run(viewer string, views []string, rounds int, watch time.Duration, pictures string) error {
	viewer, err := filepath.Abs(viewer)
	if err != nil {
		return err
	}
	l, err := openLab(watch)
	if err != nil {
		return err
	}
	defer l.close()
	fmt.Println("| peer | view | frame ms | ratio | start s | ratio | MB | ratio | ours ÷ floor | likeness |\n" + strings.Repeat("| --- ", 10) + "|")
	ratios := map[string][][4]float64{}
	for _, view := range views {
		matches, err := matchesOf(viewer, view)
		if err != nil {
			return err
		}
		for _, m := range matches {
			row, err := l.play(m, rounds, pictures)
			if err != nil {
				return err
			}
			ratios[m.peer] = append(ratios[m.peer], row)
		}
	}
	for _, peer := range slices.Sorted(maps.Keys(ratios)) {
		fmt.Printf("| %s | geometric mean ", peer)
		for figure, gap := range [...]string{"| | ", "| | ", "| | ", "| "} {
			product := 1.0
			for _, row := range ratios[peer] {
				product *= row[figure]
			}
			fmt.Printf("%s%s ", gap, shown("**%.2f**", math.Pow(product, 1/float64(len(ratios[peer])))))
		}
		fmt.Println("| |")
	}
	return nil
}

// shown leaves out a figure that a job does not have.
func shown(format string, figure float64, more ...any) string {
	if !(figure > 0) {
		return ""
	}
	return fmt.Sprintf(format, append([]any{figure}, more...)...)
}

// play prints a match's row, and returns its ratios: the peer's figures over ours, and our frame over the floor.
func (l *lab) play(m match, rounds int, pictures string) (ratios [4]float64, err error) {
	var figures [2][3][]float64
	var files [2]string
	var floors []float64
	for round := range rounds {
		if m.floor.command != nil {
			s, err := l.measure(m.floor, "")
			if err != nil {
				return ratios, err
			}
			floors = append(floors, s.frameMS)
		}
		for side, j := range [...]job{m.theirs, m.ours} {
			if pictures != "" && !j.exits && round == rounds-1 {
				files[side] = filepath.Join(pictures, m.name+[...]string{"-theirs.png", "-ours.png"}[side])
			}
			s, err := l.measure(j, files[side])
			if err != nil {
				return ratios, err
			}
			for i, figure := range [...]float64{s.frameMS, s.startSeconds} {
				figures[side][i] = append(figures[side][i], figure)
			}
		}
	}
	for side, j := range [...]job{m.theirs, m.ours} { // Memory is taken from a run of its own.
		j.unlogged = time.Duration(2*median(figures[side][1])*float64(time.Second)) + l.watch
		s, err := l.measure(j, "")
		if err != nil {
			return ratios, err
		}
		figures[side][2] = []float64{s.megabytes}
	}
	alike := 0.0
	if files[0] != "" {
		if m.model.command != nil {
			_, err = l.measure(m.model, files[0])
		}
		if err == nil {
			alike, err = likeness(files)
		}
	}
	fmt.Printf("| %s | %s ", m.peer, m.name)
	for i, format := range [...]string{"%.1f, %.1f", "%.2f, %.2f", "%.0f, %.0f"} {
		theirs, ours := median(figures[0][i]), median(figures[1][i])
		ratios[i] = theirs / ours
		fmt.Printf("| %s | %s ", shown(format, theirs, ours), shown("%.2f", ratios[i]))
	}
	if floors != nil {
		ratios[3] = median(figures[1][0]) / median(floors)
	}
	fmt.Printf("| %s | %s |\n", shown("%.2f", ratios[3]), shown("%.2f", alike))
	return ratios, err
}
