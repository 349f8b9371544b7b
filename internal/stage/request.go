package stage

import (
	"fmt"
	"io"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/resource"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/walk"
)

// A Request is what the user asked to see.
type Request struct {
	Path    string // a map, "-" for Stdin, or empty for the demo
	Options mapload.Options
	Pose    []float64 // a scene.FilePose, or nil
	At      []float64 // x, y and perhaps an angle in the file's terms, or nil
	Config  gpu.Config
	Frame   gpu.Frame // all but its pose

	Stdin func() (*resource.Blob, error) // gives the same each time
	Log   io.Writer                      // for warnings
}

// Name returns what to call the map.
func (r *Request) Name() string {
	switch r.Path {
	case "":
		return "demo"
	case "-":
		return "stdin"
	}
	return r.Path
}

// Load opens the map and logs its warnings.
func (r *Request) Load() (m *mapload.Map, err error) {
	options := r.Options
	if r.Pose != nil {
		options.Start = new(scene.FilePose(r.Pose))
	}
	switch r.Path {
	case "":
		m, err = mapload.Demo(options)
	case "-":
		var blob *resource.Blob
		if blob, err = r.Stdin(); err != nil {
			return nil, diag.InFile(r.Name(), err)
		}
		m, err = mapload.Read(io.NewSectionReader(blob, 0, blob.Size), r.Name(), options)
	default:
		m, err = mapload.Open(r.Path, options)
	}
	if err != nil {
		return nil, err
	}
	for _, note := range m.Notes {
		fmt.Fprintln(r.Log, diag.Printable(note))
	}
	for _, warning := range m.Warnings {
		fmt.Fprintln(r.Log, "warning:", warning)
	}
	return m, nil
}

// pose returns where the eye begins.
func (r *Request) pose(m *mapload.Map) (camera.Pose, error) {
	switch {
	case r.Pose != nil:
		return m.Units.PoseToMap(scene.FilePose(r.Pose)), nil
	case r.At == nil:
		return m.Starts[0], nil
	}
	pose, place := camera.Pose{Azimuth: m.Starts[0].Azimuth}, m.Units.ToMap(mgl64.Vec3{r.At[0], r.At[1]})
	if len(r.At) > 2 {
		pose = m.Units.PoseToMap(scene.FilePose{3: m.Units.Yaw(r.At[2])})
	}
	var ok bool
	if pose.Eye, ok = walk.EyeAbove(m.Level, place.X(), place.Y()); !ok {
		return pose, diag.Errorf(diag.Pos{File: r.Name()}, "there is no floor with room to stand at %v,%v", r.At[0], r.At[1])
	}
	return pose, nil
}
