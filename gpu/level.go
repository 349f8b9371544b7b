package gpu

import (
	"errors"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/mapwalk/mapwalk/scene"
)

// A Level is a scene.Level in GPU memory. Whoever uploaded it releases it.
type Level struct {
	source        *scene.Level
	geometry      geometry
	arrays        []uint32
	lightmap, sky uint32
	bytes         int
	batches       []batchPlan

	gatheredLight gathered // in place of lightmap
	gathered      map[*image.NRGBA]gathered
}

// Upload copies a level's buffers and textures to the GPU. The result goes on
// using the level to choose what to draw.
func (r *Renderer) Upload(source *scene.Level) (*Level, error) {
	pictures := []*image.RGBA{source.Lightmap, source.Sky}
	for _, array := range source.Arrays {
		pictures = append(pictures, (*image.RGBA)(array[0]))
	}
	for _, picture := range pictures {
		if picture != nil && picture.Rect.Empty() {
			return nil, errors.New("a texture has no pixels")
		}
	}

	var v scene.Vertex
	l := &Level{source: source, sky: r.uploadPicture(source.Sky), gathered: map[*image.NRGBA]gathered{}}
	if source.Lightmap != nil && r.llvmpipe {
		l.gatheredLight = gatherLightmap((*image.NRGBA)(source.Lightmap))
	}
	if l.gatheredLight.texture == 0 {
		l.lightmap = r.uploadPicture(source.Lightmap)
	}
	l.geometry = newGeometry[scene.Vertex](
		attribute{3, gl.FLOAT, false, unsafe.Offsetof(v.Position)},
		attribute{2, gl.FLOAT, false, unsafe.Offsetof(v.UV)},
		attribute{2, gl.UNSIGNED_SHORT, true, unsafe.Offsetof(v.LightUV)},
		attribute{4, gl.UNSIGNED_BYTE, true, unsafe.Offsetof(v.Color)},
		attribute{4, gl.BYTE, false, unsafe.Offsetof(v.Normal)}, // with Layer, so that it is aligned
	)
	fill(gl.ARRAY_BUFFER, source.Vertices, gl.STATIC_DRAW)
	fill(gl.ELEMENT_ARRAY_BUFFER, source.Indices, gl.STATIC_DRAW)
	var scratch [2]image.NRGBA // for mip levels
	for _, array := range source.Arrays {
		texture, bytes := r.uploadArray(array, &scratch)
		l.arrays, l.bytes = append(l.arrays, texture), l.bytes+bytes
	}
	for _, batch := range source.Batches {
		l.batches = append(l.batches, r.plan(l, &batch.Style))
	}
	l.bytes += bytesOf(source.Sky) + max(bytesOf(source.Lightmap), l.gatheredLight.bytes) + len(source.Vertices)*int(unsafe.Sizeof(v)) + 4*len(source.Indices)
	if err := checkErrors("uploading the level"); err != nil {
		l.Release()
		return nil, err
	}
	return l, nil
}

func bytesOf(picture *image.RGBA) int {
	if picture == nil {
		return 0
	}
	return 4 * picture.Rect.Dx() * picture.Rect.Dy()
}

// Release frees the level's GPU memory; a second call does nothing.
func (l *Level) Release() {
	l.geometry.release()
	l.gatheredLight.release()
	for _, g := range l.gathered {
		g.release()
	}
	clear(l.gathered)
	textures := append([]uint32{l.lightmap, l.sky}, l.arrays...)
	gl.DeleteTextures(int32(len(textures)), &textures[0]) // GL ignores zero.
	l.arrays, l.lightmap, l.sky = nil, 0, 0
}
