package grid

import (
	"encoding/csv"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

var separators = []struct {
	name string
	mark rune
}{{"commas", ','}, {"semicolons", ';'}, {"tabs", '\t'}, {"spaces", ' '}}

// separatedPages finds the levels in a table, as a spreadsheet or a program writes it.
func separatedPages(in *source.Input, lines []line) []page {
	for _, separator := range separators {
		split := fields(separator.mark, lines)
		roles, ok := tableRoles(lines, separator.mark, split)
		if !ok {
			continue
		}
		in.Guessf("cells are separated by %s", separator.name)
		pages := gatherPages(lines, roles, split)
		for i := range pages {
			pages[i].split, pages[i].dialect, pages[i].rows = split, separated, trimTable(pages[i].rows, split)
		}
		return pages
	}
	return nil
}

// tableRoles sorts the lines of a table, and reports false if the file is not one.
func tableRoles(lines []line, separator rune, split splitter) ([]role, bool) {
	roles, rows := make([]role, len(lines)), 0
	for i, l := range lines {
		count, filled, words, runs := 0, 0, 0, 0
		for _, text := range split(l.text) {
			if count++; count > maxSide {
				break // Reading the sheet refuses this.
			}
			if text == blank {
				continue
			}
			filled++
			if _, known := separated.legend[strings.ToUpper(text)]; len(text) == 1 || known || isNumber(text) {
				continue
			}
			if drawing(nil).hasWord(text) && strings.Count(text, text[:1]) < len(text)/2+1 {
				words++
			} else if len([]rune(text)) > 2 || !unicode.IsLetter([]rune(text)[0]) && len([]rune(text)) > 1 {
				runs++
			}
		}
		text := strings.TrimSpace(l.text)
		switch {
		case filled == 0 && (count < 2 || separator == ' '):
			roles[i] = emptyLine
		case isComment(text) && (text[0] != ';' || separator != ';'), isRule(text), words > 0 && text[0] == '#' && (count == 1 || separator == ' '):
			roles[i] = commentLine
		case words > 0 && (separator == ' ' || filled <= 2 && 2*words >= filled):
			roles[i] = titleLine
		case runs > 0 && separator != ' ' && 4*runs < filled:
			roles[i], rows = rowLine, rows+1
		case runs > 0 || count < 2: // Cells stand side by side here, so these are characters.
			return nil, false
		default:
			roles[i], rows = rowLine, rows+1
		}
	}
	return roles, rows >= 2
}

func isNumber(text string) bool {
	_, err := strconv.ParseInt(text, 10, 64)
	return err == nil && (text[0] != '0' || len(text) <= 2)
}

// asWhole writes 1.0 or 1.00E+00 as 1, and leaves other text as it is.
func asWhole(text string) string {
	if value, err := strconv.ParseFloat(text, 64); err == nil && value == float64(int32(value)) {
		return strconv.Itoa(int(value))
	}
	return text
}

// trimTable drops empty rows at either end, and a row of column headings.
func trimTable(rows []line, split splitter) []line {
	filled := func(l line) (texts []string) {
		for _, text := range split(l.text) {
			if text != blank {
				texts = append(texts, text)
			}
		}
		return texts
	}
	for len(rows) > 0 && len(filled(rows[len(rows)-1])) == 0 {
		rows = rows[:len(rows)-1]
	}
	for len(rows) > 1 {
		texts := filled(rows[0])
		count := len(texts)
		if count > 0 && (count < 4 || len(slices.Compact(slices.Sorted(slices.Values(texts)))) < count) {
			break
		}
		rows = rows[1:]
	}
	return rows
}

// fields returns the splitter for a separator. It takes rows in brackets too, as
// source code has them.
func fields(separator rune, lines []line) splitter {
	if separator == ' ' && oddColumnsBlank(lines) {
		return everyOtherCharacter
	}
	return func(row string) iter.Seq2[int, string] {
		return func(yield func(int, string) bool) {
			bare := strings.TrimLeft(row, " [{")
			indent := len(row) - len(bare)
			if indent > 0 && strings.ContainsAny(row[:indent], "[{") || strings.Trim(bare, "]};, ") == "" && strings.ContainsAny(bare, "]}") {
				bare = strings.TrimRight(bare, " ]},;")
			}
			reader := csv.NewReader(strings.NewReader(bare))
			reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
			record, _ := reader.Read() // With lazy quotes, only an empty row fails.
			for i, text := range record {
				if text = strings.TrimSpace(text); text == "" {
					text = blank
				} else if len(text) > 1 && strings.ContainsAny(text, ".+") {
					text = asWhole(text)
				}
				if _, column := reader.FieldPos(i); !yield(indent+column, text) {
					return
				}
			}
		}
	}
}

// oddColumnsBlank reports whether characters were joined with spaces. Then a
// space can be a cell too, and only its column tells it from a separator.
func oddColumnsBlank(lines []line) bool {
	return !slices.ContainsFunc(lines, func(l line) bool {
		for column, text := range characters(l.text) {
			if column%2 == 0 && text != blank {
				return !drawing(nil).hasWord(l.text) && !isComment(l.text) && !isRule(l.text)
			}
		}
		return false
	})
}

func everyOtherCharacter(row string) iter.Seq2[int, string] {
	if drawing(nil).hasWord(row) {
		return func(yield func(int, string) bool) { yield(1, row) }
	}
	return func(yield func(int, string) bool) {
		for column, text := range characters(row) {
			if column%2 == 1 && !yield(column, text) {
				return
			}
		}
	}
}
