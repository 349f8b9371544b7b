package script

import (
	"math"
	"strconv"
)

// Number reads a number as strconv.ParseFloat does. The short decimals that make
// up most of a map take a shorter way to the same result.
func Number[Text string | []byte](text Text) (float64, bool) {
	sign, digits, seen, point := 1.0, int64(0), 0, -1
	for i := 0; i < len(text) && seen >= 0; i++ {
		switch b := text[i]; {
		case b-'0' <= 9:
			digits, seen = digits*10+int64(b-'0'), seen+1
		case b == '.' && point < 0:
			point = seen
		case b == '-' && i == 0:
			sign = -1
		default:
			seen = -1
		}
	}
	if seen < 1 || seen > 15 { // Up to 15 digits, both the whole number and the power of ten are exact.
		value, err := strconv.ParseFloat(string(text), 64)
		return value, err == nil
	}
	if point < 0 {
		return sign * float64(digits), true
	}
	return sign * float64(digits) / math.Pow10(seen-point), true
}
