package scene

import (
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
)

// Units relates a map file's own coordinates to map space. The zero value is
// map space itself.
type Units struct {
	MapFromFile mgl64.Mat3
	// AnglesFromEast says that the file's own angles run counter-clockwise from east.
	AnglesFromEast bool
}

// A FilePose is a pose as people type it: x, y and z in the file's units and
// axes, yaw in degrees clockwise from north, and pitch in degrees upward.
type FilePose [5]float64

// String returns the pose as the --pose option takes it.
func (p FilePose) String() string {
	fields := make([]string, len(p))
	for i, value := range p {
		fields[i] = strconv.FormatFloat(value, 'f', -1, 64)
	}
	return strings.Join(fields, ",")
}

func (u Units) matrix() mgl64.Mat3 {
	if u.MapFromFile == (mgl64.Mat3{}) {
		return mgl64.Ident3()
	}
	return u.MapFromFile
}

// Yaw converts one of the file's own angles to degrees clockwise from north.
func (u Units) Yaw(degrees float64) float64 {
	if u.AnglesFromEast {
		return 90 - degrees
	}
	return degrees
}

// ToMap converts a point from the file's coordinates.
func (u Units) ToMap(point mgl64.Vec3) mgl64.Vec3 { return u.matrix().Mul3x1(point) }

// ToFile converts a point to the file's coordinates, rounded to four decimals
// for people to read.
func (u Units) ToFile(point mgl64.Vec3) mgl64.Vec3 {
	p := u.matrix().Inv().Mul3x1(point)
	return mgl64.Vec3{rounded(p[0], 1e4), rounded(p[1], 1e4), rounded(p[2], 1e4)}
}

// BoxToFile returns a box's lowest and highest corners in the file's coordinates.
func (u Units) BoxToFile(box Box) [2]mgl64.Vec3 {
	low, high := u.ToFile(camera.Widen(box.Min)), u.ToFile(camera.Widen(box.Max))
	for axis := range low {
		low[axis], high[axis] = min(low[axis], high[axis]), max(low[axis], high[axis])
	}
	return [2]mgl64.Vec3{low, high}
}

// PoseToMap converts a pose from the file's coordinates.
func (u Units) PoseToMap(p FilePose) camera.Pose {
	pose := camera.Pose{Eye: u.ToMap(mgl64.Vec3(p[:3]))}
	return pose.Turned(mgl32.DegToRad(float32(math.Mod(p[3], 360))), mgl32.DegToRad(float32(p[4])))
}

// PoseToFile converts a pose to the file's coordinates, with its angles rounded
// to three decimals.
func (u Units) PoseToFile(p camera.Pose) FilePose {
	eye := u.ToFile(p.Eye)
	degrees := func(radians float32) float64 { return rounded(mgl64.RadToDeg(float64(radians)), 1e3) }
	return FilePose{eye[0], eye[1], eye[2], math.Mod(degrees(p.Azimuth), 360), degrees(p.Inclination)}
}

func rounded(x, perUnit float64) float64 {
	return math.Round(x*perUnit)/perUnit + 0 // Adding zero turns −0 into 0.
}
