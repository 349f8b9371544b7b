package q3bsp_test

import (
	"image/color"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/gpu"
	"github.com/mapwalk/mapwalk/internal/testkit"
	"github.com/mapwalk/mapwalk/scene"
)

var ahead scene.FilePose

func TestLightmapPlacementAndBrightness(t *testing.T) {
	r, l := testkit.NewRig(t, gpu.Config{}), newLevel()
	page := flatLightmap(10)
	copy(page[3*(128*20+100):], []byte{40, 30, 20})
	copy(page[3*(128*90+7):], []byte{250, 100, 50}) // too bright: all three are scaled together
	l.lumps["lightmaps"] = pack(flatLightmap(99), page)
	l.picture(t, "grey", 1, testkit.Grey(0.4))
	l.wall(l.shader("grey", "", solid), 1, 64)
	picture := l.shoot(t, r, ahead, 0)
	testkit.WantPixel(t, picture, 100, 20, color.RGBA{64, 48, 32, 255})
	testkit.WantPixel(t, picture, 7, 90, color.RGBA{204, 82, 41, 255})
	testkit.WantPixel(t, picture, 20, 100, color.RGBA{16, 16, 16, 255})

	delete(l.lumps, "lightmaps") // Then the vertices light it,
	testkit.WantPixel(t, l.shoot(t, r, ahead, 0), 9, 9, testkit.Grey(0.4*4*32/255))
	l.files["game/maps/a/lm_0001.png"] = &fstest.MapFile{Data: testkit.PNG(t, 16, slices.Repeat([]color.RGBA{testkit.Grey(0.25)}, 256)...)} // unless its pages are beside it.
	testkit.WantPixel(t, l.shoot(t, r, ahead, 0), 9, 9, testkit.Grey(0.4))
}

func TestEveryBlendFunc(t *testing.T) {
	under, own, alpha, ones := mgl32.Vec3{0.2, 0.4, 0.6}, mgl32.Vec3{0.8, 0.4, 0.2}, float32(0.6), mgl32.Vec3{1, 1, 1}
	factors := map[string]mgl32.Vec3{
		"GL_ZERO": {}, "GL_ONE": ones, "GL_SRC_ALPHA": ones.Mul(alpha), "GL_ONE_MINUS_SRC_ALPHA": ones.Mul(1 - alpha),
		"GL_DST_ALPHA": ones, "GL_ONE_MINUS_DST_ALPHA": {},
		"GL_SRC_COLOR": own, "GL_ONE_MINUS_SRC_COLOR": ones.Sub(own), "GL_DST_COLOR": under, "GL_ONE_MINUS_DST_COLOR": ones.Sub(under),
	}
	pairs := map[string][2]string{"add": {"GL_ONE", "GL_ONE"}, "filter": {"GL_DST_COLOR", "GL_ZERO"}, "blend": {"GL_SRC_ALPHA", "GL_ONE_MINUS_SRC_ALPHA"}}
	for _, pair := range [][2]string{
		{"GL_ONE", "GL_ZERO"}, {"GL_ZERO", "GL_SRC_COLOR"}, {"GL_DST_COLOR", "GL_SRC_COLOR"}, {"GL_DST_COLOR", "GL_ONE"}, {"GL_SRC_ALPHA", "GL_ONE"},
		{"GL_ONE", "GL_SRC_ALPHA"}, {"GL_ONE_MINUS_SRC_ALPHA", "GL_SRC_ALPHA"}, {"GL_ZERO", "GL_ONE_MINUS_SRC_COLOR"},
		{"GL_DST_COLOR", "GL_ONE_MINUS_DST_ALPHA"}, {"GL_ONE_MINUS_DST_COLOR", "GL_ONE"}, {"GL_ONE", "GL_ONE_MINUS_SRC_COLOR"}, {"GL_DST_ALPHA", "GL_SRC_ALPHA"},
	} {
		pairs[pair[0]+" "+pair[1]] = pair
	}
	testkit.OnBothPaths(t, gpu.Config{Filter: gpu.Point}, func(t *testing.T, r testkit.Rig) {
		for written, pair := range pairs {
			var want mgl32.Vec3
			for i := range want {
				want[i] = own[i]*factors[pair[0]][i] + under[i]*factors[pair[1]][i]
			}
			const first = "{ map textures/under.tga; }"
			second := "{ map textures/own.jpg; rgbGen identityLighting; blendFunc " + written + "; }"
			for how, bodies := range map[string][]string{"as a stage": {first + second}, "as a surface in front": {first, second}} {
				l := newLevel()
				l.picture(t, "under", 1, rgb(under))
				l.picture(t, "own", 1, color.RGBA{204, 102, 51, 153})
				for i, body := range bodies {
					l.wall(l.shader(string(rune('a'+i)), body, 0), -1, float32(64-i))
				}
				if !testkit.WantPixel(t, l.shoot(t, r, ahead, 0), 64, 64, rgb(want)) {
					t.Log(written, how)
				}
			}
		}
	})
}

