// Package localstack gives the demo and the tests a PostgreSQL and a Valkey,
// on Linux and macOS, as root or not, without Docker.
//
// The database is the first of these that can be had:
//
//  1. the one that LARDER_DEV_DATABASE_URL names;
//  2. a cluster of our own, run by a pinned PostgreSQL from conda-forge;
//  3. a cluster of our own, run by a PostgreSQL already on the machine.
//
// Valkey is found as in 2 and 3, and the stack does without it if need be.
// The servers listen on free loopback ports and ask for a password. Root runs
// them as nobody.
package localstack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"
)

// databaseSetting is deliberately not the production setting: a shell that is
// set up for the real shop must not point the demo or the tests at it.
const databaseSetting = "LARDER_DEV_DATABASE_URL"

// Options says where and how a stack runs.
type Options struct {
	// Dir holds the data, for one stack at a time. Empty means a temporary
	// folder that Stop removes.
	Dir string
	// Durable keeps commits across a power cut. Tests leave it off, for speed.
	Durable bool
	// Parameters are further settings for PostgreSQL, each as name=value.
	Parameters []string
	// Log, if not nil, receives progress lines.
	Log io.Writer
}

// A Stack is a running PostgreSQL and, usually, a Valkey.
type Stack struct {
	// DatabaseURL names an existing database. Unless it is External, the role
	// is a superuser.
	DatabaseURL string
	// ValkeyURL is empty when there is no Valkey.
	ValkeyURL string
	// External reports that DatabaseURL came from LARDER_DEV_DATABASE_URL.
	External bool
	// Postgres is nil if the database is External.
	Postgres *Postgres

	site   *site
	valkey *Valkey
}

// Start returns once the servers answer. The context bounds only the start:
// they then run until Stop, and Ctrl-C does not reach them, so that the caller
// can drain first.
func Start(ctx context.Context, opts Options) (*Stack, error) {
	site, err := openSite(ctx, opts.Dir, cmp.Or(opts.Log, io.Discard))
	if err != nil {
		return nil, err
	}
	s := &Stack{site: site}
	if err := s.addDatabase(ctx, opts); err != nil {
		return nil, errors.Join(err, s.Stop())
	}
	if err := s.addValkey(ctx); err != nil {
		if ctx.Err() != nil {
			return nil, errors.Join(ctx.Err(), s.Stop())
		}
		site.logf("Going on without Valkey: %v", err)
	}
	return s, nil
}

// Stop shuts down all that Start started and frees the folder. It is safe to
// repeat.
func (s *Stack) Stop() error {
	var err error
	if s.Postgres != nil {
		err = s.Postgres.server.stop()
	}
	if s.valkey != nil {
		err = errors.Join(err, s.valkey.server.stop())
	}
	return errors.Join(err, s.site.close())
}

// PostgresPID returns the id of PostgreSQL's first process. The stack must not be External.
func (s *Stack) PostgresPID() int { return s.Postgres.server.cmd.Process.Pid }

// PostgresTool returns the path of one of PostgreSQL's programs, such as pgbench. The stack must not be External.
func (s *Stack) PostgresTool(name string) string {
	return filepath.Join(filepath.Dir(s.Postgres.server.cmd.Path), name)
}

func (s *Stack) addDatabase(ctx context.Context, opts Options) error {
	if url := os.Getenv(databaseSetting); url != "" {
		if err := pingPostgres(ctx, url); err != nil {
			return fmt.Errorf("%s: %w", databaseSetting, err)
		}
		s.DatabaseURL = url
		s.External = true
		return nil
	}
	server, url, err := s.site.startPostgres(ctx, opts)
	if err != nil {
		return err
	}
	s.Postgres = &Postgres{URL: url, server: server, site: s.site}
	s.DatabaseURL = url
	return nil
}

func (s *Stack) addValkey(ctx context.Context) error {
	if s.External {
		// Someone who brings a database may be unable to reach conda-forge, and
		// should not wait long for something optional.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, 45*time.Second)
		defer cancel()
	}
	valkey, err := s.site.startValkey(ctx, 0)
	if err != nil {
		return err
	}
	s.valkey = valkey
	s.ValkeyURL = valkey.URL
	return nil
}
