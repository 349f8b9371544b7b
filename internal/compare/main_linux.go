// Compare times Mapwalk and its peers by turns, and prints their ratios. See docs/performance.md.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image/png"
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
	fmt.Println("| peer | view | frame ms | ratio | start s | ratio | MB | ratio | likeness |\n" + strings.Repeat("| --- ", 9) + "|")
	ratios := map[string][][3]float64{}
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
		for figure := range 3 {
			product := 1.0
			for _, row := range ratios[peer] {
				product *= row[figure]
			}
			fmt.Printf("| | %s ", shown("**%.2f**", math.Pow(product, 1/float64(len(ratios[peer])))))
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

// play prints a match's row, and returns its ratios: the peer's figure over ours.
func (l *lab) play(m match, rounds int, pictures string) (ratios [3]float64, err error) {
	var figures [2][3][]float64
	var files [2]string
	for round := range rounds {
		for side, j := range [...]job{m.theirs, m.ours} {
			if pictures != "" && !j.exits && round == rounds-1 {
				files[side] = filepath.Join(pictures, m.name+[...]string{"-theirs.png", "-ours.png"}[side])
			}
			s, err := l.measure(j, files[side])
			if err != nil {
				return ratios, err
			}
			for i, figure := range [...]float64{s.frameMS, s.startSeconds, s.megabytes} {
				figures[side][i] = append(figures[side][i], figure)
			}
		}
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
	fmt.Printf("| %s |\n", shown("%.2f", alike))
	return ratios, err
}

// likeness is the correlation of two pictures' brightness, in squares of 16 pixels.
func likeness(files [2]string) (float64, error) {
	const side, across, down = 16, 1280 / 16, 720 / 16
	var squares [2][across * down]float64
	var means [2]float64
	for i, file := range files {
		picture, err := png.Decode(bytes.NewReader(read(file)))
		if err != nil {
			return 0, err
		}
		for pixel := range across * down * side * side {
			x, y := pixel%(across*side), pixel/(across*side)
			r, g, b, _ := picture.At(x, y).RGBA()
			grey := 0.299*float64(r) + 0.587*float64(g) + 0.114*float64(b)
			squares[i][y/side*across+x/side], means[i] = squares[i][y/side*across+x/side]+grey, means[i]+grey/(across*down)
		}
	}
	var product, first, second float64
	for i := range across * down {
		a, b := squares[0][i]-means[0], squares[1][i]-means[1]
		product, first, second = product+a*b, first+a*a, second+b*b
	}
	return product / math.Sqrt(first*second), nil
}
