//go:build full

package e2e

import (
	"context"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/internal/platform/tick"
)

const waitTimeout = time.Minute

// An env is added to the test's own environment, from which every LARDER_ setting is gone.
type env map[string]string

func (e env) with(other env) env {
	merged := maps.Clone(e)
	maps.Copy(merged, other)
	return merged
}

// A process is the binary, run from an empty folder.
type process struct {
	t      *testing.T
	cmd    *exec.Cmd
	log    string
	exited chan struct{}
}

func start(t *testing.T, settings env, stdin string, args ...string) *process {
	t.Helper()
	return startProgram(t, binary(), settings, stdin, args...)
}

func startProgram(t *testing.T, program string, settings env, stdin string, args ...string) *process {
	t.Helper()
	// Go reruns a cached test only when files that it looked at itself change.
	sources, err := filepath.Glob("../cmd/larder/*.go")
	must(t, err)
	for _, source := range sources {
		_, err := os.Stat(source)
		must(t, err)
	}

	log, err := os.Create(filepath.Join(t.TempDir(), "output"))
	must(t, err)
	defer log.Close()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = t.TempDir()
	cmd.Stdin = strings.NewReader(stdin)
	cmd.Stdout, cmd.Stderr = log, log
	cmd.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool {
		return strings.HasPrefix(pair, "LARDER_") || strings.HasPrefix(pair, "GOGC=") // that is set for the compiler
	})
	for name, value := range settings {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = waitTimeout
	must(t, cmd.Start())

	p := &process{t: t, cmd: cmd, log: log.Name(), exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // wantExit reads the state
		close(p.exited)
	}()
	t.Cleanup(func() {
		<-p.exited
		if t.Failed() {
			t.Logf("larder %s:\n%s", strings.Join(args, " "), p.output())
		}
	})
	return p
}

// run is start for a command that reads nothing.
func run(t *testing.T, settings env, args ...string) *process {
	t.Helper()
	return start(t, settings, "", args...)
}

// output returns all that it has written so far, to either stream.
func (p *process) output() string {
	text, err := os.ReadFile(p.log)
	must(p.t, err)
	return string(text)
}

// await returns the last group of pattern's first match in the output, once there is one.
func (p *process) await(pattern string) string {
	p.t.Helper()
	var match []string
	wanted := regexp.MustCompile(pattern)
	until(p.t, "it prints "+pattern, func() bool {
		select {
		case <-p.exited:
			p.t.Fatalf("it exited while %s was awaited", pattern)
		default:
		}
		match = wanted.FindStringSubmatch(p.output())
		return match != nil
	})
	return match[len(match)-1]
}

// wantExit waits for the end, and requires an exit code and some texts in the output.
func (p *process) wantExit(code int, texts ...string) *process {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(waitTimeout):
		p.t.Fatal("it does not exit")
	}
	if got := p.cmd.ProcessState.ExitCode(); got != code {
		p.t.Fatalf("exit code %d, want %d", got, code)
	}
	for _, text := range texts {
		if !strings.Contains(p.output(), text) {
			p.t.Errorf("the output lacks %q", text)
		}
	}
	return p
}

// interrupt is Ctrl-C, and requires a clean exit.
func (p *process) interrupt() {
	p.t.Helper()
	must(p.t, p.cmd.Process.Signal(os.Interrupt))
	p.wantExit(0)
}

func until(t *testing.T, what string, done func() bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), waitTimeout)
	defer cancel()
	for range tick.NowAndEvery(ctx, 10*time.Millisecond) {
		if done() {
			return
		}
	}
	t.Fatalf("gave up waiting until %s", what)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
