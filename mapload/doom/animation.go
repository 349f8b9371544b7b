package doom

import (
	"slices"
	"strings"

	"github.com/mapwalk/mapwalk/mapload/internal/record"
)

const ticsPerSecond = 35

// An animation is the run of names from first to last.
type animation struct {
	isWall      bool
	first, last string
	tics        int // for each frame
}

// The game's own animations, as first and last names.
const (
	animatedFlats = "NUKAGE1 NUKAGE3 FWATER1 FWATER4 SWATER1 SWATER4 LAVA1 LAVA4 BLOOD1 BLOOD3 RROCK05 RROCK08 " +
		"SLIME01 SLIME04 SLIME05 SLIME08 SLIME09 SLIME12"
	animatedWalls = "BLODGR1 BLODGR4 SLADRIP1 SLADRIP3 BLODRIP1 BLODRIP4 FIREWALA FIREWALL GSTFONT1 GSTFONT3 FIRELAV3 FIRELAVA " +
		"FIREMAG1 FIREMAG3 FIREBLU1 FIREBLU2 ROCKRED1 ROCKRED3 BFALL1 BFALL4 SFALL1 SFALL4 WFALL1 WFALL4 DBRAIN1 DBRAIN4"
)

// animations returns those of Boom's ANIMATED lump or, without one, the game's.
func (lib *library) animations() []animation {
	all := record.Table(lib.read(general, "ANIMATED"), 23, func(r *record.Reader) animation {
		isWall, last, first := r.U8()&1 != 0, strings.ToUpper(r.Name(9)), strings.ToUpper(r.Name(9))
		return animation{isWall, first, last, r.I32()}
	})
	if len(all) > 0 {
		return all
	}
	for i, names := range []string{animatedFlats, animatedWalls} {
		for pair := range slices.Chunk(strings.Fields(names), 2) {
			all = append(all, animation{i == 1, pair[0], pair[1], 8})
		}
	}
	return all
}

// A cycle is the frames of an animation, from some name on.
type cycle struct {
	names []string
	fps   float32
}

// cycles returns the cycle that starts at each animated name.
func (lib *library) cycles() map[textureKey]cycle {
	const mostFrames = 64
	cycles := map[textureKey]cycle{}
	places := [2]map[string]int{{}, {}}
	orders := [2][]string{lib.flatOrder, lib.wallOrder}
	for kind, order := range orders {
		for i, name := range order {
			if _, seen := places[kind][name]; !seen { // A PWAD may replace one frame, out of order.
				places[kind][name] = i
			}
		}
	}
	for _, a := range lib.animations() {
		kind := 0
		if a.isWall {
			kind = 1
		}
		first, known := places[kind][a.first]
		if last := places[kind][a.last]; known && last > first && last-first < mostFrames && a.tics > 0 {
			names := orders[kind][first : last+1]
			for i, name := range names {
				cycles[textureKey{name, a.isWall}] = cycle{slices.Concat(names[i:], names[:i]), ticsPerSecond / float32(a.tics)}
			}
		}
	}
	return cycles
}
