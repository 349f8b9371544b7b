package grid

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// A role is what a line of a typed file is for.
type role uint8

const (
	emptyLine role = iota
	commentLine
	titleLine
	rowLine
)

// typedPages finds the levels in text as people type it: rows of characters among
// titles, comments and empty lines.
func typedPages(_ *source.Input, lines []line) []page {
	used := drawingCharacters(lines)
	roles := make([]role, len(lines))
	for i := range lines {
		roles[i] = used.roleOf(lines, i)
	}
	return gatherPages(lines, roles, characters)
}

// A drawing is the characters with which a file's maps are drawn.
type drawing map[rune]bool

// drawingCharacters finds the usual ones, and any that stands three in a row.
func drawingCharacters(lines []line) drawing {
	used := drawing{}
	for _, r := range blocks + boxLines + ".·⬜+|@$*" {
		used[r] = true
	}
	for _, l := range lines {
		var last rune
		run := 0
		for _, r := range l.text {
			if r != last {
				last, run = r, 0
			}
			if run++; run == 3 && !unicode.IsSpace(r) {
				used[r] = true
			}
		}
	}
	return used
}

func isComment(text string) bool {
	return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "```") || strings.HasPrefix(text, ";")
}

// isRule reports whether a line could underline a title or part two levels.
func isRule(text string) bool {
	return len(text) >= 3 && strings.ContainsAny(text[:1], "=-~_*") && strings.Trim(text, text[:1]) == ""
}

func (d drawing) roleOf(lines []line, i int) role {
	text := strings.TrimSpace(lines[i].text)
	neighbour := func(j int) string {
		if j < 0 || j >= len(lines) {
			return ""
		}
		return strings.TrimSpace(lines[j].text)
	}
	above, below := neighbour(i-1), neighbour(i+1)
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	switch {
	case text == "":
		return emptyLine
	case isComment(text):
		return commentLine
	case d.hasWord(text):
		// Letters inside a map's walls are its cells.
		walled := d[first] && d[last] && above != "" && below != ""
		asWide := !strings.Contains(text, " ") && strings.ContainsFunc(text, d.has) && (len(text) == len(above) || len(text) == len(below))
		switch {
		case walled || asWide:
			return rowLine
		case first == '#':
			return commentLine
		}
		return titleLine
	case !strings.ContainsFunc(text, d.has) && len(text) != len(above) && len(text) != len(below):
		return titleLine
	case isRule(text) && (d.hasWord(above) || !strings.ContainsAny(above+below, "|"+string(first))):
		return commentLine
	}
	return rowLine
}

func (d drawing) has(r rune) bool { return d[r] }

// hasWord looks for three letters together that are not drawing characters, or two
// of which the second is lower case.
func (d drawing) hasWord(text string) bool {
	run := 0
	for _, r := range text {
		if r < 'A' || !unicode.IsLetter(r) || d[r] {
			run = 0
		} else if run++; run == 3 || run == 2 && unicode.IsLower(r) {
			return true
		}
	}
	return false
}

// gatherPages joins rows into levels. A title always starts a new one. Empty lines
// and comments do too, unless the level is plainly not closed yet.
func gatherPages(lines []line, roles []role, split splitter) (pages []page) {
	for gapStart, i := 0, 0; i < len(lines); i++ {
		if roles[i] != rowLine {
			continue
		}
		end := i + 1
		for end < len(lines) && roles[end] == rowLine {
			end++
		}
		if len(pages) == 0 || slices.Contains(roles[gapStart:i], titleLine) || !continues(pages[len(pages)-1].rows, lines[i:end], split) {
			pages = append(pages, page{title: titleIn(lines[gapStart:i])})
		}
		pages[len(pages)-1].rows = append(pages[len(pages)-1].rows, lines[i:end]...)
		gapStart, i = end, end
	}
	return pages
}

func continues(level, next []line, split splitter) bool {
	if len(next) == 1 { // One row is no level: the file may be double-spaced.
		return true
	}
	edge := commonestCell(level[0].text, split)
	lid := func(l line) bool { return isLid(l.text, edge, split) }
	unclosed := !lid(level[len(level)-1]) && (len(next) < 3 || strings.Trim(next[0].text, edge+" ,;\t") != "")
	return lid(level[0]) && (len(level) == 1 || unclosed || !lid(next[0]))
}

func commonestCell(row string, split splitter) (commonest string) {
	counts := map[string]int{}
	for _, text := range split(row) {
		if text != blank {
			if counts[text]++; counts[text] > counts[commonest] {
				commonest = text
			}
		}
	}
	return commonest
}

// isLid reports whether a row could be the top or bottom of a level with this edge:
// it is mostly edge, two or more together.
func isLid(row, edge string, split splitter) bool {
	lead, together, last := 0, false, ""
	for _, text := range split(row) {
		if text == edge {
			lead, together = lead+1, together || last == edge
		} else if text != blank {
			lead--
		}
		last = text
	}
	return together && lead > 0
}

// titleIn returns the last title or comment before a level.
func titleIn(gap []line) string {
	for _, l := range slices.Backward(gap) {
		if text := strings.Trim(l.text, " \t;,/#=-~_*`\""); text != "" {
			return text
		}
	}
	return ""
}
