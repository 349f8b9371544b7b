package diag

import (
	"bytes"
	"encoding/json"
	"errors"
)

// DecodeJSON is json.Unmarshal, with errors that give the line and do not speak of Go's types.
func DecodeJSON(file string, text []byte, into any) error {
	err := json.Unmarshal(text, into)
	at := func(offset int64) Pos {
		return Pos{File: file, Line: 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n"))}
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return Errorf(at(syntax.Offset), "malformed JSON: %w", err)
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return Errorf(at(mistyped.Offset), "%q cannot be this %s", mistyped.Field, mistyped.Value)
	}
	if err != nil {
		return InFile(file, err)
	}
	return nil
}
