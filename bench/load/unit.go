package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"time"
)

var transactions = regexp.MustCompile(`actually processed: (\d+)`)

// measureUnit notes what one warm pgbench transaction costs PostgreSQL.
func (r *report) measureUnit(ctx context.Context, s *store) error {
	if !*unit {
		return nil
	}
	fmt.Fprintln(os.Stderr, "Measuring pgbench")
	if len(r.units) == 0 {
		if _, err := s.App.Pool.Exec(ctx, "CREATE DATABASE pgbench"); err != nil {
			return err
		}
		if _, err := s.pgbench(ctx, "--initialize", "--init-steps=dtGvp", "--scale=32"); err != nil {
			return err
		}
	}
	run := func(ctx context.Context, length time.Duration) (o outcome, err error) {
		out, err := s.pgbench(ctx, "--protocol=prepared", "--client=32", "--jobs=2", "--no-vacuum", fmt.Sprint("--time=", int(length.Seconds())))
		if err != nil {
			return o, err
		}
		match := transactions.FindSubmatch(out)
		if match == nil {
			return o, fmt.Errorf("pgbench gave no count:\n%s", out)
		}
		o.operations, err = strconv.Atoi(string(match[1]))
		return o, err
	}
	// Each page's first change after loading costs more than any later one.
	if _, err := run(ctx, *length); err != nil {
		return err
	}
	measured, err := s.measure(ctx, "pgbench", func(ctx context.Context) (outcome, error) { return run(ctx, *length) })
	r.units = append(r.units, measured.milliseconds(postgres))
	return err
}

func (s *store) pgbench(ctx context.Context, args ...string) ([]byte, error) {
	config := s.App.Pool.Config().ConnConfig
	cmd := exec.CommandContext(ctx, s.Stack.PostgresTool("pgbench"), args...)
	cmd.Env = []string{"PGHOST=" + config.Host, fmt.Sprint("PGPORT=", config.Port), "PGUSER=" + config.User, "PGPASSWORD=" + config.Password, "PGDATABASE=pgbench"}
	out, err := cmd.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("pgbench: %w\n%s", err, out)
	}
	return out, nil
}
