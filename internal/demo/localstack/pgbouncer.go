package localstack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
)

// The pool is small and used round-robin, so that a client seldom meets the same connection twice.
const pgbouncerConfig = `[databases]
* = host=%s port=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users.txt
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
max_client_conn = 400
`

// A PgBouncer is a running pooler in transaction mode. It is for tests.
type PgBouncer struct {
	URL string

	server *process
	site   *site
}

// StartPgBouncer starts the machine's own PgBouncer, since conda-forge has none, for the role and the server of a URL.
func StartPgBouncer(ctx context.Context, upstream string) (*PgBouncer, error) {
	site, err := openSite(ctx, "", io.Discard)
	if err != nil {
		return nil, err
	}
	b := &PgBouncer{site: site}
	if err := b.start(ctx, upstream); err != nil {
		return nil, errors.Join(err, site.close())
	}
	return b, nil
}

func (b *PgBouncer) start(ctx context.Context, upstream string) error {
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/pgbouncer") // Debian's, which is only on root's PATH
	}
	if err != nil {
		return errors.New(`no PgBouncer: "apt install pgbouncer" or "brew install pgbouncer"`)
	}
	u, err := url.Parse(upstream)
	if err != nil {
		return err
	}
	write := func(name, format string, args ...any) error {
		path := b.site.path(name)
		content := fmt.Appendf(nil, format, args...)
		return errors.Join(os.WriteFile(path, content, 0o600), b.site.user.own(path))
	}
	password, _ := u.User.Password()
	return onPort(ctx, 0, func(port int) error {
		if err := errors.Join(
			write("users.txt", "%q %q\n", u.User.Username(), password),
			write("pgbouncer.ini", pgbouncerConfig, u.Hostname(), u.Port(), port),
		); err != nil {
			return fmt.Errorf("write PgBouncer's settings: %w", err)
		}
		if b.server, err = b.site.spawn(ctx, "pgbouncer", "", program, "pgbouncer.ini"); err != nil {
			return err
		}
		pooled := *u
		pooled.Host = loopback(port)
		b.URL = pooled.String()
		return b.server.awaitReady(ctx, func(ctx context.Context) error { return pingPostgres(ctx, b.URL) })
	})
}

// Stop ends the pooler, without waiting for its clients.
func (b *PgBouncer) Stop() error { return errors.Join(b.server.kill(), b.site.close()) }
