//go:build full

package ops_test

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
	"larder/internal/ops/backup"
	"larder/internal/shop"
)

var certificate = []byte("%PDF-1.4\n% quarantine certificate 3101234567\n%%EOF\n")

// storagePath returns the path of a key in the shop's storage.
func storagePath(s *shoptest.Shop, key string) string {
	return filepath.Join(s.App.Settings.Storage.Dir, key)
}

func keyOf(t *testing.T, s *shoptest.Shop, assetID string) (key string) {
	t.Helper()
	s.Must(s.App.Pool.QueryRow(t.Context(), "SELECT key FROM assets WHERE id = $1", assetID).Scan(&key))
	return key
}

// backUp does what "larder backup" does.
func backUp(t *testing.T, s *shoptest.Shop) backup.FileReport {
	t.Helper()
	b := s.Backups(nil)
	_, dumpErr := b.Dump(t.Context())
	files, filesErr := b.CopyFiles(t.Context())
	s.Must(errors.Join(dumpErr, filesErr, b.Prune(t.Context())))
	return files
}

func copiesOf(s *shoptest.Shop, key string) []string {
	found, err := filepath.Glob(filepath.Join(s.App.Settings.BackupStorage.Dir, "backups/uploads/*", key+".*"))
	s.Must(err)
	return found
}

func TestUploadedFilesOutliveTheLossOfTheirStorage(t *testing.T) {
	t.Parallel()
	s := newShop(t, settings{"LARDER_BACKUP_URL": "file://" + t.TempDir()})
	certificateURL := s.Owner.TryUpload("CERTIFICATE", certificate).OK().Text("asset.url")
	if files := backUp(t, s); files.All != 1 || files.Done != 1 {
		t.Errorf("the first backup: %+v", files)
	}
	s.Advance(time.Second)
	picture := s.Owner.TryUpload("PRODUCT", s.Picture()).OK().Text("asset.url")
	served := s.Download(picture).Content
	if files := backUp(t, s); files.All != 2 || files.Done != 1 {
		t.Errorf("the second backup: %+v, want only the new file copied", files)
	}
	if _, err := os.Stat(storagePath(s, "backups")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("backups beside the uploaded files: %v, want none", err)
	}

	s.Must(os.RemoveAll(storagePath(s, "")))
	if files := restore(t, s).Files; files.Done != 2 || len(files.Lost) > 0 {
		t.Errorf("the restore: %+v", files)
	}
	for url, want := range map[string][]byte{certificateURL: certificate, picture: served} {
		if got := s.Download(url); got.Status != http.StatusOK || !bytes.Equal(got.Content, want) {
			t.Errorf("%s: status %d, %d bytes; want the %d that were stored", url, got.Status, len(got.Content), len(want))
		}
	}
}

func TestTheWorkerPutsBackAFileThatStorageHasLost(t *testing.T) {
	t.Parallel()
	s := newShop(t, settings{"LARDER_BACKUPS": "true"})
	picture := s.Owner.Upload("PRODUCT")
	s.Owner.Mutate("productImagesSet(id: ?, imageIds: ?)", s.Product(2580, 0).ID, []string{picture}).OK()
	s.Work()
	path := storagePath(s, keyOf(t, s, picture))
	s.Must(os.Remove(path))
	s.AdvanceAndWork(day)
	if _, err := os.Stat(path); err != nil {
		t.Error(err)
	}
}

func TestTheCopyOfAnErasedFileGoesWithTheDumpsThatNameIt(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	leaver := s.Customer()
	avatar := leaver.Upload("AVATAR")
	leaver.Mutate("avatarSet(imageId: ?)", avatar).OK()
	key := keyOf(t, s, avatar)
	backUp(t, s)
	leaver.Mutate("accountClose").OK()

	for _, step := range []struct{ days, copies int }{{0, 1}, {29, 1}, {1, 0}} {
		s.Advance(day * time.Duration(step.days))
		_, err := s.App.Backups.CopyFiles(t.Context())
		if got := copiesOf(s, key); err != nil || len(got) != step.copies {
			t.Errorf("at %s the copies are %v, %v; want %d", s.Now(), got, err, step.copies)
		}
	}
}

func TestAFileThatARestoreHasForgottenIsRemoved(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	customer := s.Customer()
	known := customer.Upload("AVATAR")
	customer.Mutate("avatarSet(imageId: ?)", known).OK()
	backUp(t, s)
	forgotten := customer.Upload("REVIEW")
	knownPath := storagePath(s, keyOf(t, s, known))
	forgottenPath := storagePath(s, keyOf(t, s, forgotten))
	exists := func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}

	restore(t, s)
	s.Work()
	if !exists(forgottenPath) {
		t.Error("it is gone while a later backup may still need it")
	}
	s.AdvanceAndWork(30 * day)
	if exists(forgottenPath) || !exists(knownPath) {
		t.Errorf("after 30 days, the forgotten file is there: %t, and the known one: %t",
			exists(forgottenPath), exists(knownPath))
	}
}

