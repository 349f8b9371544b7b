package main

import (
	"bytes"
	"image/png"
	"math"
)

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
