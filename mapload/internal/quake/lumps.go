package quake

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/internal/brush"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// ReadVector reads three floats.
func ReadVector(r *record.Reader) mgl32.Vec3 { return mgl32.Vec3{r.F32(), r.F32(), r.F32()} }

// ReadPlane reads a normal and a distance.
func ReadPlane(r *record.Reader) brush.Plane {
	normal, distance := camera.Widen(ReadVector(r)), float64(r.F32())
	if length := normal.Len(); length > 0.5 {
		return brush.Plane{Normal: normal.Mul(1 / length), Distance: distance / length}
	}
	return brush.Plane{Normal: [3]float64{2: 1}, Distance: distance}
}

// Lumps returns the parts of a compiled level that its header lists from an offset on.
func Lumps(in *source.Input, headerOffset int, names []string) (lumps map[string][]byte, end int, err error) {
	header, lumps := record.At(in.Data, headerOffset), map[string][]byte{}
	for _, name := range names {
		offset, size := header.I32(), header.I32()
		if lumps[name] = record.Span(in.Data, offset, size); header.Short || size != 0 && lumps[name] == nil {
			return nil, 0, in.Errorf(name+" lump", "it lies outside the file's %d bytes; is the file cut short?", len(in.Data))
		}
		end = max(end, offset+size)
	}
	return lumps, end, nil
}
