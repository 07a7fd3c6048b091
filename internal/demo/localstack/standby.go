package localstack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/gofrs/flock"
)

// A Postgres is a running server that a test may kill and start again.
type Postgres struct {
	URL string

	server *process
	site   *site
}

// StartStandby starts a streaming replica of the stack's database. It reaches
// the primary by upstream, which is the stack's URL or a proxy's.
func (s *Stack) StartStandby(ctx context.Context, upstream string) (*Postgres, error) {
	site, err := openSite(ctx, "", io.Discard)
	if err != nil {
		return nil, err
	}
	standby := &Postgres{site: site}
	if err := site.copyCluster(ctx, s, upstream); err != nil {
		return nil, errors.Join(err, site.close())
	}
	standby.server, standby.URL, err = site.startPostgres(ctx, Options{})
	if err != nil {
		return nil, errors.Join(err, site.close())
	}
	return standby, nil
}

func (s *site) copyCluster(ctx context.Context, primary *Stack, upstream string) error {
	password, err := os.ReadFile(primary.site.path(passwordFile))
	if err != nil {
		return err
	}
	data := s.path(clusterDir)
	if err := errors.Join(
		os.WriteFile(s.path(passwordFile), password, 0o600),
		os.Mkdir(data, 0o700),
		s.user.own(data),
	); err != nil {
		return fmt.Errorf("prepare the standby's folder: %w", err)
	}
	copying, err := s.spawn(ctx, "pg_basebackup", "", primary.PostgresTool("pg_basebackup"),
		"--dbname", upstream, "--pgdata", data, "--write-recovery-conf", "--checkpoint=fast", "--no-sync")
	if err != nil {
		return err
	}
	return copying.wait(ctx)
}

// Kill is kill -9. It returns once the server's children have noticed, and gone too.
func (p *Postgres) Kill(ctx context.Context) error {
	if err := p.server.kill(); err != nil {
		return err
	}
	held := flock.New(p.site.path("postgres" + pidSuffix))
	defer held.Close()
	_, err := held.TryLockContext(ctx, pollInterval)
	return err
}

// Restart starts a killed server as it was, and returns once it has recovered.
func (p *Postgres) Restart(ctx context.Context) error {
	if err := p.site.clearStaleLock(ctx); err != nil {
		return err
	}
	server, err := p.site.spawn(ctx, "postgres", "", p.server.cmd.Path, p.server.cmd.Args[1:]...)
	if err != nil {
		return err
	}
	p.server = server
	return server.awaitReady(ctx, func(ctx context.Context) error { return pingPostgres(ctx, p.URL) })
}

// Stop shuts a standby down, and removes its data. A stack stops its own server.
func (p *Postgres) Stop() error { return errors.Join(p.server.stop(), p.site.close()) }
