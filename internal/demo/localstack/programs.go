package localstack

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"larder/internal/demo/localstack/conda"
)

const (
	pinnedPostgres = 16
	oldestPostgres = 15
)

var (
	postgresEnv = conda.Env{Package: "postgresql=16.14", Extras: []string{"pgvector=0.7.4"}}
	valkeyEnv   = conda.Env{Package: "valkey-server=9.1.0"}
)

// postgresPlaces are where packages put PostgreSQL's programs, off the PATH.
var postgresPlaces = []string{
	"/usr/lib/postgresql/*/bin",
	"/usr/pgsql-*/bin",
	"/opt/homebrew/opt/postgresql*/bin",
	"/usr/local/opt/postgresql*/bin",
	"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin",
}

var errNoPostgres = errors.New("no usable PostgreSQL")

// ErrNoValkey reports that Valkey could neither be installed nor found.
var ErrNoValkey = errors.New("no Valkey: install valkey-server or redis-server")

const postgresAdvice = `Do one of these, and run again:
  - install PostgreSQL %[1]s: "apt install postgresql" (Debian, Ubuntu),
    "dnf install postgresql-server postgresql-contrib" (Fedora) or "brew install postgresql@%[2]d" (macOS);
  - put micromamba on the PATH, with conda-forge or a mirror of it in reach;
  - set %[3]s to an empty database on PostgreSQL %[4]d or later`

// findPostgres returns the folder that holds postgres and initdb. A cluster
// can be run only by the major version that made it; major is 0 for a new one.
func (s *site) findPostgres(ctx context.Context, major int) (string, error) {
	if major == 0 || major == pinnedPostgres {
		bin, err := s.installer.Install(ctx, postgresEnv)
		if err == nil {
			_, err = s.postgresMajor(ctx, bin)
		}
		if err == nil {
			return bin, nil
		}
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		s.logf("Looking for a PostgreSQL on this machine, since the pinned one cannot be had: %v", err)
	}
	for _, bin := range postgresCandidates(ctx) {
		found, err := s.postgresMajor(ctx, bin)
		if err == nil && found >= oldestPostgres && (major == 0 || major == found) {
			s.logf("Using PostgreSQL %d from %s.", found, bin)
			return bin, nil
		}
	}
	wanted := fmt.Sprintf("%d or later", oldestPostgres)
	if major != 0 {
		wanted = fmt.Sprintf("%d, which made %s (or delete that folder)", major, s.path(clusterDir))
	}
	advice := fmt.Sprintf(postgresAdvice, wanted, max(major, pinnedPostgres), databaseSetting, oldestPostgres)
	return "", fmt.Errorf("%w. %s", errNoPostgres, advice)
}

// postgresCandidates lists the user's own choice first, then newer before older.
func postgresCandidates(ctx context.Context) []string {
	var dirs []string
	if program, err := exec.LookPath("postgres"); err == nil {
		dirs = append(dirs, filepath.Dir(program))
	}
	if out, err := exec.CommandContext(ctx, "pg_config", "--bindir").Output(); err == nil {
		dirs = append(dirs, strings.TrimSpace(string(out)))
	}
	for _, pattern := range postgresPlaces {
		matches, _ := filepath.Glob(pattern) // fails only on a malformed pattern
		slices.Reverse(matches)
		dirs = append(dirs, matches...)
	}
	return dirs
}

var versionPattern = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// postgresMajor asks as the servers' account, so an answer also shows that the
// account can run these programs. Client-only installations have no initdb.
func (s *site) postgresMajor(ctx context.Context, bin string) (int, error) {
	out, err := s.user.command(ctx, s.dir, filepath.Join(bin, "initdb"), "--version").Output()
	if err != nil {
		return 0, fmt.Errorf("run initdb in %s: %w", bin, err)
	}
	match := versionPattern.FindSubmatch(out)
	if match == nil {
		return 0, fmt.Errorf("initdb in %s gives its version as %q", bin, out)
	}
	return strconv.Atoi(string(match[1]))
}

// findValkey returns the path of a Valkey or Redis server.
func (s *site) findValkey(ctx context.Context) (string, error) {
	candidates := []string{"valkey-server", "redis-server"}
	bin, installErr := s.installer.Install(ctx, valkeyEnv)
	if installErr == nil {
		candidates = slices.Insert(candidates, 0, filepath.Join(bin, "valkey-server"))
	}
	for _, candidate := range candidates {
		program, err := exec.LookPath(candidate)
		if err != nil {
			continue
		}
		if err := s.user.command(ctx, s.dir, program, "--version").Run(); err == nil {
			return program, nil
		}
	}
	return "", errors.Join(ErrNoValkey, installErr)
}
