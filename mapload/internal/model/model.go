// Package model holds what the formats of modelling tools share.
package model

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// Units returns a right-handed frame with y up and −z north, or with z up and y north.
func Units(in *source.Input, zUp bool) scene.Units {
	axes := mgl64.Mat3FromRows(mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 0, 1}, mgl64.Vec3{0, 1, 0})
	if zUp {
		axes = mgl64.Diag3(mgl64.Vec3{1, -1, 1})
	}
	return scene.Units{MapFromFile: axes.Mul(cmp.Or(in.Scale, 1))}
}

// ToMap returns the matrix from the file's frame to map space. It is a reflection.
func ToMap(units scene.Units) (m mgl32.Mat4) {
	for i, value := range units.MapFromFile.Mat4() {
		m[i] = float32(value)
	}
	return m
}

// Place moves vertices and their counter-clockwise triangles to map space. If the
// matrix is a reflection, it reverses the triangles so that they face as before.
// It reports false if a position is not finite, or is absurdly far out.
func Place(toMap mgl32.Mat4, vertices []scene.Vertex, normals []mgl32.Vec3, indices []uint32) bool {
	m, n := &toMap, toMap.Mat3().Mul(1/max(toMap.Col(0).Len(), toMap.Col(1).Len(), toMap.Col(2).Len())).Inv().Transpose()
	for i := range vertices {
		p := &vertices[i].Position
		x, y, z := m[0]*p[0]+m[4]*p[1]+m[8]*p[2]+m[12], m[1]*p[0]+m[5]*p[1]+m[9]*p[2]+m[13], m[2]*p[0]+m[6]*p[1]+m[10]*p[2]+m[14]
		if p[0], p[1], p[2] = x, y, z; !(x*x+y*y+z*z < 1e16) {
			return false
		}
		if normals != nil {
			d := &normals[i]
			vertices[i].Normal = scene.PackNormal(mgl32.Vec3{n[0]*d[0] + n[3]*d[1] + n[6]*d[2], n[1]*d[0] + n[4]*d[1] + n[7]*d[2], n[2]*d[0] + n[5]*d[1] + n[8]*d[2]})
		}
	}
	if toMap.Mat3().Det() < 0 {
		for triangle := range slices.Chunk(indices, 3) {
			triangle[1], triangle[2] = triangle[2], triangle[1]
		}
	}
	return true
}

// Color converts four values from 0 to 1. It never gives the zero colour, which a builder would make white.
func Color(c mgl32.Vec4) color.RGBA {
	channel := func(value float32) uint8 { return uint8(min(max(int(value*255+0.5), 0), 255)) }
	return color.RGBA{channel(c[0]), channel(c[1]), channel(c[2]), max(channel(c[3]), 1)}
}

// SRGB encodes the first three of four linear values.
func SRGB(c mgl32.Vec4) mgl32.Vec4 {
	for i, linear := range c[:3] {
		if c[i] = 12.92 * linear; linear > 0.0031308 {
			c[i] = float32(1.055*math.Pow(float64(linear), 1/2.4) - 0.055)
		}
	}
	return c
}

// Level sets a mesh in daylight, under a sky that is no part of it.
func Level(mesh *scene.Mesh, units scene.Units) *scene.Level {
	// The light is whiter than a grid's, and stops at 1, so that colours stay the maker's.
	shading := &scene.Shading{
		ToSun: scene.Daylight().ToSun, Sun: mgl32.Vec3{0.42, 0.4, 0.36}, Sky: mgl32.Vec3{0.66, 0.67, 0.7}, Ground: mgl32.Vec3{0.5, 0.49, 0.48},
	}
	return &scene.Level{Mesh: mesh, Units: units, Body: scene.Human(), Shading: shading, Sky: assets.DaySky(), SkyIsBackdrop: true}
}
