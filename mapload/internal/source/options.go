package source

import (
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/mapload/resource"
	"github.com/mapwalk/mapwalk/scene"
)

// Options are the user's choices. The zero value opens the first level as it is.
type Options struct {
	// Start, if not nil, saves looking for one in a level that has none.
	Start *scene.FilePose
	With  []string // folders and archives of resources; later ones win
	Level string   // a level's name, or its number from 1

	Scale float64 // metres in one of the file's units; zero for the format's own
	ZUp   bool    // OBJ: up is +z, not +y

	Walls  string // grids: the cells that are walls, as characters or with commas between; Tiled: layers or tile ids
	Invert bool   // grids: swap walls and floors
	Legend string // grids: the path of a legend file to lay over the map's own

	// LightLater leaves light that is slow to bake for Map.Light.
	LightLater bool
	// Hurried leaves all baked light for Map.Light.
	Hurried bool
	// Thorough also looks for faults that do not change what is drawn.
	Thorough bool

	EyeHeight, Speed float64 // of the walker, in metres and m/s; zero for the format's own

	Trail *resource.Trail // if not nil, it is given every path that is looked at, even by a load that fails
	Cache *picture.Cache  // if not nil, it keeps pictures for the next load
}

// Disk returns the disk, for a load with these options.
func (o *Options) Disk() resource.Disk { return resource.Disk{Trail: o.Trail} }
