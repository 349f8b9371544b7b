package doom

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// A plane is a sector's floor or ceiling as a mover: its number, or zero, and how far it rises.
type plane struct {
	mover uint32
	rise  float32
}

func (s *sector) lowestFloor() float32    { return s.floorZ + min(s.moving[lower].rise, 0) }
func (s *sector) highestCeiling() float32 { return s.ceilingZ + max(s.moving[upper].rise, 0) }

// works finds what a level's lines would move. A plane obeys the first line that moves it.
type works struct {
	*level
	linesOf  [][]int // each sector
	tagged   map[int][]int
	movers   []scene.Mover
	patience int // lines that may still be looked at
}

func (l *level) movers() []scene.Mover {
	w := works{level: l, linesOf: make([][]int, len(l.sectors)), tagged: map[int][]int{}, patience: 200 * len(l.lines)}
	for i := range l.lines {
		for which := range 2 {
			if number := l.sectorOf(&l.lines[i], which); number >= 0 {
				w.linesOf[number] = append(w.linesOf[number], i)
			}
		}
	}
	for i := range l.sectors {
		w.tagged[l.sectors[i].tag] = append(w.tagged[l.sectors[i].tag], i)
	}
	const mostSwitches = 16 // for one action on one tag
	uses := map[special]int{}
	for i := range l.lines {
		ln := &l.lines[i]
		if ln.action == noAction || ln.action == teleport || ln.sides[0] == noSide {
			continue
		}
		targets := w.tagged[ln.tag]
		if uses[ln.special]++; ln.tag == 0 {
			targets = []int{l.sectorOf(ln, 1)}
		} else if uses[ln.special] > mostSwitches {
			continue
		}
		for _, number := range targets {
			if number >= 0 {
				w.act(ln.action, number, ln)
			}
		}
	}
	const bossFloor = 666 // It moves when the last boss dies.
	for _, number := range w.tagged[bossFloor] {
		if s := &l.sectors[number]; s.floorZ == s.ceilingZ {
			w.act(openDoor, number, nil)
		}
		w.act(floorToLowest, number, nil)
	}
	return w.movers
}

// beside returns the least or, for a sign of −1, the greatest of a height among a
// sector's neighbours that is past a bound; or the fallback if none is.
func (w *works) beside(number int, height func(*sector) float32, sign, past, fallback float32) float32 {
	best := float32(math.MaxFloat32)
	for _, i := range w.linesOf[number] {
		for which := range 2 {
			if other := w.sectorOf(&w.lines[i], which); other >= 0 && other != number && sign*height(&w.sectors[other]) > past {
				best = min(best, sign*height(&w.sectors[other]))
			}
		}
	}
	if best == math.MaxFloat32 {
		return fallback
	}
	return sign * best
}

func (w *works) act(a action, number int, by *line) {
	const least, greatest, unbounded = 1, -1, -math.MaxFloat32
	if w.patience -= 1 + len(w.linesOf[number]); w.patience < 0 {
		return
	}
	s := &w.sectors[number]
	floor, ceiling := func(s *sector) float32 { return s.floorZ }, func(s *sector) float32 { return s.ceilingZ }
	lowestFloor := func() float32 { return min(w.beside(number, floor, least, unbounded, s.floorZ), s.floorZ) }
	floorTo := func(z float32) { w.move(number, lower, scene.Switched, min(z, s.ceilingZ)-s.floorZ, by) }
	switch a {
	case openDoor:
		w.move(number, upper, scene.Door, max(w.beside(number, ceiling, least, s.ceilingZ, s.ceilingZ)-4-s.ceilingZ, 0), nil)
	case raiseCeiling:
		w.move(number, upper, scene.Switched, max(w.beside(number, ceiling, greatest, unbounded, s.ceilingZ)-s.ceilingZ, 0), by)
	case lowerLift:
		w.move(number, lower, scene.Lift, lowestFloor()-s.floorZ, nil)
	case floorToLowest:
		floorTo(lowestFloor())
	case floorToHighest:
		floorTo(w.beside(number, floor, greatest, unbounded, s.floorZ))
	case floorToNextLower:
		floorTo(w.beside(number, floor, greatest, -s.floorZ, s.floorZ))
	case floorToNextHigher:
		floorTo(w.beside(number, floor, least, s.floorZ, s.floorZ))
	case floorToCeiling:
		floorTo(w.beside(number, ceiling, least, unbounded, s.ceilingZ))
	case floorUp24:
		floorTo(s.floorZ + 24)
	case floorUp32:
		floorTo(s.floorZ + 32)
	case stairsOf8:
		w.buildStairs(number, 8, by)
	case stairsOf16:
		w.buildStairs(number, 16, by)
	default:
	}
}

