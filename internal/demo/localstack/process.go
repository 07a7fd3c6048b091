package localstack

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	// stopSignal makes both PostgreSQL and Valkey drop their clients and shut
	// down cleanly.
	stopSignal = syscall.SIGINT

	startTimeout = 2 * time.Minute // allows for crash recovery
	stopTimeout  = 30 * time.Second
	pollInterval = 20 * time.Millisecond
)

// A process is a child whose output goes to a log file in the site.
type process struct {
	name    string
	logFile string
	cmd     *exec.Cmd
	exited  chan struct{}
	err     error // set before exited is closed
}

// spawn starts a program that lives until it is stopped, whatever becomes of
// ctx. It gets a session of its own, out of the terminal's reach.
func (s *site) spawn(ctx context.Context, name, stdin, program string, args ...string) (*process, error) {
	log, err := os.OpenFile(s.path(name+".log"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	pidFile, err := lockPIDFile(s.path(name + pidSuffix))
	if err != nil {
		return nil, err
	}
	defer pidFile.Close()

	cmd := s.user.command(context.WithoutCancel(ctx), s.dir, program, args...)
	cmd.Stdin = strings.NewReader(stdin)
	cmd.Stdout, cmd.Stderr = log, log
	cmd.ExtraFiles = []*os.File{pidFile}
	cmd.SysProcAttr.Setsid = true
	dieWithParent(cmd.SysProcAttr)

	p := &process{name: name, logFile: log.Name(), cmd: cmd, exited: make(chan struct{})}
	started := make(chan error)
	go p.run(started)
	if err := <-started; err != nil {
		return nil, fmt.Errorf("start %s: %w", name, err)
	}
	if err := os.WriteFile(pidFile.Name(), []byte(strconv.Itoa(cmd.Process.Pid)), 0o600); err != nil {
		return nil, errors.Join(err, p.stop())
	}
	return p, nil
}

// run keeps one thread for the child's whole life: to Linux, the parent whose
// death ends a child is the thread that started it.
func (p *process) run(started chan<- error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(p.exited)

	err := p.cmd.Start()
	started <- err
	if err != nil {
		return
	}
	if err := p.cmd.Wait(); err != nil {
		p.err = fmt.Errorf("%s: %w\n%s", p.name, err, lastLines(p.logFile))
	}
}

// wait waits for a program that ends by itself.
func (p *process) wait(ctx context.Context) error {
	select {
	case <-p.exited:
		return p.err
	case <-ctx.Done():
		return errors.Join(ctx.Err(), p.stop())
	}
}

// awaitReady waits until ping succeeds. On failure the process is gone.
func (p *process) awaitReady(ctx context.Context, ping func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		err := ping(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-time.After(pollInterval):
		case <-p.exited:
			return errors.Join(fmt.Errorf("%s ended before it answered", p.name), p.err)
		case <-ctx.Done():
			return errors.Join(fmt.Errorf("wait for %s: %w", p.name, ctx.Err()), err, p.stop())
		}
	}
}

// stop ends the process, by force if it must, and reports an unclean exit.
func (p *process) stop() error {
	for _, signal := range []os.Signal{stopSignal, os.Kill} {
		err := p.cmd.Process.Signal(signal)
		if err != nil && !errors.Is(err, os.ErrProcessDone) {
			return fmt.Errorf("stop %s: %w", p.name, err)
		}
		select {
		case <-p.exited:
			return p.err
		case <-time.After(stopTimeout):
		}
	}
	return fmt.Errorf("%s (process %d) will not stop", p.name, p.cmd.Process.Pid)
}

// kill ends the process with SIGKILL. A later stop does not report that as an unclean exit.
func (p *process) kill() error {
	err := p.cmd.Process.Kill()
	if err != nil && !errors.Is(err, os.ErrProcessDone) {
		return err
	}
	<-p.exited
	p.err = nil
	return nil
}

func lastLines(file string) string {
	text, err := os.ReadFile(file)
	if err != nil {
		return err.Error()
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	return strings.Join(lines[max(0, len(lines)-10):], "\n")
}

// onPort calls start with port or, if that is 0, with a free one. Another
// program may take a free port before the server binds it, hence the retries.
func onPort(ctx context.Context, port int, start func(port int) error) error {
	for attempt := 1; ; attempt++ {
		probe, err := new(net.ListenConfig).Listen(ctx, "tcp", loopback(port))
		if err != nil {
			return err
		}
		free := probe.Addr().(*net.TCPAddr).Port
		if err := probe.Close(); err != nil {
			return err
		}
		err = start(free)
		if err == nil || attempt == 3 || !strings.Contains(err.Error(), "in use") {
			return err
		}
	}
}

func loopback(port int) string { return "127.0.0.1:" + strconv.Itoa(port) }
