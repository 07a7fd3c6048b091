//go:build full

package ops_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"larder/internal/ops/backup"
)

const (
	first  = "000000010000000000000001"
	second = "000000010000000000000002"
	third  = "000000010000000000000003"
)

// A server is as much of a data folder as archiving looks at.
type server struct {
	*fakeArchive
	dir string
}

func (s *fakeArchive) server(identifier byte) server {
	s.t.Helper()
	dir := s.t.TempDir()
	s.must(os.Mkdir(filepath.Join(dir, "global"), 0o700))
	s.must(os.WriteFile(filepath.Join(dir, "global", "pg_control"), []byte{identifier, 0, 0, 0, 0, 0, 0, 0}, 0o600))
	return server{s, dir}
}

func (s server) push(name, content string) error {
	s.must(os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o600))
	return s.PushWAL(s.t.Context(), s.dir, filepath.Join(s.dir, name))
}

func (s server) fetch(name string) (string, error) {
	to := filepath.Join(s.t.TempDir(), "RECOVERYXLOG")
	if err := s.FetchWAL(s.t.Context(), s.dir, name, to, 0); err != nil {
		return "", err
	}
	content, err := os.ReadFile(to)
	return string(content), err
}

func TestArchivedWALIsNeverReplaced(t *testing.T) {
	t.Parallel()
	s := newFakeArchive(t)
	ours, another := s.server(1), s.server(2)
	s.must(errors.Join(ours.push(first, "ours"), ours.push(first, "ours"), another.push(first, "theirs")))
	if ours.push(first, "a copy's") == nil || ours.push("postgresql.conf", "") == nil {
		t.Error("took a second version, or what is no WAL")
	}
	if got, err := ours.fetch(first); got != "ours" || err != nil {
		t.Errorf("fetched %q, %v", got, err)
	}
}

func TestOnlyTheEndOfTheArchivePassesForItsEnd(t *testing.T) {
	t.Parallel()
	s := newFakeArchive(t)
	ours := s.server(1)
	s.must(errors.Join(ours.push(first, strings.Repeat("a record ", 100)), ours.push(third, "more")))
	for name, want := range map[string]error{
		second:                     backup.ErrDamaged,
		"000000010000000000000004": backup.ErrNotFound,
		"000000020000000000000002": backup.ErrNotFound,
		"00000002.history":         backup.ErrNotFound,
	} {
		if _, err := ours.fetch(name); !errors.Is(err, want) {
			t.Errorf("%s: %v, want %v", name, err, want)
		}
	}

	path := filepath.Join(s.dir, "backups", "postgres", "wal", "1", first+".gz.age")
	whole, err := os.ReadFile(path)
	s.must(err)
	flipped := slices.Clone(whole)
	flipped[len(whole)-20] ^= 1
	for _, content := range [][]byte{nil, whole[:len(whole)-1], flipped} {
		s.must(os.WriteFile(path, content, 0o600))
		if _, err := ours.fetch(first); !errors.Is(err, backup.ErrDamaged) {
			t.Errorf("%d of %d bytes: %v", len(content), len(whole), err)
		}
	}
}

func TestAGapBeforeALaterTimelineIsNoEnd(t *testing.T) {
	t.Parallel()
	// A segment is its timeline and its position.
	type segment [2]int
	name := func(s segment) string { return fmt.Sprintf("%08X%016X", s[0], s[1]) }
	for what, c := range map[string]struct {
		archived []segment
		asked    segment
		followed uint
		want     error
	}{
		"a failover's gap":                 {[]segment{{1, 1}, {2, 3}}, segment{1, 2}, 0, backup.ErrDamaged},
		"two failovers ago":                {[]segment{{1, 1}, {2, 3}, {10, 4}}, segment{1, 2}, 0, backup.ErrDamaged},
		"before the timeline that's named": {[]segment{{1, 1}, {2, 3}, {3, 2}}, segment{1, 2}, 2, backup.ErrDamaged},
		"a timeline's first segment":       {[]segment{{1, 1}, {1, 2}, {2, 3}}, segment{2, 2}, 0, backup.ErrDamaged},
		"the old timeline is named":        {[]segment{{1, 1}, {2, 3}}, segment{1, 2}, 1, backup.ErrNotFound},
		"the new timeline's end": {
			[]segment{{1, 1}, {1, 2}, {1, 3}, {1, 4}, {2, 2}}, segment{2, 3}, 0, backup.ErrNotFound,
		},
		"the old one is asked for it too": {[]segment{{1, 1}, {2, 2}}, segment{1, 3}, 0, backup.ErrNotFound},
		"an abandoned timeline goes on":   {[]segment{{1, 1}, {2, 9}, {3, 2}}, segment{1, 3}, 0, backup.ErrNotFound},
	} {
		s := newFakeArchive(t).server(1)
		for _, archived := range c.archived {
			s.must(s.push(name(archived), "records"))
		}
		err := s.FetchWAL(t.Context(), s.dir, name(c.asked), filepath.Join(s.dir, "fetched"), c.followed)
		if !errors.Is(err, c.want) {
			t.Errorf("%s: %v, want %v", what, err, c.want)
		}
	}
}
