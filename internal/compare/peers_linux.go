package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/mapload/resource"
)

const openArena = "/usr/share/games/openarena/baseoa"

// A match is one view, as a peer and Mapwalk draw it.
type match struct {
	peer, name   string
	theirs, ours job
	// model, if it has a command, is what ours should look like instead of theirs.
	model job
	floor job // none for a view that is bound by its vertices
}

func viewerJob(viewer string, args ...string) job {
	return job{command: append([]string{viewer, "--no-vsync", "--no-hud", "--no-things", "--aniso=1", "--msaa=1"}, args...), ready: "loaded "}
}

// floorJob runs gpu/internal/floor, which `make compare` builds beside the viewer.
func floorJob(viewer, kind string) job {
	return job{command: []string{filepath.Join(filepath.Dir(viewer), "floor"), kind}}
}

// quakeSettings leave the world alone, at full quality and with no cap.
const quakeSettings = `sv_pure=0 s_initsound=0 bot_enable=0 g_gametype=0 g_doWarmup=0 sv_floodProtect=0 cl_motd=0 in_mouse=0 com_introplayed=1
	pmove_fixed=1 pmove_msec=8 com_maxfps=0 com_maxfpsUnfocused=0 r_swapInterval=0 r_fullscreen=0 r_mode=-1 r_customwidth=1280 r_customheight=720
	cg_fov=121.2845 r_allowSoftwareGL=1 r_textureMode=GL_LINEAR_MIPMAP_LINEAR r_picmip=0 r_vertexLight=0 r_ignorehwgamma=1 r_flares=0 r_dynamiclight=0
	r_ext_compressed_textures=0 r_ext_multisample=0 r_ext_framebuffer_multisample=0 r_ext_texture_filter_anisotropic=0 r_ext_framebuffer_object=0
	r_hdr=0 r_postProcess=0 r_toneMap=0 r_autoExposure=0 r_depthPrepass=0 r_normalMapping=0 r_specularMapping=0 r_deluxeMapping=0 r_sunShadows=0
	cg_draw2D=0 cg_drawGun=0 cg_shadows=0 cg_marks=0 con_notifytime=-1`

func quakeMatch(viewer, level string) (match, error) {
	m, err := mapload.Open(openArena, mapload.Options{Level: level})
	if err != nil {
		return match{}, err
	}
	var files resource.Path
	defer files.Close()
	if err := files.Mount(resource.Disk{}, openArena); err != nil {
		return match{}, err
	}
	bsp, err := fs.ReadFile(&files, "maps/"+level+".bsp")
	if err != nil {
		return match{}, err
	}
	var config strings.Builder
	for setting := range strings.FieldsSeq(quakeSettings) {
		fmt.Fprintln(&config, "set", strings.Replace(setting, "=", " ", 1))
	}
	var items []string
	for _, found := range regexp.MustCompile(`"classname" "((?:item|weapon|ammo|holdable)_\w+)"`).FindAllSubmatch(bsp, -1) {
		items = append(items, "set disable_"+string(found[1])+" 1\n")
	}
	slices.Sort(items)
	config.WriteString(strings.Join(slices.Compact(items), ""))

	// The engine throws the player forward at 400 units a second, so it is put that far back.
	coast := 0.0
	for speed := 400.0; speed > 0; coast += 0.008 * speed {
		speed = max(speed-0.072*max(speed, 100), 0)
	}
	pose := m.Units.PoseToFile(m.Starts[0])
	east, north := math.Sincos(pose[3] * math.Pi / 180)
	fmt.Fprintf(&config, "set activeAction \"echo LEVEL_READY; noclip; setviewpos %f %f %f %f\"\n", pose[0]-coast*east, pose[1]-coast*north, pose[2]-27, 90-pose[3])
	engine := func(renderer string) job {
		return job{
			command: []string{"/usr/games/openarena", "+set", "net_enabled", "0", "+set", "cl_renderer", renderer, "+devmap", level},
			files:   map[string]string{".openarena/baseoa/autoexec.cfg": config.String()}, ready: "LEVEL_READY",
		}
	}
	return match{"ioquake3", level, engine("opengl1"), viewerJob(viewer, openArena, "--level", level), engine("opengl2"), floorJob(viewer, "lit")}, nil
}

