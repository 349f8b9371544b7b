package gpu

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/projection"
	"github.com/mapwalk/mapwalk/scene"
)

// frameUniforms is the Frame block of shaders/frame.glsl, which describes its fields.
type frameUniforms struct {
	view, toClip, rayFromClip              mgl32.Mat4
	origin, depthRange, fog                mgl32.Vec4
	toSun, sunLight, skyLight, groundLight mgl32.Vec4
	fade, lightmapSize                     mgl32.Vec4
}

func newFrameUniforms(level *scene.Level, view *scene.View, lens projection.Lens, depth projection.Depth) frameUniforms {
	toCamera, projected := view.Pose.ViewFrom(view.Origin()), mgl32.Scale3D(1, -1, 1).Mul4(lens.Matrix(depth)) // See target.
	u := frameUniforms{
		view:       toCamera,
		toClip:     projected.Mul4(toCamera),
		origin:     view.Origin().Vec4(0),
		depthRange: mgl32.Vec4{lens.Near, 1 / (lens.Far - lens.Near), farDepth(depth)},
	}
	rayFromClip := mgl32.Mat4{0: 1 / projected.At(0, 0), 5: 1 / projected.At(1, 1), 14: 1}
	u.rayFromClip = u.view.Mat3().Transpose().Mat4().Mul4(rayFromClip)
	if fog := level.Fog; fog != nil {
		u.fog = fog.Color.Vec4(1 / (fog.Reach * lens.Far))
	}
	if fade := level.Fade; fade != nil {
		u.fade = mgl32.Vec4{fade.Reach, fade.Most, fade.Least}
	}
	if lightmap := level.Lightmap; lightmap != nil {
		u.lightmapSize = mgl32.Vec4{float32(lightmap.Rect.Dx()), float32(lightmap.Rect.Dy())}
	}
	if s := level.Shading; s != nil {
		u.toSun, u.sunLight, u.skyLight, u.groundLight = s.ToSun.Vec4(0), s.Sun.Vec4(0), s.Sky.Vec4(0), s.Ground.Vec4(0)
	}
	return u
}

// farDepth is what the depth buffer holds at the far plane.
func farDepth(depth projection.Depth) float32 {
	if depth == projection.DepthReversed {
		return 0
	}
	return 1
}
