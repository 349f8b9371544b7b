package main

import (
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// A value is a flag that checks what it is given.
type value struct {
	form    string // as the help shows it
	initial string
	set     func(string) error
}

func (v value) Type() string          { return v.form }
func (v value) String() string        { return v.initial }
func (v value) Set(text string) error { return v.set(strings.TrimSpace(text)) }

func number[T int | float32 | float64](target *T, low, high T) value {
	return value{"N", fmt.Sprint(*target), func(text string) error {
		parsed, err := strconv.ParseFloat(text, 64)
		if err != nil || !(T(parsed) >= low && T(parsed) <= high) || math.Abs(float64(T(parsed))-parsed) > 1e-6*parsed {
			return fmt.Errorf("expected a number from %v to %v", low, high)
		}
		*target = T(parsed)
		return nil
	}}
}

func numbers(target *[]float64, fewest, most int) value {
	return value{set: func(text string) error {
		*target = nil
		for field := range strings.SplitSeq(text, ",") {
			parsed, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
			if err != nil || !(math.Abs(parsed) <= 1e9) {
				return fmt.Errorf("%q is not a number within ±1e9", field)
			}
			*target = append(*target, parsed)
		}
		if count := len(*target); count < fewest || count > most {
			return fmt.Errorf("expected %s numbers with commas between", strings.Join(slices.Compact([]string{strconv.Itoa(fewest), strconv.Itoa(most)}), " or "))
		}
		return nil
	}}
}

func choice[T fmt.Stringer](target *T, options ...T) value {
	var names []string
	for _, option := range options {
		names = append(names, option.String())
	}
	return value{strings.Join(names, "|"), (*target).String(), func(text string) error {
		i := slices.Index(names, strings.ToLower(text))
		if i < 0 {
			return errors.New("expected one of " + strings.Join(names, ", "))
		}
		*target = options[i]
		return nil
	}}
}

func size(target *image.Point) value {
	const longest = 32768
	return value{initial: fmt.Sprintf("%dx%d", target.X, target.Y), set: func(text string) error {
		width, height, _ := strings.Cut(strings.ToLower(text), "x")
		if number(&target.X, 1, longest).Set(width) != nil || number(&target.Y, 1, longest).Set(height) != nil {
			return fmt.Errorf("expected WIDTHxHEIGHT, each from 1 to %d", longest)
		}
		return nil
	}}
}

func colour(target **mgl32.Vec3) value {
	return value{set: func(text string) error {
		channels, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
		if err != nil || len(channels) != 3 {
			return errors.New("expected six hex digits, such as ff00ff")
		}
		*target = new(mgl32.Vec3{float32(channels[0]), float32(channels[1]), float32(channels[2])}.Mul(1.0 / 255))
		return nil
	}}
}
