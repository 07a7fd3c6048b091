// Package backup copies the database and the uploaded files to storage, and brings them back.
//
// It owns backup_jobs and removed_files. A backup is a file, encrypted with age,
// and beside it a manifest with the file's checksum. The manifest is written last,
// once the program that made the file has succeeded and the file has been read
// back: a file without one is no backup. Nothing is restored before all of it has
// matched its manifest. Writing takes only the public key; reading takes the secret.
package backup

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"larder/internal/ops/pgtool"
	"larder/internal/platform/blob"
	"larder/internal/platform/keyring"
)

// Folder holds all that this package stores. No asset's key is below it, so it is never served.
const Folder = "backups/"

const (
	manifestSuffix = ".json"
	// nameLayout is in UTC, so names sort by age.
	nameLayout = "20060102-150405"
)

// A Kind is a sort of backup.
type Kind struct{ what, folder, suffix string }

func (k Kind) String() string { return k.what }

var (
	// Dumps hold the shop's database, as pg_dump writes it.
	Dumps = Kind{"backup", Folder + "postgres/dumps/", ".dump"}
	// BaseBackups hold a whole server's files, from which its archived WAL is replayed.
	BaseBackups = Kind{"base backup", Folder + "postgres/base/", ".tar.gz"}
)

var (
	// ErrNotFound says that storage has no such backup.
	ErrNotFound = errors.New("not in storage")
	// ErrDamaged says that a backup is not as it was written.
	ErrDamaged = errors.New("damaged")
)

// A Manifest describes a backup that was whole when it was made.
type Manifest struct {
	Name       string    `json:"name"`
	StartedAt  time.Time `json:"startedAt"`
	FinishedAt time.Time `json:"finishedAt"`
	Bytes      int64     `json:"bytes"`
	SHA256     string    `json:"sha256"`
	// Secret is the fingerprint of the secret that decrypts it. Release 0.1.0 encrypted nothing, and wrote none.
	Secret string `json:"secret,omitempty"`

	// Of a base backup: its server's system identifier, and the oldest WAL that it can need.
	Cluster  string `json:"cluster,omitempty"`
	FirstWAL string `json:"firstWal,omitempty"`
}

// Encrypted reports whether the backup's file is an age file.
func (m Manifest) Encrypted() bool { return m.Secret != "" }

// key returns where a backup's file is stored.
func (k Kind) key(manifest Manifest) string {
	if manifest.Encrypted() {
		return k.folder + manifest.Name + k.suffix + encryptedSuffix
	}
	return k.folder + manifest.Name + k.suffix
}

// An Archive is the backups in one storage.
type Archive struct {
	Store blob.Store
	// Uploads holds the files that the shop serves. It may be Store.
	Uploads blob.Store
	// A picture that was stored with its metadata is cleaned once, before or after it is copied.
	// CurrentKey and Cleaned return the key and the content that it has from then on.
	CurrentKey func(key string) string
	Cleaned    func(ctx context.Context, stored []byte) ([]byte, error)
	// Keys are empty for a command that was given no secret. The first encrypts, and any decrypts.
	Keys []keyring.BackupKey
	Now  func() time.Time
}

// Names returns the backups of a kind, newest first.
func (a Archive) Names(ctx context.Context, kind Kind) (names []string, err error) {
	for file, err := range a.Store.List(ctx, kind.folder) {
		if err != nil {
			return nil, err
		}
		if name, ok := strings.CutSuffix(path.Base(file.Key), manifestSuffix); ok {
			names = append(names, name)
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(b, a) })
	return names, nil
}

// Manifest returns the manifest of the named backup or, if name is empty, of the latest.
func (a Archive) Manifest(ctx context.Context, kind Kind, name string) (manifest Manifest, err error) {
	names, err := a.Names(ctx, kind)
	if err != nil {
		return manifest, err
	}
	if name == "" && len(names) > 0 {
		name = names[0]
	}
	if !slices.Contains(names, name) {
		return manifest, fmt.Errorf("%s: %w", strings.TrimSpace(kind.what+" "+name), ErrNotFound)
	}
	return a.readManifest(ctx, kind, name)
}

func (a Archive) readManifest(ctx context.Context, kind Kind, name string) (manifest Manifest, err error) {
	file, err := a.Store.Open(ctx, kind.folder+name+manifestSuffix)
	if err != nil {
		return manifest, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, 1<<16))
	if err != nil {
		return manifest, err
	}
	err = json.Unmarshal(text, &manifest)
	if err != nil || manifest.Name != name {
		return manifest, fmt.Errorf("%s %s is %w: its manifest cannot be read", kind.what, name, ErrDamaged)
	}
	return manifest, nil
}

