package cluster

import (
	"context"
	"fmt"
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

const startTimeout = time.Minute

// A Process is a server or a worker, which may be killed and started again.
type Process struct {
	// URL is empty for a worker.
	URL string

	cluster  *Cluster
	command  string
	settings Settings
	cmd      *exec.Cmd
	log      logBuffer
}

type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

// Log returns all that the process has logged, if the cluster keeps logs.
func (p *Process) Log() string {
	p.log.mu.Lock()
	defer p.log.mu.Unlock()
	return p.log.text.String()
}

// AddServer starts a server, whose settings may override the cluster's. WeChat notifies the first.
func (c *Cluster) AddServer(ctx context.Context, settings Settings) (_ *Process, err error) {
	address := c.public
	c.public = "" // only the first server takes it
	if address == "" {
		if address, err = FreeAddress(ctx); err != nil {
			return nil, err
		}
	}
	p := &Process{URL: "http://" + address, command: "serve", settings: Settings{"LARDER_LISTEN": address}}
	maps.Copy(p.settings, settings)
	return p, c.add(ctx, p)
}

// AddWorker starts a worker, whose settings may override the cluster's.
func (c *Cluster) AddWorker(ctx context.Context, settings Settings) (*Process, error) {
	p := &Process{command: "worker", settings: settings}
	return p, c.add(ctx, p)
}

func (c *Cluster) add(ctx context.Context, p *Process) error {
	p.cluster = c
	c.processes = append(c.processes, p)
	return p.Start(ctx)
}

// Start starts the process, and waits until a server is ready. The context bounds only that wait.
func (p *Process) Start(ctx context.Context) error {
	p.cmd = p.cluster.Command(context.WithoutCancel(ctx), p.command)
	p.cmd.Env = append(p.cmd.Env, p.settings.environment()...)
	p.cmd.Stderr = os.Stderr
	if p.cluster.keepLogs {
		p.cmd.Stderr = &p.log
	}
	if err := p.cmd.Start(); err != nil {
		return fmt.Errorf("start larder %s: %w", p.command, err)
	}
	if p.URL == "" {
		return nil // a worker has no address to ask
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, p.URL+"/readyz", nil)
	for err == nil {
		if response, down := http.DefaultClient.Do(request); down == nil {
			return response.Body.Close()
		}
		err = Pause(ctx, 20*time.Millisecond)
	}
	return fmt.Errorf("wait for %s: %w", p.URL, err)
}

// PID returns the id that the process has had since it last started.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Signal sends the process a signal.
func (p *Process) Signal(signal os.Signal) error { return p.cmd.Process.Signal(signal) }

// Wait waits for the process to end by itself, and reports an unclean exit.
func (p *Process) Wait() error { return p.cmd.Wait() }

// Kill is kill -9. It fails only for a process that is already gone.
func (p *Process) Kill() {
	if p.cmd.Process != nil {
		_ = p.cmd.Process.Kill()
		_ = p.cmd.Wait()
	}
}

// Pause returns after d, or with an error as soon as ctx ends.
func Pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// FreeAddress returns an address on loopback at which nothing listens.
func FreeAddress(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}
