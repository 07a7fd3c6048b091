//go:build full

package ops_test

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"filippo.io/age"

	"larder/internal/ops/backup"
	"larder/internal/ops/rotate"
	"larder/internal/platform/keyring"
)

const ageHeader = "age-encryption.org/v1\n"

func TestNothingInTheBackupsCanBeReadWithoutTheSecret(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.Owner.TryUpload("CERTIFICATE", certificate).OK()
	leaver, unsafe := s.Customer(), s.Product(2580, 5)
	leaver.Mutate("accountClose").OK()
	recall(s, unsafe)
	backUp(t, s)

	// As with the age tool, and the key that "larder secret backup-key" prints.
	identities, err := age.ParseIdentities(strings.NewReader(keyring.FormatBackupKeys(s.App.Keys.BackupKeys())))
	s.Must(err)
	var decrypted []string
	for file, err := range s.App.Files.List(t.Context(), backup.Folder) {
		s.Must(err)
		content, err := os.ReadFile(storagePath(s, file.Key))
		s.Must(err)
		for _, private := range []string{"PGDMP", "%PDF", "argon2", "瘦肉精", leaver.ID, "AGE-SECRET-KEY"} {
			if strings.Contains(file.Key+string(content), private) {
				t.Errorf("%s shows %q", file.Key, private)
			}
		}
		if strings.HasSuffix(file.Key, ".age") {
			plain, err := age.Decrypt(bytes.NewReader(content), identities...)
			s.Must(err)
			content, err = io.ReadAll(plain)
			s.Must(err)
			decrypted = append(decrypted, string(content[:4]))
		}
	}
	if got := fmt.Sprint(decrypted); got != "[PGDM %PDF]" {
		t.Errorf("the encrypted files start with %s, want a dump and the certificate", got)
	}
}

// A change here would make every backup that exists unreadable.
func TestASecretAlwaysGivesTheSameKey(t *testing.T) {
	t.Parallel()
	const want = "c565d55619a9e3719e8ccaef8baf7d18764ba0f17e63aaca1ed91de146b11128"
	identity := newFakeArchive(t).Keys[0].Identity.String()
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(identity))); got != want {
		t.Errorf("the key's checksum is %s, want %s", got, want)
	}
}

func TestABackupNeedsNoSecretButRefusesAWrongOne(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.Customer()
	if _, err := s.Backups(settings{"LARDER_SECRET": strings.Repeat("typo", 9)}).Dump(t.Context()); err == nil {
		t.Error("made a backup that the shop's secret does not decrypt")
	}
	secretless := s.App.Backups.Archive
	secretless.Keys = nil
	_, err := secretless.Dump(t.Context(), connect(t, s))
	s.Must(err)
	into := newTarget(t, s, nil)
	if _, err := into.Restore(t.Context(), ""); err != nil || into.count(t, "users") != 1 {
		t.Errorf("restore: %v", err)
	}

	s.Must(os.Remove(storagePath(s, "backups/public-key.json")))
	if _, err := secretless.Dump(t.Context(), connect(t, s)); !errors.Is(err, backup.ErrNoPublicKey) {
		t.Errorf("with no key at all: %v", err)
	}
}

func TestAfterAChangeOfTheSecretTheNewOneIsEnough(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	key := keyOf(t, s, s.Owner.TryUpload("CERTIFICATE", certificate).OK().Text("asset.id"))
	unsafe := s.Product(2580, 5)
	before := backUp(t, s)
	older := dumpNames(t, s)[0]
	recall(s, unsafe)

	old := s.Env["LARDER_SECRET"]
	s.Env["LARDER_SECRET"], s.Env["LARDER_SPARE_SECRET"] = strings.Repeat("later", 8), old
	restarted := s.AddServer()
	s.Exec("UPDATE secrets SET used_at = now() - interval '1 minute'")
	_, err := rotate.Run(t.Context(), restarted.App.Env, func(int) {})
	s.Must(err)
	s.Advance(time.Second)
	if after := backUp(t, s); after.Done != before.Done || len(copiesOf(s, key)) != 1 {
		t.Errorf("copied %+v, and the copies are %v; want one, made anew", after, copiesOf(s, key))
	}

	s.Must(os.Remove(storagePath(s, key)))
	newAlone := settings{"LARDER_SPARE_SECRET": ""}
	r, err := newTarget(t, s, newAlone).Restore(t.Context(), "")
	if err != nil || r.Unfinished != nil || r.Files.Done != 1 {
		t.Errorf("the latest, with the new secret: %+v, %v", r, err)
	}
	refused := newTarget(t, s, newAlone)
	if _, err := refused.Restore(t.Context(), older); !errors.Is(err, backup.ErrWrongSecret) {
		t.Errorf("the older one, with the new secret: %v", err)
	}
	refused.wantEmpty(t)
	both := newTarget(t, s, nil)
	r, err = both.Restore(t.Context(), older)
	if err != nil || r.Unfinished != nil || both.count(t, "product_batches WHERE status = 'recalled'") != 1 {
		t.Errorf("the older one, with both: %+v, %v", r, err)
	}
	// The journal has moved on to the new secret, and is not passed over for that.
	oldAlone := settings{"LARDER_SECRET": old, "LARDER_SPARE_SECRET": ""}
	if r, err := newTarget(t, s, oldAlone).Restore(t.Context(), older); err != nil || r.Unfinished == nil {
		t.Errorf("the older one, with the old secret: %+v, %v", r, err)
	}
}

