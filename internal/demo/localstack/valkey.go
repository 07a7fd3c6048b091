package localstack

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"time"
)

// valkeyPassword lasts as long as this process, so that a Valkey restarted on
// the same port has the same URL.
var valkeyPassword = rand.Text()

// valkeyConfig goes to standard input, where ps does not show the password.
const valkeyConfig = `bind 127.0.0.1
port %d
requirepass %s
save ""
`

// A Valkey is a running server that keeps nothing on disk.
type Valkey struct {
	URL  string
	Port int

	server *process
	site   *site
}

// StartValkey starts a Valkey apart from any stack, for tests that take it
// away and bring it back. Port 0 picks a free one; starting again on the same
// port gives the same URL. If there is none to run, the error is [ErrNoValkey].
func StartValkey(ctx context.Context, port int) (*Valkey, error) {
	site, err := openSite(ctx, "", io.Discard)
	if err != nil {
		return nil, err
	}
	valkey, err := site.startValkey(ctx, port)
	if err != nil {
		return nil, errors.Join(err, site.close())
	}
	return valkey, nil
}

// PID returns the id of the server's process.
func (v *Valkey) PID() int { return v.server.cmd.Process.Pid }

// Stop shuts the server down, and all its data is lost. It is safe to repeat.
func (v *Valkey) Stop() error {
	return errors.Join(v.server.stop(), v.site.close())
}

// Kill is Stop by kill -9.
func (v *Valkey) Kill() error { return errors.Join(v.server.kill(), v.site.close()) }

func (s *site) startValkey(ctx context.Context, port int) (*Valkey, error) {
	program, err := s.findValkey(ctx)
	if err != nil {
		return nil, err
	}
	v := &Valkey{site: s}
	err = onPort(ctx, port, func(port int) error {
		v.Port = port
		v.URL = fmt.Sprintf("redis://default:%s@%s", valkeyPassword, loopback(port))
		v.server, err = s.spawn(ctx, "valkey", fmt.Sprintf(valkeyConfig, port, valkeyPassword), program, "-")
		if err != nil {
			return err
		}
		return v.server.awaitReady(ctx, v.ping)
	})
	if err != nil {
		return nil, err
	}
	return v, nil
}

// ping signs in, which also shows that what answers on the port is ours.
func (v *Valkey) ping(ctx context.Context) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", loopback(v.Port))
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := conn.SetDeadline(time.Now().Add(time.Second)); err != nil {
		return err
	}
	if _, err := io.WriteString(conn, "AUTH "+valkeyPassword+"\r\n"); err != nil {
		return err
	}
	reply, err := bufio.NewReader(conn).ReadString('\n')
	if err == nil && reply != "+OK\r\n" {
		return fmt.Errorf("valkey answered %q", reply)
	}
	return err
}
