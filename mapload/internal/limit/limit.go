// Package limit bounds what one level may come to, however small its file. docs/formats.md lists the bounds.
package limit

import "fmt"

// A Limit is the most that there may be of something.
type Limit struct {
	Most int
	What string
}

// The limits that formats share.
var (
	Triangles = Limit{50_000_000, "triangles or vertices"}
	Pixels    = Limit{1 << 30, "pixels in all its pictures"}
	Nesting   = Limit{10_000, "levels of nesting"}
)

// Check refuses a count that is past the limit.
func (l Limit) Check(count int) error {
	if count > l.Most {
		return fmt.Errorf("the level is past the limit of %d %s", l.Most, l.What)
	}
	return nil
}
