package testkit

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Property checks a property on the same cases each time, unless -rapid.seed names others.
func Property(t *testing.T, holds func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		Check(t, flag.Set("rapid.seed", "1"))
	}
	Check(t, flag.Set("rapid.nofailfile", "true"))
	rapid.Check(t, holds)
}
