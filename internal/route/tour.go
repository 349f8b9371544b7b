package route

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/mapwalk/mapwalk/camera"
	"github.com/mapwalk/mapwalk/scene"
	"github.com/mapwalk/mapwalk/scene/walk"
)

const (
	tourStrides   = 72
	keysPerStride = 4
	keyInterval   = 128 * time.Millisecond
	mostLegs      = 4
	headings      = 8
)

// Tour plans a run through a level, from up to four of its starts. A real walker
// makes it, so it stays in open space, and the same level always gives the same tour.
func Tour(level *scene.Level) (tour Route) {
	legs := min(len(level.Starts), mostLegs)
	e := explorer{walker: *walk.NewTourist(level, level.Starts[0]), visits: map[[3]int]int{}}
	var elapsed time.Duration
	for leg := range legs {
		view := level.Starts[leg*len(level.Starts)/legs]
		e.begin(view)
		tour = append(tour, NewKey(elapsed.Seconds(), level.Units.PoseToFile(view)))
		for range tourStrides / legs {
			for _, eye := range e.stride() {
				// The head follows the feet gradually.
				view = view.Turned(camera.TurnBetween(view.Azimuth, e.walker.Pose().Azimuth)/3, -view.Inclination/3)
				view.Eye, elapsed = eye, elapsed+keyInterval
				tour = append(tour, NewKey(elapsed.Seconds(), level.Units.PoseToFile(view)))
			}
		}
	}
	return tour
}

// An explorer runs toward where it has been least.
type explorer struct {
	walker walk.Walker
	visits map[[3]int]int
}

func square(eye mgl64.Vec3) [3]int {
	const side = 2 // metres
	return [3]int{int(math.Floor(eye[0] / side)), int(math.Floor(eye[1] / side)), int(math.Floor(eye[2] / side))}
}

// begin puts the walker at a start, in flight if no floor is below it.
func (e *explorer) begin(start camera.Pose) {
	e.walker.Place(start)
	e.walker.SetMode(walk.Walking)
	trial := e.walker
	trial.Advance(walk.Input{Forward: 1e-6}, time.Second)
	if !trial.Grounded() {
		e.walker.SetMode(walk.Flying)
	}
}

// stride tries each heading on a copy of the walker, keeps the best, and returns the eyes along it.
func (e *explorer) stride() (eyes [keysPerStride]mgl64.Vec3) {
	from := e.walker.Pose()
	best, bestScore := e.walker, math.Inf(-1)
	best.Turn(math.Pi/2, 0) // If every way is a fall, it looks around.
	for i := range eyes {
		eyes[i] = from.Eye
	}
	for heading := range headings {
		trial, turn := e.walker, camera.TurnBetween(from.Azimuth, float32(heading)*2*math.Pi/headings)
		trial.Turn(turn, -from.Inclination)
		var along [keysPerStride]mgl64.Vec3
		score := -0.2 * math.Abs(float64(turn))
		for i := range along {
			trial.Advance(walk.Input{Forward: 1, Run: trial.Mode() == walk.Walking}, keyInterval)
			along[i] = trial.Pose().Eye
			score -= float64(e.visits[square(along[i])]) / keysPerStride
		}
		// Only headway counts, so that it does not scrape along walls, facing them.
		score += along[keysPerStride-1].Sub(from.Eye).Dot(camera.Widen(trial.Pose().LineOfSight()))
		if score > bestScore && (trial.Grounded() || trial.Mode() != walk.Walking) {
			best, bestScore, eyes = trial, score, along
		}
	}
	for _, eye := range eyes {
		e.visits[square(eye)]++
	}
	e.walker = best
	return eyes
}
