package scene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// A Place is a part of a map's file, such as "linedef" 12 or "cell" 3, 4.
type Place struct {
	Kind    string
	Numbers [2]int
	Count   int // of numbers
}

func (p Place) String() string {
	if p.Count == 2 {
		return fmt.Sprintf("%s %d,%d", p.Kind, p.Numbers[0], p.Numbers[1])
	}
	return fmt.Sprint(p.Kind, " ", p.Numbers[0])
}

// Numbered returns a Locate for sources that number runs of things, in order. The last run needs no length.
func Numbered(kinds []string, lengths ...int) func(uint32, mgl32.Vec3) Place {
	return func(source uint32, _ mgl32.Vec3) Place {
		run, number := 0, int(source)
		for ; run < len(lengths) && number >= lengths[run]; run++ {
			number -= lengths[run]
		}
		return Place{kinds[run], [2]int{number}, 1}
	}
}
