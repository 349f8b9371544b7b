package scene

// A Body is the size and gait of the walker for whom a level was made.
type Body struct {
	Radius    float64 // metres: half the side of an upright box
	Height    float64 // metres
	EyeHeight float64 // metres above the feet
	Step      float64 // the highest ledge climbed without a jump, in metres
	Jump      float64 // metres that a jump lifts the feet
	Speed     float64 // metres a second, walking
}

// Human returns the body for levels that are built to real scale.
func Human() Body {
	return Body{Radius: 0.3, Height: 1.8, EyeHeight: 1.6, Step: 0.55, Jump: 1.1, Speed: 4}
}

// Scaled returns a body that is larger by a factor.
func (b Body) Scaled(factor float64) Body {
	return Body{b.Radius * factor, b.Height * factor, b.EyeHeight * factor, b.Step * factor, b.Jump * factor, b.Speed * factor}
}
