//go:build full

package ops_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"larder/internal/ops/backup"
	"larder/internal/platform/blob"
	"larder/internal/platform/keyring"
)

// A fakeArchive is an archive whose files are made up. It names each by its folder and age, or for WAL by its name.
type fakeArchive struct {
	backup.Archive
	t      *testing.T
	dir    string
	labels map[string]string
}

func newFakeArchive(t *testing.T) *fakeArchive {
	t.Helper()
	dir, now := t.TempDir(), time.Now()
	keys, err := keyring.New("a secret that only the tests ever use", "")
	if err != nil {
		t.Fatal(err)
	}
	archive := backup.Archive{
		Store: &blob.Folder{Dir: dir},
		Keys:  keys.BackupKeys(),
		Now:   func() time.Time { return now },
	}
	return &fakeArchive{Archive: archive, t: t, dir: dir, labels: map[string]string{}}
}

func (s *fakeArchive) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *fakeArchive) put(label, key string, age time.Duration, content []byte) {
	s.t.Helper()
	key = backup.Folder + key
	s.labels[key] = label
	s.must(s.Store.Put(s.t.Context(), key, "", content))
	s.must(os.Chtimes(filepath.Join(s.dir, key), time.Time{}, s.Now().Add(-age)))
}

// add puts a backup in the archive, whose file is whole if content is "whole".
func (s *fakeArchive) add(folder, suffix string, days int, content string, m backup.Manifest) {
	s.t.Helper()
	age := time.Duration(days)*day + time.Hour
	m.FinishedAt = s.Now().Add(-age)
	m.Name = m.FinishedAt.UTC().Format("20060102-150405-abcd")
	m.SHA256 = fmt.Sprintf("%x", sha256.Sum256([]byte("whole")))
	manifest, err := json.Marshal(m)
	s.must(err)
	label, key := fmt.Sprint(folder, " ", days), "postgres/"+folder+"/"+m.Name
	s.put(label, key+suffix, age, []byte(content))
	s.put(label+" manifest", key+".json", age, manifest)
}

func (s *fakeArchive) wantPruned(want ...string) {
	s.t.Helper()
	s.must(s.Prune(s.t.Context()))
	for file, err := range s.Store.List(s.t.Context(), "") {
		s.must(err)
		delete(s.labels, strings.TrimSuffix(file.Key, ".age")) // what is kept may have been encrypted
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(maps.Values(s.labels))); diff != "" {
		s.t.Errorf("pruned (-want +got):\n%s", diff)
	}
}

func TestDumpsAreKeptThirtyDays(t *testing.T) {
	t.Parallel()
	s := newFakeArchive(t)
	for _, days := range []int{0, 29, 30} {
		s.add("dumps", ".dump", days, "whole", backup.Manifest{})
	}
	s.put("being written", "postgres/dumps/.part-1", time.Hour, nil)
	s.put("left by a kill", "postgres/dumps/.part-2", 2*day, nil)
	s.put("without a manifest", "postgres/dumps/20260101-000000-abcd.dump", 2*day, nil)
	s.put("inventory 29", "files/a.csv.gz", 29*day, nil)
	s.put("inventory 31", "files/b.csv.gz", 31*day, nil)
	s.wantPruned("dumps 30", "dumps 30 manifest", "left by a kill", "without a manifest", "inventory 31")
}

func TestTheLastGoodDumpIsKeptHoweverOld(t *testing.T) {
	t.Parallel()
	s := newFakeArchive(t)
	for days, content := range map[int]string{1: "whol", 40: "whale", 50: "whole", 60: "whole"} {
		s.add("dumps", ".dump", days, content, backup.Manifest{})
	}
	s.wantPruned("dumps 60", "dumps 60 manifest")
}

func TestAnyMomentOfTheLastSevenDaysStaysInReach(t *testing.T) {
	t.Parallel()
	s := newFakeArchive(t)
	segment := func(timeline, n int) string { return fmt.Sprintf("%08X%016X", timeline, n) }
	// The segment of a day is 100 less its age. The newest base from before the week is damaged.
	for days, content := range map[int]string{0: "whole", 6: "whole", 8: "whale", 9: "whole", 10: "whole"} {
		s.add("base", ".tar.gz", days, content, backup.Manifest{Cluster: "1", FirstWAL: segment(1, 100-days)})
	}
	for label, file := range map[string]struct {
		name string
		days int
	}{
		"before the oldest base": {"1/" + segment(1, 90), 10},
		"its first":              {"1/" + segment(1, 91), 9},
		"of a later timeline":    {"1/" + segment(2, 92), 8},
		"a history":              {"1/00000002.history", 20},
		"recent, with no base":   {"2/" + segment(1, 99), 6},
		"old, with no base":      {"2/" + segment(1, 98), 8},
	} {
		s.put(label, "postgres/wal/"+file.name+".gz", time.Duration(file.days)*day, nil)
	}
	s.wantPruned("base 10", "base 10 manifest", "before the oldest base", "old, with no base")
}