func TestAFileThatIsCutOffDoesNotReplaceItsCopy(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	key := keyOf(t, s, s.Owner.TryUpload("CERTIFICATE", certificate).OK().Text("asset.id"))
	backUp(t, s)
	s.Must(os.Truncate(storagePath(s, key), 10))

	// A new secret has every file copied again.
	changed := s.Backups(settings{
		"LARDER_SECRET":       strings.Repeat("later", 8),
		"LARDER_SPARE_SECRET": s.Env["LARDER_SECRET"],
	})
	if files, err := changed.CopyFiles(t.Context()); err != nil || len(files.Lost) != 1 || len(copiesOf(s, key)) != 1 {
		t.Errorf("copied %+v, %v; the copies are %v", files, err, copiesOf(s, key))
	}
}

func TestACustomersFileIsCopiedOnlyOnceItIsAttached(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	customer := s.Customer()
	customer.Upload("AFTER_SALE")
	customer.Upload("REVIEW")
	avatar := customer.Upload("AVATAR")
	if files := backUp(t, s); files.All != 0 {
		t.Errorf("with nothing attached: %+v", files)
	}
	s.Advance(time.Second)
	customer.Mutate("avatarSet(imageId: ?)", avatar).OK()
	if files := backUp(t, s); files.All != 1 || len(copiesOf(s, keyOf(t, s, avatar))) != 1 {
		t.Errorf("with the avatar attached: %+v", files)
	}
}

const oldAvatar, movedAvatar = "avatars/old.jpeg", "private-avatars/old.jpeg"

// storeOldAvatar stores a customer's avatar with its metadata, as release 0.1.0 did, and returns its size.
func storeOldAvatar(t *testing.T, s *shoptest.Shop) int {
	t.Helper()
	var plain bytes.Buffer
	s.Must(jpeg.Encode(&plain, image.NewGray(image.Rect(0, 0, 8, 8)), nil))
	photo := slices.Concat([]byte("\xFF\xD8\xFF\xFE\x00\x0A31.2304N"), plain.Bytes()[2:])
	id, customer := shop.NewID().String(), s.Customer()
	s.Must(s.App.Files.Put(t.Context(), oldAvatar, "image/jpeg", photo))
	s.Exec(`INSERT INTO assets (id, purpose, uploader_id, key, content_type, bytes, width, height, created_at)
		VALUES ($1, 'avatar', $2, $3, 'image/jpeg', $4, 8, 8, $5)`, id, customer.ID, oldAvatar, len(photo), s.Now())
	s.Exec(`INSERT INTO asset_links (purpose, subject_id, position, asset_id)
		VALUES ('avatar', $1, 1, $2)`, customer.ID, id)
	return len(photo)
}

// wantPutBack loses the avatar, and requires that it comes back as it was, in the private folder.
func wantPutBack(t *testing.T, s *shoptest.Shop) {
	t.Helper()
	cleaned, err := os.ReadFile(storagePath(s, movedAvatar))
	s.Must(errors.Join(err, os.Remove(storagePath(s, movedAvatar))))
	files, err := s.App.Backups.RestoreFiles(t.Context(), s.App.Pool)
	s.Must(err)
	got, err := os.ReadFile(storagePath(s, movedAvatar))
	if err != nil || !bytes.Equal(got, cleaned) || bytes.Contains(got, []byte("31.2304N")) {
		t.Errorf("put back %+v: %.40q, %v", files, got, err)
	}
}

func TestACopyFromBeforeAPictureWasCleanedComesBackClean(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	storeOldAvatar(t, s)
	backUp(t, s)
	s.Must(s.App.Assets.CleanStored(t.Context()))
	s.Must(s.App.Files.Delete(t.Context(), oldAvatar))
	wantPutBack(t, s)
}

func TestADatabaseFromBeforeAPictureWasCleanedFindsItAndItsCopy(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	size := storeOldAvatar(t, s)
	s.Must(s.App.Assets.CleanStored(t.Context()))
	s.Must(s.App.Files.Delete(t.Context(), oldAvatar))
	s.Exec("UPDATE assets SET key = $1, bytes = $2, metadata = DEFAULT", oldAvatar, size)

	if files, err := s.App.Backups.RestoreFiles(t.Context(), s.App.Pool); err != nil || files.Done+len(files.Lost) > 0 {
		t.Errorf("while storage has it: %+v, %v", files, err)
	}
	if files := backUp(t, s); files.Done != 1 {
		t.Errorf("copied %+v", files)
	}
	wantPutBack(t, s)
}
