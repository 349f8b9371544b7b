package grid

import (
	"cmp"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/cells"
	"github.com/mapwalk/mapwalk/mapload/internal/optional"
)

// A kind is what stands on a cell.
type kind string

const (
	unknown kind = ""
	floor   kind = "floor"
	wall    kind = "wall"
	void    kind = "void" // solid, but outside the level
	door    kind = "door"
	stairs  kind = "stairs"
	ramp    kind = "ramp"
	pillar  kind = "pillar"
	bars    kind = "bars"
	crate   kind = "crate"
	marker  kind = "marker"
)

var kinds = []kind{floor, wall, void, door, stairs, ramp, pillar, bars, crate, marker}

func (k kind) solid() bool { return k == wall || k == void }

// A tile is what a symbol means. It is an entry of the TOML legend too, so
// fields that are not set are nil or zero, and are inherited.
type tile struct {
	Like           string   `toml:"like"`
	Type           kind     `toml:"type"`
	Floor          *float64 `toml:"floor"`   // metres
	Ceiling        *float64 `toml:"ceiling"` // metres; under a sky, the height of the walls around
	Sky            *bool    `toml:"sky"`
	FloorTexture   string   `toml:"floor_texture"`
	CeilingTexture string   `toml:"ceiling_texture"`
	WallTexture    string   `toml:"wall_texture"`
	Start          *bool    `toml:"start"`
	Facing         *bearing `toml:"facing"`
	Light          *lamp    `toml:"light"`

	rank int      // among starts; the lowest is the default
	at   diag.Pos // of the entry, if a file gave it
}

type lamp struct {
	Color    *srgb    `toml:"color"`
	Strength *float64 `toml:"strength"`
	Height   *float64 `toml:"height"` // metres above the floor
	Range    *float64 `toml:"range"`  // metres
}

// over returns the tile with its unset fields taken from another.
func (t tile) over(base tile) tile {
	if t.Sky == nil && (t.Ceiling != nil || t.CeilingTexture != "") && base.Ceiling == nil && base.CeilingTexture == "" {
		t.Sky = new(false) // To give a plain cell a ceiling is to ask for one.
	}
	return tile{
		Type:           cmp.Or(t.Type, base.Type),
		Floor:          cmp.Or(t.Floor, base.Floor),
		Ceiling:        cmp.Or(t.Ceiling, base.Ceiling),
		Sky:            cmp.Or(t.Sky, base.Sky),
		FloorTexture:   cmp.Or(t.FloorTexture, base.FloorTexture),
		CeilingTexture: cmp.Or(t.CeilingTexture, base.CeilingTexture),
		WallTexture:    cmp.Or(t.WallTexture, base.WallTexture),
		Start:          cmp.Or(t.Start, base.Start),
		Facing:         cmp.Or(t.Facing, base.Facing),
		Light:          cmp.Or(t.Light, base.Light),
		rank:           cmp.Or(t.rank, base.rank),
		at:             cmp.Or(t.at, base.at),
	}
}

func (t *tile) floorZ() float32 { return float32(optional.Or(t.Floor, 0)) }
func (t *tile) ceilingZ() float32 {
	return float32(optional.Or(t.Ceiling, optional.Or(t.Floor, 0)+cells.WallHeight))
}
func (t *tile) underSky() bool { return optional.Or(t.Sky, false) }
func (t *tile) isStart() bool  { return optional.Or(t.Start, false) }

// walkable reports whether a walker can cross the middle of the cell.
func (t *tile) walkable() bool { return !t.Type.solid() && t.Type != pillar && t.Type != bars }