// bareLevel returns a WAD of one level, whose only things are player 1's starts.
func bareLevel(wad []byte, level string) (string, error) {
	le := binary.LittleEndian
	directory := wad[le.Uint32(wad[8:]):]
	at := bytes.Index(directory, []byte(level+"\x00"))
	if at < 0 {
		return "", fmt.Errorf("there is no level %s", level)
	}
	const lumps = 11
	var body, table []byte
	for entry := range slices.Chunk(directory[at-8:][:16*lumps], 16) {
		data, start := wad[le.Uint32(entry):][:le.Uint32(entry[4:])], len(body)
		if !bytes.HasPrefix(entry[8:], []byte("THINGS")) {
			body = append(body, data...)
		} else {
			var last []byte
			for thing := range slices.Chunk(data, 10) {
				if le.Uint16(thing[6:]) == 1 {
					last = thing
				}
			}
			body = append(body, last...)
		}
		table = append(le.AppendUint32(le.AppendUint32(table, uint32(12+start)), uint32(len(body)-start)), entry[8:]...)
	}
	return string(slices.Concat(le.AppendUint32(le.AppendUint32([]byte("PWAD"), lumps), uint32(12+len(body))), body, table)), nil
}

func doomMatch(viewer, level string) (match, error) {
	iwad, warp := "/usr/share/games/doom/freedoom2.wad", []string{strings.TrimPrefix(level, "MAP")}
	if level[0] == 'E' {
		iwad, warp = "/usr/share/games/doom/freedoom1.wad", strings.Split(level[1:], "M")
	}
	wad, err := os.ReadFile(iwad)
	if err != nil {
		return match{}, err
	}
	bare, err := bareLevel(wad, level)
	const settings = "render_vsync 0\nuncapped_framerate 1\ndsda_fps_limit 0\nscreenblocks 11\nhud_displayed 0\ndsda_exhud 0\ndsda_hide_weapon 1\n" +
		"show_messages 0\nrender_wipescreen 0\nuse_mouse 0\ngl_render_multisampling 0\ngl_render_fov 116\n"
	theirs := job{
		command: append(strings.Fields("stdbuf -oL /usr/games/dsda-doom -config doom.cfg -iwad "+iwad+
			" -file bare.wad -vidmode gl -geom 1280x720w -nomonsters -nosound -nojoy -noautoload -no_message_box -verbose -warp"), warp...),
		files: map[string]string{"doom.cfg": settings, "bare.wad": bare}, ready: "gld_Precache:",
	}
	return match{peer: "dsda-doom", name: level, theirs: theirs, floor: floorJob(viewer, "point"), ours: viewerJob(viewer, iwad, "--level", level, "--filter=point", "--pixel-aspect=1.2")}, err
}

// modelMatches stand in a model, and then make a PNG of it from afar.
func modelMatches(viewer, path string) []match {
	f3d := func(camera ...string) []string {
		return append([]string{"f3d", path, "--dry-run", "--resolution=1280,720", "--camera-view-angle=90"}, camera...)
	}
	// It draws only on input, so it is given a drag that wobbles by a pixel.
	drag := "# StreamVersion 1.1\nLeftButtonPressEvent 10 10 0 0 0 0\n" + strings.Repeat("MouseMoveEvent 10 10 0 0 0 0\nMouseMoveEvent 11 10 0 0 0 0\n", 5000)
	return []match{{
		peer: "F3D", name: filepath.Base(path), ours: viewerJob(viewer, path, "--pose=10,6,30,0,0"),
		theirs: job{command: f3d("--camera-position=10,6,30", "--camera-focal-point=10,6,0", "--interaction-test-play=drag"), files: map[string]string{"drag": drag}},
	}, {
		peer: "F3D to a PNG", name: filepath.Base(path),
		ours:   job{command: []string{viewer, "shot", path, "--pose=0,40,60,0,-33.69", "-o", "still.png"}, exits: true},
		theirs: job{command: f3d("--camera-position=0,40,60", "--camera-focal-point=0,0,0", "--output=still.png"), exits: true},
	}}
}
