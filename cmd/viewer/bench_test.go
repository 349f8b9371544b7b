package main

import (
	"encoding/csv"
	"encoding/json"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mapwalk/mapwalk/internal/profile"
	"github.com/mapwalk/mapwalk/internal/testkit"
)

func readText(t *testing.T, path string) string { return string(testkit.Must(os.ReadFile(path))(t)) }

func column(t *testing.T, path, name string) (values []float64) {
	rows := testkit.Must(csv.NewReader(strings.NewReader(readText(t, path))).ReadAll())(t)
	for _, row := range rows[1:] {
		values = append(values, testkit.Must(strconv.ParseFloat(row[slices.Index(rows[0], name)], 64))(t))
	}
	return values
}

func quickBench(more ...string) []string {
	return append([]string{"bench", "-", "--size", "64x36", "--frames", "40"}, more...)
}

func TestBenchWritesTheSameFramesEverywhere(t *testing.T) {
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	var report profile.Report
	testkit.Check(t, json.Unmarshal([]byte(succeed(t, quickBench("--json", "--csv", in("a.csv"), "--trace", in("a.json"), "--plot", in("a.png"),
		"--cpuprofile", in("cpu"), "--memprofile", in("mem"))...)), &report))

	times := column(t, in("a.csv"), "frame_ms")
	if report.Frames != 40 || len(times) != 40 || slices.Max(times) != report.FrameMS.Max || times[report.Worst[0].Frame] != report.FrameMS.Max {
		t.Errorf("the report has %+v, and the table %v", report.FrameMS, times)
	}
	for _, step := range []string{"read", "parse", "textures", "mesh", "upload"} {
		if report.LoadMS[step] <= 0 {
			t.Errorf("%s took %v", step, report.LoadMS[step])
		}
	}
	if _, listed := report.PassesMS["cutout"]; listed || report.PassesMS["opaque"] <= 0 || *report.Overdraw < 1 {
		t.Errorf("the passes are %v, with overdraw %v", report.PassesMS, *report.Overdraw)
	}

	var trace struct {
		TraceEvents []struct {
			Ph      string
			Tid     int
			Ts, Dur float64
		}
	}
	testkit.Check(t, json.Unmarshal([]byte(readText(t, in("a.json"))), &trace))
	var ends, totals [4]float64
	for _, event := range trace.TraceEvents {
		if event.Ph == "X" && event.Ts < ends[event.Tid]-1e-3 {
			t.Errorf("%+v overlaps the event before it", event)
		}
		ends[event.Tid], totals[event.Tid] = event.Ts+event.Dur, totals[event.Tid]+event.Dur/1000/40
	}
	if math.Abs(totals[1]-report.FrameMS.Mean) > 1e-5 || math.Abs(totals[2]-totals[1]) > 1e-5 ||
		math.Abs(totals[3]-report.PassesMS["opaque"]-report.PassesMS["sky"]) > 1e-5 {
		t.Errorf("the tracks hold %v ms a frame", totals[1:])
	}

	testkit.Must(png.Decode(strings.NewReader(readText(t, in("a.png")))))(t)
	for _, name := range []string{"cpu", "mem"} {
		if !strings.HasPrefix(readText(t, in(name)), "\x1f\x8b") {
			t.Errorf("%s is not a profile", name)
		}
	}
	if text := succeed(t, "bench", "-", "--frames", "1", "--at", "2.5,2.5,10", "--plot", in("b.svg")); !strings.Contains(text, "--pose=2.5,2.5,0.8,10,0") ||
		!strings.Contains(readText(t, in("b.svg")), "whole frame") {
		t.Errorf("one frame gives\n%s", text)
	}
}

func TestBudgetsAndBaselines(t *testing.T) {
	original := succeed(t, quickBench("--json")...)
	baseline := func(change func(*profile.Report)) string {
		var report profile.Report
		testkit.Check(t, json.Unmarshal([]byte(original), &report))
		report.FrameMS = profile.Spread{Mean: 1e6, P95: 1e6}
		change(&report)
		return testkit.WriteFile(t, "old.json", testkit.Must(json.Marshal(report))(t))
	}
	slow := baseline(func(*profile.Report) {})
	fast := baseline(func(r *profile.Report) { r.FrameMS.Mean = 1e-6 })
	for _, test := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"--budget", "1h"}, 0, "p99"},
		{[]string{"--budget", "1ns"}, 3, "over the budget"},
		{[]string{"--baseline", slow}, 0, "up to 15% slower"},
		{[]string{"--baseline", fast}, 3, "regression"},
		{[]string{"--baseline", slow, "--size", "32x32"}, 1, "its size is 64x36, not 32x32"},
		{[]string{"--baseline", slow, "--at", "2,2"}, 1, "its path is the tour"},
		{[]string{"--baseline", slow, "--filter", "point"}, 1, "its --filter is trilinear, not point"},
		{[]string{"--baseline", slow, "--csv", slow}, 1, "is an input"},
		{[]string{"--baseline", baseline(func(r *profile.Report) { r.Renderer = "Voodoo" })}, 1, "its renderer is Voodoo"},
		{[]string{"--baseline", baseline(func(r *profile.Report) { r.Version = 99 })}, 1, "version 99"},
	} {
		// The map has been edited since the baseline, which gives it another tour.
		stdout, stderr, status := run(t, strings.Replace(room, "#@....#", "#@..#.#", 1), quickBench(test.args...)...)
		if status != test.status || !strings.Contains(stdout+stderr, test.says) {
			t.Errorf("%v exits %d, saying %s%s", test.args, status, stdout, stderr)
		}
	}
}
