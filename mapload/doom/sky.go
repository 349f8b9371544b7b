package doom

import (
	"image"
	"regexp"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/scene"
)

var (
	episodic = regexp.MustCompile(`^E(\d)M\d+$`)
	numbered = regexp.MustCompile(`^MAP(\d+)$`)
)

// skyName returns the texture that the game gives a level's sky.
func skyName(level string) string {
	if match := episodic.FindStringSubmatch(level); match != nil {
		return "SKY" + match[1]
	}
	number := 1
	if match := numbered.FindStringSubmatch(level); match != nil {
		number, _ = strconv.Atoi(match[1]) // Too many digits give the largest number.
	}
	switch {
	case number > 20:
		return "SKY3"
	case number > 11:
		return "SKY2"
	}
	return "SKY1"
}

// skyMaterial wraps the level's sky around the viewer. The game shows 100 rows of
// it above the horizon and never looks higher; here those rows reach up to 45°,
// and then fade to the colour of the top one.
func skyMaterial(g *graphics, level string) scene.Material {
	const turnWidth, horizonRow, fadeRows = 1024, 100, 48
	name := skyName(level)
	pixels := g.wall(name)
	if pixels == nil {
		name, pixels = "SKY1", g.wall("SKY1")
	}
	layer := scene.NewLayer()
	layer.Tint = mgl32.Vec4{0.5, 0.64, 0.82, 1}
	if pixels != nil {
		width, height := float32(pixels.Rect.Dx()), float32(pixels.Rect.Dy()+fadeRows)
		horizon := float32(fadeRows + max(horizonRow, pixels.Rect.Dy()-28))
		layer = scene.NewLayer(withFadeAbove(pixels, fadeRows))
		layer.Coords, layer.Clamp[1] = scene.Cylinder, true
		// The game draws its sky mirrored.
		layer.Mods = []scene.Mod{{Matrix: mgl32.Translate2D(0, horizon/height).Mul3(mgl32.Scale2D(-max(turnWidth/width, 1), horizonRow/height))}}
	}
	return scene.Material{Name: name, Style: scene.Style{Sky: true, Effect: &scene.Effect{Layers: []scene.Layer{layer}}}}
}

// withFadeAbove adds rows that mirror the top of a picture, fading to its top row's mean.
func withFadeAbove(pixels *image.NRGBA, rows int) *image.NRGBA {
	width, height := pixels.Rect.Dx(), pixels.Rect.Dy()
	taller := image.NewNRGBA(image.Rect(0, 0, width, height+rows))
	copy(taller.Pix[rows*taller.Stride:], pixels.Pix)
	var sums [4]int
	for i, value := range pixels.Pix[:4*width] {
		sums[i%4] += int(value)
	}
	for y := range rows {
		mirrored := pixels.Pix[min((rows-1-y)/4, height-1)*pixels.Stride:][:4*width]
		for i, value := range mirrored {
			taller.Pix[y*taller.Stride+i] = byte((int(value)*y + sums[i%4]/width*(rows-y)) / rows)
		}
	}
	return taller
}
