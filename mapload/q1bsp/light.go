package q1bsp

import (
	"bytes"
	"image"
	"math"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/internal/shelf"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/mapload/internal/quake"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/mapload/resource"
	"github.com/mapwalk/mapwalk/scene"
)

// A chart is a face's lightmap: its size, where it is stored, and its place in the atlas.
type chart struct {
	axes   [2]mgl32.Vec4 // from a point to samples, the first being at 0
	extent image.Point   // zero for a face that has none
	offset int
	corner image.Point
}

// place returns a point's place on the atlas. A face with no chart is at texel (0, 0), which is dark.
func (c *chart) place(point mgl32.Vec3, atlas image.Point) scene.LightUV {
	if c.extent == (image.Point{}) {
		return scene.LightUV{}
	}
	along := func(axis, first, length, whole int) float32 {
		return (float32(first) + 0.5 + mgl32.Clamp(c.axes[axis].Dot(point.Vec4(1)), 0, float32(length-1))) / float32(whole)
	}
	return scene.PackLightUV(along(0, c.corner.X, c.extent.X, atlas.X), along(1, c.corner.Y, c.extent.Y, atlas.Y))
}

// plainChart has a sample to every 16 texels. Its extent must match the compiler's
// to the sample, which summed in float64 and then rounded to float32.
func plainChart(f *placedFace, t *texinfo) chart {
	const texelsPerSample, longest = 16, 1024
	c := chart{offset: f.lightOffset}
	var lengths [2]int
	for i, axis := range t.axes {
		low, high := math.Inf(1), math.Inf(-1)
		for _, corner := range f.corners {
			texel := float64(float32(camera.Widen(axis.Vec3()).Dot(camera.Widen(corner)) + float64(axis.W())))
			low, high = min(low, math.Floor(texel/texelsPerSample)), max(high, math.Ceil(texel/texelsPerSample))
		}
		c.axes[i], lengths[i] = axis.Mul(1.0/texelsPerSample).Sub(mgl32.Vec4{3: float32(low)}), int(min(high-low, longest))+1
	}
	c.extent = image.Pt(lengths[0], lengths[1])
	return c
}

// samples returns the level's light, the bytes in one sample, and the bytes in one unit of a face's offset.
func (b *bsp) samples(in *source.Input) (data []byte, sampleBytes, offsetBytes int) {
	light := b.lumps["light"]
	if b.family != quake.FirstFamily {
		return light, 3, 1
	}
	name := in.Stem() + ".lit"
	if file, found := resource.Find(in.FS, path.Dir(in.File), name); found {
		lit, _ := resource.ReadRegular(in.FS, file) // What cannot be read does not fit.
		if colors, ok := bytes.CutPrefix(lit, []byte("QLIT\x01\x00\x00\x00")); ok && (len(colors) == 3*len(light) || len(light) == 0) {
			return colors, 3, 3
		}
		in.Warnf(in.At(0, 0), "%s is not the coloured light of this level, and is left out", name)
	}
	if colors := b.lumps["RGBLIGHTING"]; len(colors) > 0 {
		return colors, 3, 3
	}
	return light, 1, 1
}

// stylesOff returns the light styles of switched lights that start dark.
func (b *bsp) stylesOff() (off [256]bool) {
	const firstSwitched, startsOff = 32, 1
	for _, e := range b.entities {
		if style := int(e.Number("style")); strings.HasPrefix(e.Class(), "light") && style >= firstSwitched && style < len(off) {
			off[style] = int(e.Number("spawnflags"))&startsOff != 0
		}
	}
	return off
}

// lightmap gives each lit face its chart, and returns their atlas: nil for a level with no light.
func (b *bsp) lightmap(in *source.Input, faces []placedFace) (*image.RGBA, error) {
	data, sampleBytes, offsetBytes := b.samples(in)
	if len(data) == 0 {
		return nil, nil
	}
	decoupled := record.Table(b.lumps["DECOUPLED_LM"], 40, func(r *record.Reader) chart {
		return chart{extent: image.Pt(r.U16(), r.U16()), offset: r.I32(), axes: [2]mgl32.Vec4{readAxis(r), readAxis(r)}}
	})
	sizes, total := make([]image.Point, len(faces)), 0
	for i := range faces {
		f := &faces[i]
		if f.chart = plainChart(f, &b.texinfos[f.texinfo]); len(decoupled) == len(b.faces) {
			f.chart = decoupled[f.number]
		}
		area := f.extent.X * f.extent.Y
		if f.offset *= offsetBytes; !f.Lit || area == 0 || record.Span(data, f.offset, area*sampleBytes) == nil {
			f.extent, area = image.Point{}, 0
		}
		if sizes[i], total = f.extent, total+area; total > picture.MaxPixels {
			return nil, in.Errorf("light lump", "it is past the limit of %d samples", picture.MaxPixels)
		}
	}
	corners, size := shelf.Pack(sizes)
	if err := picture.CheckSize(size.X, size.Y); err != nil {
		return nil, in.Errorf("light lump", "%w", err)
	}
	atlas, off := image.NewRGBA(image.Rectangle{Max: size}), b.stylesOff()
	parallel.For(len(faces), func(i int) {
		f := &faces[i]
		f.corner = corners[i]
		length := f.extent.X * f.extent.Y * sampleBytes
		for layer, style := range f.styles {
			if style == 255 {
				break
			}
			if samples := record.Span(data, f.offset+layer*length, length); !off[style] && len(samples) > 0 {
				f.add(atlas, samples, sampleBytes)
			}
		}
	})
	return atlas, nil
}

// add adds one style's light to the chart.
func (c *chart) add(atlas *image.RGBA, samples []byte, sampleBytes int) {
	for y := range c.extent.Y {
		row := atlas.Pix[atlas.PixOffset(c.corner.X, c.corner.Y+y):]
		for x := range c.extent.X {
			sample := samples[(y*c.extent.X+x)*sampleBytes:]
			for channel := range 3 {
				row[4*x+channel] = byte(min(int(row[4*x+channel])+int(sample[channel%sampleBytes]), 255))
			}
		}
	}
}
