package mapload_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/mapwalk/mapwalk/internal/testkit"
)

// terrain writes rolling ground, 100 m square, of 2 × side² triangles.
func terrain(side int) (glb, obj string) {
	var positions []float32
	var indices []uint32
	var text bytes.Buffer
	for i := range (side + 1) * (side + 1) {
		x, z := 100*float64(i%(side+1))/float64(side), 100*float64(i/(side+1))/float64(side)
		y := 4 * math.Sin(x/5) * math.Cos(z/7)
		positions = append(positions, float32(x), float32(y), float32(z))
		fmt.Fprintf(&text, "v %f %f %f\n", x, y, z)
	}
	for i := range uint32(side * side) {
		near := i + i/uint32(side)
		far := near + uint32(side) + 1
		indices = append(indices, near, far, near+1, near+1, far, far+1)
		fmt.Fprintf(&text, "f %d %d %d\nf %d %d %d\n", near+1, far+1, near+2, near+2, far+1, far+2)
	}
	data := testkit.Pack(positions, indices)
	json := fmt.Sprintf(`{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
"buffers": [{}], "bufferViews": [{"byteLength": %d}], "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": %d},
{"bufferView": 0, "byteOffset": %d, "componentType": 5125, "type": "SCALAR", "count": %d}]}`, len(data), len(positions)/3, 4*len(positions), len(indices))
	json += strings.Repeat(" ", -len(json)&3)
	return string(testkit.Pack([]byte("glTF"), 2, 28+len(json)+len(data), len(json), []byte("JSON"+json), len(data), []byte("BIN\x00"), data)), text.String()
}

func TestATerrainIsWalkedAlikeInBothFormats(t *testing.T) {
	glb, obj := terrain(60)
	a, b := testkit.Load(t, glb), testkit.Load(t, obj)
	end := testkit.WalkAhead(a, 2)
	if ground := 4 * math.Sin(end.X()/5) * math.Cos(end.Z()/7); a.StartsInFlight || math.Abs(end.Y()-a.Body.EyeHeight-ground) > 0.4 || end.Sub(testkit.WalkAhead(b, 2)).Len() > 0.01 {
		t.Errorf("the walks end at %v and %v, over ground at %v", end, testkit.WalkAhead(b, 2), ground)
	}
}
