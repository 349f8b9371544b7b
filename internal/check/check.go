// Package check lists what is wrong with a map. It needs no GL context.
package check

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/mapload"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/resource"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/spatial"
	"github.com/mapwalk/mapwalk/scene/walk"
)

// A Finding is one fault.
type Finding struct {
	Error   bool            `json:"error"` // or else a warning
	Place   string          `json:"place"`
	Message string          `json:"message"`
	Pose    *scene.FilePose `json:"pose"` // from which it can be seen; nil if it is nowhere in the level
}

func (f Finding) String() string {
	text := fmt.Sprintf("%s: %s: %s", f.Place, map[bool]string{true: "error", false: "warning"}[f.Error], f.Message)
	if f.Pose != nil {
		text += fmt.Sprint(" (--pose=", *f.Pose, ")")
	}
	return diag.Printable(text)
}

type checker struct {
	*mapload.Map
	name     string
	solid    *spatial.Index
	findings []Finding
}

// File checks every level of a file, or only the one that the options name.
func File(path string, options mapload.Options) (findings []Finding) {
	options.Hurried, options.Thorough = true, true
	for levels, all := []string{options.Level}, options.Level == ""; len(levels) > 0; levels, all = levels[1:], false {
		options.Level, options.Trail = levels[0], &resource.Trail{}
		m, err := mapload.Open(path, options)
		if err != nil {
			d := diag.InFile(path, err)
			findings = append(findings, Finding{Error: true, Place: d.String(), Message: d.Cause.Error()})
			continue
		}
		c := &checker{Map: m, name: path, solid: spatial.Solid(m.Level)}
		if len(m.Levels) > 1 {
			if c.name += " " + m.LevelName; all {
				levels = append(levels, slices.DeleteFunc(slices.Clone(m.Levels), func(name string) bool { return name == m.LevelName })...)
			}
		}
		c.relay()
		c.letterCase(options.Trail)
		c.starts()
		if m.Sealed {
			c.leak()
		}
		c.flicker()
		findings = append(findings, c.findings...)
	}
	return findings
}

func (c *checker) add(isError bool, place string, pose *camera.Pose, format string, args ...any) {
	f := Finding{Error: isError, Place: place, Message: fmt.Sprintf(format, args...)}
	if pose != nil {
		f.Pose = new(c.Units.PoseToFile(*pose))
	}
	c.findings = append(c.findings, f)
}

// behold returns where a triangle is in the file, and a pose before it.
func (c *checker) behold(triangle uint32) (string, *camera.Pose) {
	a, b, d := c.Triangle(triangle)
	centre, normal := a.Position.Add(b.Position).Add(d.Position).Mul(1.0/3), scene.PackNormal(scene.AreaVector([]scene.Vertex{*a, *b, *d})).Vec3()
	hit, _ := c.solid.Cast(centre.Add(normal.Mul(0.02)), normal, 4)
	pose := camera.Pose{Eye: camera.Widen(centre.Add(normal.Mul(hit.Distance / 2)))}.Turned(camera.Azimuth(normal.Mul(-1)), camera.Inclination(normal.Mul(-1)))
	return c.name + ": " + c.Locate(c.SurfaceOf(triangle).Source, centre.Sub(normal.Mul(0.01))).String(), &pose
}

// relay passes on the loader's own warnings, and finds where each can be seen.
func (c *checker) relay() {
	byPlace, byTexture := map[string]uint32{}, map[string]uint32{}
	for triangle := uint32(0); int(triangle) < c.TriangleCount() && len(c.Warnings) > 0; triangle++ {
		surface := c.SurfaceOf(triangle)
		byPlace[c.LevelName+" "+c.Locate(surface.Source, mgl32.Vec3{}).String()], byTexture[strings.ToLower(c.Materials[surface.Material].Name)] = triangle, triangle
	}
	for _, name := range c.MissingTextures {
		place, pose := c.name, (*camera.Pose)(nil)
		if triangle, ok := byTexture[strings.ToLower(name)]; ok {
			place, pose = c.behold(triangle)
		}
		c.add(true, place, pose, "the texture %s is missing or broken", name)
	}
	for _, w := range c.Warnings {
		if errors.Is(w, mapload.ErrNotFound) { // Each is an error above.
			continue
		}
		pose := c.Spots[w]
		if triangle, ok := byPlace[w.Part]; ok {
			_, pose = c.behold(triangle)
		}
		c.add(false, w.String(), pose, "%v", w.Cause)
	}
}

// letterCase finds what was missed under one spelling, and found under another.
func (c *checker) letterCase(trail *resource.Trail) {
	seen, found := trail.Seen(), map[string]string{}
	for name, info := range seen {
		if info != nil && info.Mode().IsRegular() {
			found[strings.ToLower(name)] = name
		}
	}
	for _, name := range slices.Sorted(maps.Keys(seen)) {
		if actual := found[strings.ToLower(name)]; seen[name] == nil && actual != "" && !slices.ContainsFunc(c.findings, func(f Finding) bool { return f.Place == actual }) {
			c.add(false, actual, nil, "it is named as %s, which works only where letter case is ignored", name)
		}
	}
}

func (c *checker) starts() {
	if c.StartGuessed != "" {
		c.add(c.Units.AnglesFromEast, c.name, &c.Starts[0], "%s", c.StartGuessed) // A game cannot do without one.
	}
	for i := range c.Starts {
		if walk.WalledIn(c.solid, c.Starts[i].Eye) {
			c.add(true, c.name, &c.Starts[i], "start %d is inside a wall", i+1)
		}
	}
}
