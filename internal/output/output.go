// Package output writes results to files, whole or not at all.
package output

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/mapwalk/mapwalk/mapload/diag"
)

// Write puts what produce writes in the file at path, or on standard output for
// "-". It refuses to replace any of inputs.
func Write(path string, inputs []string, produce func(io.Writer) error) error {
	if err := Check(path, inputs); err != nil {
		return err
	}
	var content bytes.Buffer
	err := produce(&content)
	if err == nil {
		err = store(path, content.Bytes())
	}
	if err != nil {
		return diag.InFile(path, err)
	}
	return nil
}

// Check reports what Write would refuse, so that long work need not be done in vain.
func Check(path string, inputs []string) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return diag.InFile(path, err)
	}
	target, err := os.Stat(path)
	if err != nil || !target.Mode().IsRegular() {
		return nil // It holds nothing that could be lost.
	}
	isTarget := func(info fs.FileInfo, err error) bool { return err == nil && os.SameFile(target, info) }
	if isTarget(os.Stdin.Stat()) || slices.ContainsFunc(inputs, func(input string) bool { return isTarget(os.Stat(input)) }) {
		return diag.Errorf(diag.Pos{File: path}, "this file is an input, so it is not written over")
	}
	return nil
}

func store(path string, content []byte) error {
	if path == "-" {
		_, err := os.Stdout.Write(content)
		return err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // a pipe or a device
		return os.WriteFile(path, content, 0o666)
	}
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		path = linked
	}
	// An interrupt waits until the draft is in place or gone.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	err := replace(path, content)
	signal.Stop(interrupts)
	if len(interrupts) > 0 {
		number, _ := (<-interrupts).(syscall.Signal)
		os.Exit(128 + int(number)) // as a shell reports it
	}
	return err
}

// replace writes a draft beside a file, and renames it. An old file's permissions are kept.
func replace(path string, content []byte) error {
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), fmt.Sprintf(".mapwalk-%x.tmp", rand.Uint64())), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = draft.Chmod(old.Mode()) // Some file systems have none.
	}
	_, err = draft.Write(content)
	if err = cmp.Or(err, draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
}
