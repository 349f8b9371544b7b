package doom

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// An action is what a line does to sectors, with its key, speed and trigger left out.
type action uint8

const (
	noAction action = iota
	openDoor
	openOwnDoor // of the sector behind the line, whatever its tag
	lowerLift
	raiseCeiling
	floorToLowest
	floorToHighest
	floorToNextLower
	floorToNextHigher
	floorToCeiling
	floorUp24
	floorUp32
	stairsOf8
	stairsOf16
	teleport
)

// The line types of Doom and Boom, and those of Hexen and ZDoom.
var (
	doomActions = actionTable(map[action]string{
		openOwnDoor:       "1 26 27 28 31 32 33 34 117 118",
		openDoor:          "2 4 29 46 61 63 86 90 99 103 105 106 108 109 111 112 114 115 133 134 135 136 137",
		lowerLift:         "10 21 53 62 87 88 120 121 122 123",
		raiseCeiling:      "40",
		floorToLowest:     "23 37 38 60 82 84",
		floorToHighest:    "19 36 45 70 71 83 98 102",
		floorToNextLower:  "219 220 221 222",
		floorToNextHigher: "18 20 22 47 68 69 95 119 128 129 130 131 132",
		floorToCeiling:    "5 24 55 56 64 65 91 94 101",
		floorUp24:         "15 58 59 66 92 93",
		floorUp32:         "14 67",
		stairsOf8:         "7 8",
		stairsOf16:        "100 127",
		teleport:          "39 97 174 195 207 208 209 210",
	})
	hexenActions = actionTable(map[action]string{
		openDoor: "11 12 13 202", lowerLift: "60 62 203 206", floorToLowest: "21", floorToNextLower: "22", floorToCeiling: "24",
		floorToNextHigher: "25", floorToHighest: "242", teleport: "70 71",
	})
)

func actionTable(types map[action]string) func() map[int]action {
	return sync.OnceValue(func() map[int]action {
		table := map[int]action{}
		for a, numbers := range types {
			for number := range strings.FieldsSeq(numbers) {
				kind, _ := strconv.Atoi(number) // The table is ours.
				table[kind] = a
			}
		}
		return table
	})
}

// A special is an action and what it acts on. With no tag, that is the sector behind the line.
type special struct {
	action
	tag     int
	thingID int // of a teleporter's destination, or zero for any in a tagged sector
}

func doomSpecial(kind, tag int) special {
	const lifts, doors, ceilings = 0x3400, 0x3800, 0x4000 // Boom's generalised types
	s := special{action: doomActions()[kind], tag: tag}
	if kind >= lifts && kind < doors {
		s.action = lowerLift
	} else if kind >= doors && kind < ceilings {
		s.action = openDoor
	}
	switch {
	case s.action == openOwnDoor:
		return special{action: openDoor}
	case kind >= lifts && kind&6 == 6: // It is pushed.
		s.tag = 0
	case tag == 0:
		s.action = noAction
	}
	return s
}

func hexenSpecial(kind, first, second int) special {
	if a := hexenActions()[kind]; a != teleport {
		return special{action: a, tag: first}
	}
	if kind == 71 { // Its second argument is an angle.
		second = 0
	}
	return special{teleport, second, first}
}

// speaksHexen reports whether a UDMF namespace has Hexen's line types.
func speaksHexen(namespace string) bool {
	return !slices.Contains([]string{"doom", "heretic", "strife", "zdoomtranslated"}, strings.ToLower(namespace))
}