func TestWALIsEncryptedWithoutTheSecret(t *testing.T) {
	t.Parallel()
	s := newFakeArchive(t)
	ours := s.server(1)
	keys := s.Keys
	s.Keys = nil
	if err := ours.push(first, "an address"); !errors.Is(err, backup.ErrNoPublicKey) {
		t.Errorf("before the key is published: %v", err)
	}
	s.Keys = keys
	s.must(s.PublishKey(t.Context()))
	s.Keys = nil
	s.must(errors.Join(ours.push(first, "an address"), ours.push(first, "an address")))
	if ours.push(first, "another") == nil {
		t.Error("took a second version")
	}
	// It must not pass for the end of the archive.
	if _, err := ours.fetch(first); !errors.Is(err, backup.ErrWrongSecret) {
		t.Errorf("a fetch without the secret: %v", err)
	}
	s.Keys = keys
	if got, err := ours.fetch(first); got != "an address" || err != nil {
		t.Errorf("fetched %q, %v", got, err)
	}
}

func TestWhatTheFirstReleaseLeftReadableIsEncrypted(t *testing.T) {
	t.Parallel()
	s := newFakeArchive(t)
	ours := s.server(1)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write([]byte("records"))
	s.must(errors.Join(err, packer.Close()))
	s.put("", "postgres/wal/1/"+first+".gz", time.Hour, packed.Bytes())
	s.add("base", ".tar.gz", 0, "whole", backup.Manifest{Cluster: "1", FirstWAL: first})
	s.add("dumps", ".dump", 1, "whole", backup.Manifest{})
	s.add("dumps", ".dump", 2, "whole", backup.Manifest{})
	readable := func() (keys []string) {
		s.must(s.Prune(t.Context()))
		for file, err := range s.Store.List(t.Context(), "") {
			s.must(err)
			content, err := os.ReadFile(filepath.Join(s.dir, file.Key))
			s.must(err)
			if !strings.HasSuffix(file.Key, ".json") && !bytes.HasPrefix(content, []byte(ageHeader)) {
				keys = append(keys, s.labels[file.Key])
			}
		}
		return keys
	}
	wantWAL := func() {
		t.Helper()
		s.must(ours.push(first, "records"))
		if got, err := ours.fetch(first); got != "records" || err != nil || ours.push(first, "others") == nil {
			t.Errorf("fetched %q, %v; or took a second version", got, err)
		}
	}

	wantWAL()
	if got := fmt.Sprint(readable()); got != "[dumps 1]" {
		t.Errorf("readable: %s, want only the dump with which to go back to that release", got)
	}
	wantWAL()
	later := s.Now().Add(6 * day)
	s.Now = func() time.Time { return later }
	if got := readable(); len(got) > 0 {
		t.Errorf("readable after a week: %v", got)
	}

	m, err := s.Manifest(t.Context(), backup.Dumps, "")
	s.must(err)
	encrypted, err := os.ReadFile(filepath.Join(s.dir, "backups/postgres/dumps", m.Name+".dump.age"))
	s.must(err)
	plain, err := age.Decrypt(bytes.NewReader(encrypted), s.Keys[0].Identity)
	s.must(err)
	content, err := io.ReadAll(plain)
	if string(content) != "whole" || err != nil || m.SHA256 != fmt.Sprintf("%x", sha256.Sum256(encrypted)) {
		t.Errorf("the dump holds %q, %v; its manifest is %+v", content, err, m)
	}
}

func TestBackupsThatStayInTheEarlierPlaceAreEncryptedAndExpire(t *testing.T) {
	t.Parallel()
	s, earlier := newShop(t), newFakeArchive(t)
	earlier.Now = s.Now
	earlier.add("dumps", ".dump", 10, "whole", backup.Manifest{})
	earlier.add("dumps", ".dump", 40, "whole", backup.Manifest{})

	moved := s.Backups(settings{
		"LARDER_STORAGE_URL": "file://" + earlier.dir,
		"LARDER_BACKUP_URL":  "file://" + t.TempDir(),
	})
	s.Must(moved.Prune(t.Context()))
	left, err := filepath.Glob(filepath.Join(earlier.dir, "backups/postgres/dumps/*.dump*"))
	if err != nil || len(left) != 1 || !strings.HasSuffix(left[0], ".age") {
		t.Errorf("left: %v, %v; want the newer dump, encrypted", left, err)
	}
}
