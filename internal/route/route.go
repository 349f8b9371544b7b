// Package route is camera paths: recorded, stored, or planned as a tour of a level.
package route

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"sort"

	"github.com/mapwalk/mapwalk/internal/output"
	"github.com/mapwalk/mapwalk/internal/stored"
	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/scene"
)

// fileVersion is the newest version of the file. Every older one must still open.
const fileVersion = 1

// A Key is a time in seconds, and then the five numbers of a scene.FilePose.
type Key []float64

// NewKey rounds the time to a tenth of a millisecond.
func NewKey(seconds float64, pose scene.FilePose) Key {
	return append(Key{math.Round(seconds*1e4) / 1e4}, pose[:]...)
}

// A Route is one or more keys, in order of time. Two at the same time make a cut.
type Route []Key

// Seconds returns how long the route takes.
func (r Route) Seconds() float64 { return r[len(r)-1][0] - r[0][0] }

// At returns the pose some seconds along the route.
func (r Route) At(seconds float64) (pose scene.FilePose) {
	seconds += r[0][0]
	next := sort.Search(len(r), func(i int) bool { return r[i][0] > seconds })
	if next == len(r) || next == 0 {
		return scene.FilePose(r[max(next-1, 0)][1:])
	}
	from, to := r[next-1], r[next]
	for i := range pose {
		change := to[i+1] - from[i+1]
		if i == 3 { // Yaw turns the short way.
			change = math.Remainder(change, 360)
		}
		pose[i] = from[i+1] + change*(seconds-from[0])/(to[0]-from[0])
	}
	return pose
}

// ID is the same for two routes only if their keys are.
func (r Route) ID() string {
	text, _ := json.Marshal(r) // Checked keys are finite, so this cannot fail.
	return fmt.Sprintf("%.6x", sha256.Sum256(text))
}

// Check reports what is wrong with a route that was read from a file.
func (r Route) Check(file string) error {
	if len(r) == 0 {
		return diag.Errorf(diag.Pos{File: file}, "the camera path has no keys")
	}
	for i, key := range r {
		at := diag.Pos{File: file, Part: fmt.Sprint("key ", i+1)}
		if len(key) != 6 || slices.ContainsFunc(key, func(x float64) bool { return math.Abs(x) > 1e9 }) {
			return diag.Errorf(at, "expected six numbers within ±1e9: seconds, x, y, z, yaw and pitch")
		}
		if i > 0 && key[0] < r[i-1][0] {
			return diag.Errorf(at, "its time is before that of the key above")
		}
	}
	return nil
}

type file struct {
	Version int    `json:"version"`
	Map     string `json:"map"` // for people
	Keys    Route  `json:"keys"`
}

// Write stores the route, with the name of the map that it goes through.
func (r Route) Write(w io.Writer, mapName string) error {
	return output.JSON(w, file{fileVersion, mapName, r})
}

// Read opens what Write stored.
func Read(path string) (Route, error) {
	var f file
	if err := stored.Read(path, "camera path", fileVersion, &f); err != nil {
		return nil, err
	}
	return f.Keys, f.Keys.Check(path)
}
