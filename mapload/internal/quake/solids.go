package quake

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload/internal/brush"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// AddSolid adds the faces of a convex solid, moved by an offset in game units, as material 0.
func AddSolid(builder *scene.Builder, planes []brush.Plane, offset mgl32.Vec3) {
	var outline []scene.Vertex
	brush.Faces(planes, func(_ int, face brush.Winding) {
		outline = outline[:0]
		for _, point := range face {
			outline = append(outline, scene.Vertex{Position: camera.Narrow(point).Add(offset)})
		}
		builder.AddPolygon(0, 0, source.ImportOutline(outline))
	})
}

// convex returns the volume behind some planes, and false if they enclose none.
func convex(kind scene.VolumeKind, planes []brush.Plane) (scene.Volume, bool) {
	v, box := scene.Volume{Kind: kind}, scene.EmptyBox()
	brush.Faces(planes, func(side int, face brush.Winding) {
		normal := camera.Narrow(planes[side].Normal)
		v.Planes = append(v.Planes, source.GameDirection(normal).Vec4(-float32(planes[side].Distance)*source.GameUnit))
		for _, corner := range face {
			box.Include(new(camera.Narrow(corner)))
		}
	})
	v.Box = importBox(box)
	return v, len(v.Planes) > 3
}

// Quake II's contents. Quake III has the same liquids.
const (
	LiquidContents = 8 | 16 | 32
	LadderContents = 0x20000000
)

// AppendContents appends a brush's volume, if it is a liquid or a ladder.
func AppendContents(volumes []scene.Volume, liquid, ladder bool, planes []brush.Plane) []scene.Volume {
	kind := scene.Liquid
	if ladder {
		kind = scene.Ladder
	} else if !liquid {
		return volumes
	}
	if v, ok := convex(kind, planes); ok {
		return append(volumes, v)
	}
	return volumes
}