// create stores a program's output as a backup, and only then adds the manifest.
func (a Archive) create(
	ctx context.Context, kind Kind, manifest Manifest, from *pgtool.Database, program string, args ...string,
) (Manifest, error) {
	key, err := a.publicKey(ctx)
	if err != nil {
		return manifest, err
	}
	manifest.StartedAt = a.Now()
	manifest.Name = manifest.StartedAt.UTC().Format(nameLayout) + "-" + strings.ToLower(rand.Text()[:4])
	manifest, err = a.writeFile(ctx, kind, manifest, key, func(ctx context.Context, w io.Writer) error {
		return from.Run(ctx, nil, w, program, args...)
	})
	if err != nil {
		return manifest, err
	}
	manifest.FinishedAt = a.Now()
	return manifest, a.putManifest(ctx, kind, manifest)
}

// writeFile encrypts the output of write into a backup's file, reads that back to check it,
// and returns the manifest with the file's checksum and size.
func (a Archive) writeFile(
	ctx context.Context, kind Kind, manifest Manifest, key publicKey, write func(context.Context, io.Writer) error,
) (Manifest, error) {
	manifest.Secret = key.Secret
	sum := sha256.New()
	err := a.stream(ctx, kind.key(manifest), func(ctx context.Context, w io.Writer) error {
		return key.encrypt(io.MultiWriter(sum, w), func(plain io.Writer) error { return write(ctx, plain) })
	})
	if err != nil {
		return manifest, err
	}
	manifest.SHA256 = hex.EncodeToString(sum.Sum(nil))
	manifest.Bytes, err = a.readVerified(ctx, kind, manifest, io.Discard)
	return manifest, err
}

func (a Archive) putManifest(ctx context.Context, kind Kind, manifest Manifest) error {
	text, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return fmt.Errorf("encode the manifest: %w", err)
	}
	return a.Store.Put(ctx, kind.folder+manifest.Name+manifestSuffix, "application/json", text)
}

// stream stores what write writes, or nothing if it fails.
func (a Archive) stream(ctx context.Context, key string, write func(context.Context, io.Writer) error) error {
	writing, stop := context.WithCancel(ctx)
	defer stop()
	content, sink := io.Pipe()
	written := make(chan error, 1)
	go func() {
		err := write(writing, sink)
		written <- err
		if err != nil {
			// Not the source's own error, which a store might take for the end of the file.
			err = errors.New("the source failed")
		}
		sink.CloseWithError(err)
	}()
	storeErr := a.Store.Write(ctx, key, content)
	select {
	case err := <-written:
		return cmp.Or(err, storeErr)
	default: // storage gave up first
		stop()
		content.CloseWithError(storeErr)
		<-written // the source failed only because it was stopped
		return storeErr
	}
}

// readVerified reads a backup into w. It fails with [ErrDamaged], at the end,
// unless that is what the manifest describes.
func (a Archive) readVerified(ctx context.Context, kind Kind, manifest Manifest, w io.Writer) (int64, error) {
	file, err := a.Store.Open(ctx, kind.key(manifest))
	if errors.Is(err, blob.ErrNotFound) {
		return 0, fmt.Errorf("%s %s is %w: its file is gone", kind.what, manifest.Name, ErrDamaged)
	}
	if err != nil {
		return 0, err
	}
	defer file.Close()
	sum := sha256.New()
	size, err := io.Copy(io.MultiWriter(sum, w), file)
	if err != nil {
		return size, err
	}
	if hex.EncodeToString(sum.Sum(nil)) != manifest.SHA256 {
		return size, fmt.Errorf("%s %s is %w: the %d bytes in storage do not match its checksum",
			kind.what, manifest.Name, ErrDamaged, size)
	}
	return size, nil
}

// download returns a checked copy of a backup. The copy has no name, so not even a killed process leaves it behind.
func (a Archive) download(ctx context.Context, kind Kind, manifest Manifest) (*os.File, error) {
	file, err := os.CreateTemp("", "larder-backup-")
	if err != nil {
		return nil, fmt.Errorf("create a temporary file: %w", err)
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	if _, err := a.readVerified(ctx, kind, manifest, file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// openPlain reads a downloaded backup from its start. It decrypts as it goes, so nothing readable is written to TMPDIR.
func (a Archive) openPlain(kind Kind, manifest Manifest, downloaded *os.File) (io.Reader, error) {
	content := io.NewSectionReader(downloaded, 0, math.MaxInt64)
	if !manifest.Encrypted() {
		return content, nil
	}
	return a.decrypt(content, fmt.Sprintf("%s %s, made with the secret %s,", kind.what, manifest.Name, manifest.Secret))
}
