package camera_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
)

func ExamplePose_View() {
	pose := camera.Pose{Eye: mgl64.Vec3{2, 3, 1.6}, Azimuth: camera.East}
	// This point is 4 m east of the eye, 2 m south of it and 1 m below.
	p := mgl32.TransformCoordinate(mgl32.Vec3{6, 5, 0.6}, pose.View())
	fmt.Printf("%.0f m right, %.0f m down, %.0f m ahead\n", p.X(), p.Y(), p.Z())
	// Output: 2 m right, 1 m down, 4 m ahead
}