// buildStairs goes on across each line that faces the last step, to a sector with the same floor.
func (w *works) buildStairs(number int, step float32, by *line) {
	z, built := w.sectors[number].floorZ, map[int]bool{}
	for next := number; next >= 0; w.patience -= len(w.linesOf[number]) {
		number, next, z, built[next] = next, -1, z+step, true
		w.move(number, lower, scene.Switched, z-w.sectors[number].floorZ, by)
		for _, i := range w.linesOf[number] {
			if back := w.sectorOf(&w.lines[i], 1); next < 0 && w.sectorOf(&w.lines[i], 0) == number && back >= 0 && !built[back] &&
				w.sectors[back].floor.texture == w.sectors[number].floor.texture {
				next = back
			}
		}
	}
}

// include grows a box to hold a line between two heights.
func (l *level) include(box *scene.Box, ln *line, low, high float32) {
	box.Include(new(source.GamePoint(l.vertices[ln.ends[0]].Vec3(low))))
	box.Include(new(source.GamePoint(l.vertices[ln.ends[1]].Vec3(high))))
}

func (w *works) move(number, part int, kind scene.MoverKind, rise float32, by *line) {
	s := &w.sectors[number]
	p := &s.moving[part]
	if p.mover == 0 && rise != 0 && len(w.linesOf[number]) > 0 {
		mover := scene.Mover{Kind: kind, Box: scene.EmptyBox(), Travel: mgl32.Vec3{2: rise * source.GameUnit}}
		for _, i := range w.linesOf[number] {
			w.include(&mover.Box, &w.lines[i], s.floorZ, [...]float32{upper: s.ceilingZ + rise, lower: s.floorZ}[part])
		}
		w.movers = append(w.movers, mover)
		*p = plane{uint32(len(w.movers)), rise}
	}
	if p.mover > 0 && by != nil && w.movers[p.mover-1].Kind == scene.Switched {
		place, front := scene.EmptyBox(), &w.sectors[w.sectorOf(by, 0)]
		w.include(&place, by, front.floorZ, front.floorZ)
		w.movers[p.mover-1].Switches = append(w.movers[p.mover-1].Switches, place)
	}
}

// teleporters returns a thin volume behind each line that sends a player to a thing.
func (l *level) teleporters(where *locator) (volumes []scene.Volume) {
	const depth = 12 * source.GameUnit
	arrivals := map[special]scene.Volume{}
	for _, t := range l.things {
		if t.kind != 14 && t.kind != 9044 && t.kind != 9001 { // Doom's destination, and ZDoom's two
			continue
		}
		if number := where.sectorAt(t.at); number >= 0 {
			tag := l.sectors[number].tag
			for _, key := range []special{{teleport, tag, 0}, {teleport, tag, t.id}, {teleport, 0, t.id}} {
				if _, taken := arrivals[key]; !taken && cmp.Or(key.tag, key.thingID) != 0 {
					arrivals[key] = scene.Volume{Kind: scene.Teleporter, To: l.eyeOf(&t, number)}
				}
			}
		}
	}
	for i := range l.lines {
		ln := &l.lines[i]
		v, ok := arrivals[ln.special]
		if !ok || ln.sides[0] == noSide || ln.sides[1] == noSide {
			continue
		}
		from, to, back := source.GamePoint(l.vertices[ln.ends[0]].Vec3(0)), source.GamePoint(l.vertices[ln.ends[1]].Vec3(0)), &l.sectors[l.sectorOf(ln, 1)]
		along := to.Sub(from).Normalize()
		v.Entry, v.Box = mgl32.Vec3{along.Y(), -along.X(), 0}, scene.EmptyBox()
		l.include(&v.Box, ln, back.lowestFloor(), back.highestCeiling())
		v.Box.Merge(new(v.Box.Moved(v.Entry.Mul(depth))))
		v.Planes = []mgl32.Vec4{v.Entry.Mul(-1).Vec4(v.Entry.Dot(from)), v.Entry.Vec4(-v.Entry.Dot(from) - depth)}
		volumes = append(volumes, v)
	}
	return volumes
}
