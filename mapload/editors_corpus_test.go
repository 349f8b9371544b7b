//go:build corpus

package mapload_test

import (
	"testing"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/mapload"
)

func TestCorpusEditorsFilesOpen(t *testing.T) {
	refusals := map[string]string{"Draco": "KHR_draco_mesh_compression", "hexagonal": "hexagonal"}
	for folder, extensions := range map[string][]string{"quakemap": {".map"}, "tiled": {".tmx", ".tmj", ".json"}, "gltf": {".gltf", ".glb"}, "obj": {".obj"}} {
		if testkit.OpenCorpus(t, folder, refusals, extensions...) == 0 {
			t.Errorf("there are no maps in %s", folder)
		}
	}
}

func TestCorpusTwinsAgree(t *testing.T) {
	const tiled, source, compiled = "tiled/rs-tiled/tiled_", "quakemap/librequake/lq1/maps/src/dm/", "quakebsp/librequake/lq1/maps/"
	rig := testkit.NewRig(t, gpu.Config{})
	for _, twins := range []struct {
		a, b  string
		mode  gpu.Mode
		least float64
	}{
		{tiled + "csv.tmx", tiled + "base64.tmx", gpu.Lit, 1},
		{tiled + "csv.tmx", tiled + "base64_gzip.tmx", gpu.Lit, 1},
		{tiled + "csv.tmx", tiled + "base64_zlib.tmx", gpu.Lit, 1},
		{tiled + "csv.tmx", tiled + "base64_zstandard.tmx", gpu.Lit, 1},
		{"obj/recast/dungeon.obj", "gltf/recast/dungeon.gltf", gpu.Depth, 0.999},
		{source + "lqdm2.map", compiled + "lqdm2.bsp", gpu.Depth, 0.98},
		{source + "lqdm8.map", compiled + "lqdm8.bsp", gpu.Depth, 0.98},
	} {
		a := testkit.Must(mapload.Open(testkit.Corpus(t, twins.a), mapload.Options{LightLater: true}))(t)
		b := testkit.Must(mapload.Open(testkit.Corpus(t, twins.b), mapload.Options{}))(t)
		worst := 1.0
		for _, start := range b.Starts {
			worst = min(worst, testkit.Agreement(rig.See(a, start, twins.mode), rig.See(b, start, twins.mode), 1))
		}
		if t.Logf("%s: %.2f %% at the worst of %d starts", twins.b, 100*worst, len(b.Starts)); worst < twins.least {
			t.Errorf("%s differs from %s", twins.a, twins.b)
		}
	}
}
