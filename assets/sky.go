package assets

import (
	"image"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// Sky draws a sky with clouds, projected as scene.Level.Sky describes. Colours
// are sRGB from 0 to 1, and toSun is a unit vector in map space.
func Sky(zenith, horizon, sun, toSun mgl32.Vec3) *image.RGBA {
	scaled := func(c mgl32.Vec3) rgb { return rgb{c[0], c[1], c[2]}.times(255) }
	top, low, glow := scaled(zenith), scaled(horizon), scaled(sun)
	cloudColor := low.toward(glow, 0.45).times(1.1)
	cloud := sharedNoises().cloud

	picture := image.NewRGBA(image.Rect(0, 0, textureSide, textureSide))
	for y := range textureSide {
		for x := range textureSide {
			u, v := (2*float32(x)+1)/textureSide-1, (2*float32(y)+1)/textureSide-1
			scale := 2 / (1 + u*u + v*v)
			east, south, up := u*scale, v*scale, scale-1
			color := low
			if up > 0 {
				haze := (1 - up) * (1 - up)
				color = top.toward(low, haze*haze)
				// The clouds are a flat layer, which perspective crowds toward the horizon.
				reach := 130 / (up + 0.22)
				cover := cloud.between(east*reach+4000, south*reach+4200)
				color = color.toward(cloudColor.times(1-0.14*ramp(0.3, 1, cover)), 0.9*ramp(0, 0.6, cover))
				fromSun := 1 - (east*toSun[0] + south*toSun[1] + up*toSun[2])
				color = color.toward(glow.times(1.15), 0.85/(1+90*fromSun)).toward(rgb{255, 255, 250}, 1-ramp(0.0003, 0.0012, fromSun))
				color = low.toward(color, ramp(0.01, 0.16, up)) // The fog meets it with no line.
			}
			color.store(picture.Pix[picture.PixOffset(x, y):][:4])
		}
	}
	return picture
}

// between interpolates at positive coordinates.
func (n *noise) between(x, y float32) float32 {
	left, top := int(x), int(y)
	across, down := x-float32(left), y-float32(top)
	row := func(y int) float32 { return n.at(left, y)*(1-across) + n.at(left+1, y)*across }
	return row(top)*(1-down) + row(top+1)*down
}

// Haze is the colour of DaySky's horizon.
var Haze = mgl32.Vec3{198, 212, 226}.Mul(1.0 / 255)

// DaySky returns a fair sky with its sun in the south-west. It is shared, so do not change it.
var DaySky = sync.OnceValue(func() *image.RGBA {
	return Sky(mgl32.Vec3{0.29, 0.5, 0.8}, Haze, mgl32.Vec3{1, 0.93, 0.82}, mgl32.Vec3{-0.609, 0.426, 0.669})
})
