package scene

import "math"

// A Wave is Base + Amplitude × Shape(Phase + Frequency × seconds), in cycles.
type Wave struct {
	Shape                             Shape
	Base, Amplitude, Phase, Frequency float32
}

// A Shape is one cycle of a wave.
type Shape uint8

// The sawtooth runs from 0 to 1; the others run between −1 and 1, rising from the start.
const (
	Sine Shape = iota
	Triangle
	Square
	Sawtooth
)

func fraction(x float64) float64 { return x - math.Floor(x) }

// Cycle returns how far through its cycle the wave is, from 0 to 1.
func (w *Wave) Cycle(seconds float64) float32 {
	return float32(fraction(float64(w.Phase) + float64(w.Frequency)*seconds))
}

// At returns the wave's value.
func (w *Wave) At(seconds float64) float32 {
	t := float64(w.Cycle(seconds))
	switch w.Shape {
	case Sine:
		t = math.Sin(2 * math.Pi * t)
	case Triangle:
		t = 1 - 4*math.Abs(fraction(t+0.25)-0.5)
	case Square:
		t = math.Copysign(1, 0.499999-t)
	}
	return w.Base + w.Amplitude*float32(t)
}
