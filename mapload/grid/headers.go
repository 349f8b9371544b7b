package grid

import (
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// keyword splits a header line into its first word, in upper case, and the rest.
func keyword(l line) (key, value string) {
	text := strings.TrimSpace(l.text)
	end := strings.IndexFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ':' })
	if end < 0 {
		end = len(text)
	}
	if end > len("GEOMETRY") {
		return "", ""
	}
	return strings.ToUpper(text[:end]), strings.TrimSpace(strings.TrimPrefix(text[end:], ":"))
}

func isAside(l line) bool { return strings.TrimSpace(l.text) == "" || isComment(l.text) }

// movingAIPages reads "type", "height" and "width" lines, "map", and then the rows.
func movingAIPages(in *source.Input, lines []line) []page {
	sizes := map[string]int{}
	for i, l := range lines[:min(len(lines), 50)] {
		switch key, value := keyword(l); {
		case key == "HEIGHT" || key == "WIDTH":
			sizes[key], _ = strconv.Atoi(value) // What is no number will not match the rows.
		case key == "MAP" && value == "" && len(sizes) == 2:
			rows := slices.DeleteFunc(lines[i+1:], isAside)
			if len(rows) != sizes["HEIGHT"] {
				in.Warnf(in.At(l.number, 0), "the header says %d rows, but %d follow", sizes["HEIGHT"], len(rows))
			}
			if odd := slices.IndexFunc(rows, func(r line) bool { return len([]rune(r.text)) != sizes["WIDTH"] }); odd >= 0 {
				in.Warnf(in.At(rows[odd].number, 0), "the header says %d columns, but this row has %d", sizes["WIDTH"], len([]rune(rows[odd].text)))
			}
			return []page{{rows: rows, dialect: movingAI}}
		}
	}
	return nil
}

var (
	// netHackArrival finds "(x,y)" or "(x1,y1,x2,y2)" first in a statement. A
	// "levregion" is measured on the whole screen, not on the map, and is passed over.
	netHackArrival = regexp.MustCompile(`^(?:region)?\(\s*(\d+)\s*,\s*(\d+)\s*(?:,\s*(\d+)\s*,\s*(\d+)\s*)?\)`)
	netHackName    = regexp.MustCompile(`^"([^"]*)"`)
)

// netHackPages reads each block from MAP to ENDMAP, and where the hero arrives in it.
func netHackPages(in *source.Input, lines []line) (pages []page) {
	name, inMap, announced := "", false, false
	for _, l := range lines {
		key, value := keyword(l)
		switch {
		case key == "ENDMAP":
			inMap, announced = false, true
		case inMap:
			l.text = strings.Map(func(r rune) rune { // Digits only number the lines.
				if unicode.IsDigit(r) {
					return -1
				}
				return r
			}, l.text)
			pages[len(pages)-1].rows = append(pages[len(pages)-1].rows, l)
		case key == "MAP" && value == "":
			pages, inMap = append(pages, page{title: name, dialect: netHack}), true
		case (key == "MAZE" || key == "LEVEL") && netHackName.MatchString(value):
			name, announced = netHackName.FindStringSubmatch(value)[1], true
		case len(pages) > 0 && (key == "BRANCH" || key == "STAIR" && strings.HasSuffix(strings.ToLower(value), "up")):
			if match := netHackArrival.FindStringSubmatch(value); match != nil {
				var n [4]int
				for i, digits := range match[1:] {
					if n[i], _ = strconv.Atoi(digits); digits == "" {
						n[i] = n[i-2]
					}
				}
				pages[len(pages)-1].header.arrival = &image.Point{(n[0] + n[2]) / 2, (n[1] + n[3]) / 2}
			}
		}
	}
	if !announced { // "Map" alone is a title.
		return nil
	}
	if inMap {
		in.Warnf(in.At(lines[len(lines)-1].number, 0), "the last MAP has no ENDMAP")
	}
	return pages
}

var cub3dColor = regexp.MustCompile(`^(\d+)\s*,\s*(\d+)\s*,\s*(\d+)$`)

// cub3dPages reads four wall textures and two colours, and then the rows.
func cub3dPages(in *source.Input, lines []line) []page {
	p := page{dialect: cub3d}
	settings := 0
	for _, l := range lines {
		key, value := keyword(l)
		text := strings.TrimSpace(l.text)
		side := slices.Index([]string{"NO", "EA", "SO", "WE"}, key)
		switch {
		case isAside(l):
		case text[0] == '1' || text[0] == '0' || len(p.rows) > 0 && !strings.Contains(text, " "):
			p.rows = append(p.rows, l)
		case side >= 0 && value != "":
			p.header.wallImages[side], p.header.wallImagesAt[side] = value, in.At(l.number, 0)
			settings++
		case (key == "F" || key == "C") && cub3dColor.MatchString(value):
			channel := func(i int) uint8 {
				level, _ := strconv.ParseUint(cub3dColor.FindStringSubmatch(value)[i], 10, 8) // It stops at 255.
				return uint8(level)
			}
			texture := srgb{channel(1), channel(2), channel(3)}.String()
			if settings++; key == "F" {
				p.header.Defaults.FloorTexture = texture
			} else {
				p.header.Defaults.CeilingTexture = texture
			}
		}
	}
	if settings < 2 {
		return nil
	}
	return []page{p}
}