func TestStageKeywords(t *testing.T) {
	r := testkit.NewRig(t, gpu.Config{Filter: gpu.Point})
	red, green, blue, white, black := testkit.Red, testkit.Green, testkit.Blue, testkit.White, testkit.Black
	// The pixel is in the upper left quarter, at u = v = 0.2, after a quarter of a second.
	for body, want := range map[string]color.RGBA{
		"{ map textures/quarters; }":                                                                                             red,
		"nonsense 1 2; { MAP textures/QUARTERS.tga; unheardOf; }":                                                                red,
		"{ map textures/quarters; tcMod scroll 2 0; }":                                                                           green,
		"{ map textures/quarters; tcMod scale 1 3; }":                                                                            blue,
		"{ map textures/quarters; tcMod scale 6 6; }":                                                                            red,
		"{ clampMap textures/quarters; tcMod scale 6 6; }":                                                                       white,
		"{ map textures/quarters; tcMod rotate 360; }":                                                                           blue,
		"{ map textures/quarters; tcMod stretch square 0.25 0.25 0 1; }":                                                         white,
		"{ map textures/quarters; tcMod transform 0 0 1 0 0.4 0; }":                                                              green,
		"{ map textures/quarters; tcGen vector ( 0 0.01 0 ) ( 0 0 0.01 ); }":                                                     green,
		"{ map textures/quarters; tcGen environment; tcMod scale 1 2; }":                                                         blue,
		"{ animMap 5 textures/quarters textures/half; }":                                                                         testkit.Grey(0.5),
		"{ map textures/half; rgbGen identity; }":                                                                                white,
		"{ map $whiteimage; rgbGen const ( 1 0.5 0 ); }":                                                                         {255, 128, 0, 255},
		"{ map $whiteimage; rgbGen wave sin 0.25 0.5 0 1; }":                                                                     testkit.Grey(0.75),
		"{ map $whiteimage; rgbGen wave inversesawtooth 0 1 0 1; }":                                                              testkit.Grey(0.75),
		"{ map $whiteimage; rgbGen wave triangle 0 1 0 0.5; }":                                                                   testkit.Grey(0.5),
		"{ map $whiteimage; rgbGen vertex; }":                                                                                    testkit.Grey(0.25),
		"{ map $whiteimage; blendFunc blend; alphaGen oneMinusVertex; }":                                                         testkit.Grey(0.75),
		"{ map $whiteimage; blendFunc blend; alphaGen const 0.2; }":                                                              testkit.Grey(0.2),
		"{ map textures/half; alphaFunc GE128; }":                                                                                black,
		"{ map textures/half; alphaFunc LT128; }":                                                                                testkit.Grey(0.5),
		"{ map textures/half; alphaFunc GT0; }":                                                                                  testkit.Grey(0.5),
		"surfaceparm nodraw; { map $whiteimage; }":                                                                               black,
		"deformVertexes move 1 0 0 sin 0 64 0 1; { map $whiteimage; }":                                                           black,
		"deformVertexes wave 9999 sin -64 0 0 0; { map $whiteimage; }":                                                           black,
		"{ map $lightmap; rgbGen identity; } { map textures/half; blendFunc filter; } { map textures/quarters; blendFunc add; }": {255, 64, 64, 255},
	} {
		l := newLevel()
		l.lumps["lightmaps"] = flatLightmap(32)
		l.picture(t, "quarters", 2, red, green, blue, white)
		l.picture(t, "half", 1, color.RGBA{128, 128, 128, 100})
		l.wall(l.shader("a", body, 0), 0, 64)
		l.wall(l.shader("backdrop", "{ map $whiteimage; rgbGen const 0 0 0; }", 0), 0, 500)
		if picture := l.shoot(t, r, ahead, 0.25); !testkit.WantPixel(t, picture, 25, 25, want) {
			t.Log(body)
		}
	}
}

func TestCullSortAndDecals(t *testing.T) {
	plain := func(rgb string) string { return "{ map $whiteimage; rgbGen const " + rgb + "; blendFunc blend; }" }
	testkit.OnBothPaths(t, gpu.Config{Filter: gpu.Point}, func(t *testing.T, r testkit.Rig) {
		l := newLevel()
		l.wall(l.shader("near", "sort banner;"+plain("1 0 0"), 0), -1, 32)
		l.wall(l.shader("far", "sort nearest; cull none;"+plain("0 1 0"), 0), -1, 64)
		testkit.WantPixel(t, l.shoot(t, r, ahead, 0), 64, 64, testkit.Green)
		testkit.WantPixel(t, l.shoot(t, r, scene.FilePose{0, 99, 0, 180, 0}, 0), 64, 64, testkit.Green)

		l = newLevel()
		l.grid(l.shader("decal", "polygonOffset; { map $whiteimage; }", 0), -1, -1, 2, mgl32.Vec3{-31, 64, 33}, mgl32.Vec3{29, 64, 30}, mgl32.Vec3{-30, 64, -27}, mgl32.Vec3{30, 64, -30})
		alone := testkit.Count(l.shoot(t, r, scene.FilePose{-40, 20, 9, 40, -5}, 0), testkit.White)
		l.wall(l.shader("wall", "{ map $whiteimage; rgbGen const 1 0 0; }", 0), -1, 64)
		if on := testkit.Count(l.shoot(t, r, scene.FilePose{-40, 20, 9, 40, -5}, 0), testkit.White); on != alone || alone < 1000 {
			t.Errorf("the decal has %d pixels alone, and %d on its wall", alone, on)
		}
	})
}

