// Package optional reads the fields that a file may leave out.
package optional

// Or returns what is set, or else a fallback.
func Or[T any](set *T, fallback T) T {
	if set != nil {
		return *set
	}
	return fallback
}
