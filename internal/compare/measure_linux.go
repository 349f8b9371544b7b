package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A job is a command, and the files that it needs in its home folder.
type job struct {
	command []string
	files   map[string]string
	ready   string // what it prints when its level is up
	exits   bool   // It writes still.png and ends, and is timed to that.
	// unlogged, if not zero, is how long to run with no log of swaps. That takes some 10 MB for each context.
	unlogged time.Duration
}

// A sample is one run of a job.
type sample struct{ frameMS, startSeconds, megabytes float64 }

// A lab is a private X server, on which jobs run with no network.
type lab struct {
	server  *exec.Cmd
	display string
	watch   time.Duration
}

func openLab(watch time.Duration) (*lab, error) {
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x720x24")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return nil, err
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	return &lab{server, ":" + strings.TrimSpace(number), watch}, err
}

func (l *lab) close() {
	_ = l.server.Process.Signal(syscall.SIGTERM) // It may have ended already.
	_ = l.server.Wait()
}

func (l *lab) prepare(j job, home string) (*exec.Cmd, error) {
	for name, content := range j.files {
		path := filepath.Join(home, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			return nil, err
		}
	}
	shaders, err := os.UserCacheDir() // Both sides keep their compiled shaders.
	command := exec.Command("unshare", append([]string{"-rn"}, j.command...)...)
	command.Dir, command.SysProcAttr = home, &syscall.SysProcAttr{Setpgid: true}
	command.Env = append(os.Environ(), "DISPLAY="+l.display, "HOME="+home, "XDG_DATA_HOME="+home, "XDG_CACHE_HOME="+shaders,
		"SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy", "vblank_mode=0")
	if j.unlogged == 0 { // Mesa logs the time between swaps, so no program's own counter is trusted.
		command.Env = append(command.Env, "GALLIUM_HUD=frametime", "GALLIUM_HUD_PERIOD=0", "GALLIUM_HUD_VISIBLE=false", "GALLIUM_HUD_DUMP_DIR="+home)
	}
	return command, err
}

// measure runs a job and, if picture is not empty, saves what it shows there.
func (l *lab) measure(j job, picture string) (s sample, err error) {
	home, err := os.MkdirTemp("", "compare")
	if err != nil {
		return s, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(home)) }()
	command, err := l.prepare(j, home)
	if err != nil {
		return s, err
	}
	log, err := os.Create(filepath.Join(home, "log"))
	if err != nil {
		return s, err
	}
	defer log.Close()
	command.Stdout, command.Stderr = log, log
	start := time.Now()
	if err := command.Start(); err != nil {
		return s, err
	}
	if j.exits {
		err = command.Wait()
		s.startSeconds = time.Since(start).Seconds()
	} else {
		if j.unlogged > 0 {
			time.Sleep(j.unlogged)
		} else {
			s, err = l.follow(j, home, start)
		}
		_, peak, _ := strings.Cut(string(read(fmt.Sprintf("/proc/%d/status", command.Process.Pid))), "VmHWM:")
		if err == nil {
			_, err = fmt.Sscan(peak, &s.megabytes)
			s.megabytes /= 1024
		}
		if err == nil && picture != "" {
			err = exec.Command("import", "-display", l.display, "-silent", "-window", "root", "PNG24:"+picture).Run()
		}
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // It may have ended already.
		_ = command.Wait()
	}
	if usage, ok := command.ProcessState.SysUsage().(*syscall.Rusage); ok && j.exits { // This is never less than our own peak.
		s.megabytes = float64(usage.Maxrss) / 1024
	}
	if err != nil {
		said := read(log.Name())
		err = fmt.Errorf("%s: %w\n%s", j.command[0], err, said[max(len(said)-1000, 0):])
	}
	return s, err
}

// read takes a file that is not there yet for empty.
func read(path string) []byte {
	data, _ := os.ReadFile(path)
	return data
}

func (l *lab) follow(j job, home string, start time.Time) (s sample, err error) {
	dump := filepath.Join(home, "frametime_(ms)")
	swaps := func() int { return bytes.Count(read(dump), []byte{'\n'}) }
	await := func(holds func() bool) {
		for err == nil && !holds() {
			if time.Sleep(4 * time.Millisecond); time.Since(start) > time.Minute {
				err = errors.New("it drew no frames")
			}
		}
	}
	await(func() bool { return bytes.Contains(read(filepath.Join(home, "log")), []byte(j.ready)) })
	before := swaps()
	await(func() bool { return swaps() > before+1 })
	s.startSeconds = time.Since(start).Seconds()
	time.Sleep(l.watch) // to warm up, and for an engine's player to come to rest
	before = swaps()
	time.Sleep(l.watch)
	await(func() bool { return swaps() > before+10 })
	if err != nil {
		return s, err
	}
	var times []float64
	lines := strings.Split(string(read(dump)), "\n")
	for _, line := range lines[before : len(lines)-1] {
		ms, err := strconv.ParseFloat(line, 64)
		if err != nil {
			return s, err
		}
		times = append(times, ms)
	}
	s.frameMS = median(times)
	return s, nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