func TestAutospritesFaceTheViewer(t *testing.T) {
	r := testkit.NewRig(t, gpu.Config{Filter: gpu.Point})
	for _, kind := range []string{"autosprite", "autosprite2"} {
		l := newLevel()
		l.picture(t, "halves", 2, testkit.Red, testkit.Green)
		l.grid(l.shader("a", "deformVertexes "+kind+"; { map textures/halves; }", 0), -1, -1, 2,
			mgl32.Vec3{-16, 64, 17}, mgl32.Vec3{16, 64, 17}, mgl32.Vec3{-16, 64, -17}, mgl32.Vec3{16, 64, -17})
		for _, pose := range []scene.FilePose{ahead, {64, 64, 0, 270, 0}, {0, 128, 0, 180, 0}} {
			picture := l.shoot(t, r, pose, 0)
			testkit.WantPixel(t, picture, 64-14, 64, testkit.Red)
			testkit.WantPixel(t, picture, 64+14, 64, testkit.Green)
			testkit.WantPixel(t, picture, 64+19, 64, testkit.Black)
		}
	}
}

func TestASkyBoxHasEachSideItsWayUp(t *testing.T) {
	r, l := testkit.NewRig(t, gpu.Config{Filter: gpu.Point}), newLevel()
	sides := map[string][2]float64{"bk": {0, 0}, "rt": {90, 0}, "ft": {180, 0}, "lf": {270, 0}, "up": {90, 90}, "dn": {90, -90}}
	for name := range sides {
		mark := color.RGBA{name[0], name[1], 0, 255}
		l.picture(t, "box_"+name, 2, testkit.White, mark, testkit.White, testkit.White)
	}
	sky := l.shader("sky", "skyParms textures/box - -; cull none", 0)
	for axis := range 6 { // a cube around the eye
		var corners [4]mgl32.Vec3
		for i := range corners {
			corners[i][axis/2], corners[i][(axis/2+1)%3], corners[i][(axis/2+2)%3] = float32(axis%2*100-50), float32(i%2*100-50), float32(i/2*100-50)
		}
		l.grid(sky, -1, -1, 2, corners[:]...)
	}
	for name, heading := range sides {
		testkit.WantPixel(t, l.shoot(t, r, scene.FilePose{9, 5, 3, heading[0], heading[1]}, 0), 96, 32, color.RGBA{name[0], name[1], 0, 255})
	}
}

func TestFogThickensWithTheWayThroughIt(t *testing.T) {
	r, l := testkit.NewRig(t, gpu.Config{}), newLevel()
	l.box(l.shader("fog", "fogparms ( 1 0 0 ) 128", 0), mgl32.Vec3{-99, 32, -99}, mgl32.Vec3{99, 99, 99})
	l.add("fogs", 72, testkit.Padded("textures/fog", 64), 0, 2) // Its south side is open.
	l.grid(l.shader("a", "{ map $whiteimage; }", 0), -1, 0, 2, mgl32.Vec3{-9, 64, 9}, mgl32.Vec3{9, 64, 9}, mgl32.Vec3{-9, 64, -9}, mgl32.Vec3{9, 64, -9})
	for y, through := range map[float64]float64{0: 32, 56: 8} {
		clearness := float32(1 - math.Sqrt(through/128))
		testkit.WantPixel(t, l.shoot(t, r, scene.FilePose{1: y}, 0), 64, 64, rgb(mgl32.Vec3{1, clearness, clearness}))
	}
}

// The two patches share their curved middle edge, but by themselves would divide it differently.
func TestPatchesCurveAndMeetWithoutCracks(t *testing.T) {
	r, l := testkit.NewRig(t, gpu.Config{}), newLevel()
	row := func(z, bulge float32) []mgl32.Vec3 {
		return []mgl32.Vec3{{200, 64, z}, {0, 64 + bulge, z}, {-200, 64, z}}
	}
	white := l.shader("a", "{ map $whiteimage; }", solid)
	l.grid(white, -1, -1, 3, append(append(row(300, 900), row(200, 400)...), row(40, 20)...)...)
	l.grid(white, -1, -1, 3, append(append(row(40, 20), row(-99, 20)...), row(-200, 20)...)...)
	for _, pose := range []scene.FilePose{{0, 30, 60, 0, -20}, {5, 55, 50, 5, -25}} {
		if lit := testkit.Count(l.shoot(t, r, pose, 0), testkit.White); lit != 128*128 {
			t.Errorf("from %v, %d pixels are not covered", pose, 128*128-lit)
		}
	}
	m, frame := l.load(t), testkit.Frame(9, 9)
	frame.Mode, frame.Lens.Far = gpu.Depth, 4
	testkit.WantPixel(t, r.Shoot(r.Hold(m.Level), frame), 4, 4, testkit.Grey(1-math.Sqrt(((64+20.0/2)/32-0.1)/3.9)))
}
