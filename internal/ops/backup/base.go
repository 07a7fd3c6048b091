package backup

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"
	"time"

	"larder/internal/ops/pgtool"
	"larder/internal/platform/keyring"
)

// ErrNotArchiving says that a base backup would be of no use.
var ErrNotArchiving = errors.New(
	`PostgreSQL does not archive its WAL here: its archive_command must run "larder wal push"`)

var errWALElsewhere = errors.New("PostgreSQL's WAL is not in this storage: give its archive_command the same one")

// BaseBackup backs up the whole server. It returns once the WAL that makes the copy consistent is archived.
func (a Archive) BaseBackup(ctx context.Context, from *pgtool.Database) (manifest Manifest, err error) {
	const settings = `
		SELECT current_setting('archive_mode') <> 'off', current_setting('archive_command') LIKE '%wal push%',
		       system_identifier::text, pg_walfile_name(pg_current_wal_lsn())
		FROM pg_control_system()`
	var archiving, runsWALPush bool
	err = from.QueryRow(ctx, settings).Scan(&archiving, &runsWALPush, &manifest.Cluster, &manifest.FirstWAL)
	if err != nil {
		return manifest, fmt.Errorf("read the cluster's archive settings: %w", err)
	}
	// An archive_command that runs "wal push" from a script is recognised by the WAL that it has stored.
	stored, err := a.hasWAL(ctx, manifest.Cluster, "")
	if err != nil {
		return manifest, err
	}
	archivesHere := archiving && (runsWALPush || stored)
	if !archivesHere {
		return manifest, ErrNotArchiving
	}
	if err := a.refuseEmptyShop(ctx, from, BaseBackups); err != nil {
		return manifest, err
	}
	manifest, err = a.create(ctx, BaseBackups, manifest, from, "pg_basebackup",
		"--pgdata=-", "--format=tar", "--gzip", "--wal-method=none", "--checkpoint=fast", "--no-manifest")
	if err != nil {
		return manifest, err
	}
	stored, err = a.hasWAL(ctx, manifest.Cluster, manifest.FirstWAL)
	if err == nil && !stored {
		err = errWALElsewhere
	}
	if err != nil {
		// Without its WAL the backup cannot be recovered.
		removeErr := a.remove(ctx, BaseBackups, manifest.Name)
		return manifest, errors.Join(err, removeErr)
	}
	return manifest, MarkSucceeded(ctx, from, BaseJob, a.Now())
}

// hasWAL reports whether storage has a WAL file of the cluster whose name is since, or a later one.
func (a Archive) hasWAL(ctx context.Context, cluster, since string) (bool, error) {
	for file, err := range a.Store.List(ctx, walFolder+cluster+"/") {
		if err != nil {
			return false, err
		}
		if path.Base(file.Key) >= since {
			return true, nil
		}
	}
	return false, nil
}

// A Recovery says what a new data folder is to become.
type Recovery struct {
	Dir string
	// Until is zero for as far as the archive goes.
	Until time.Time
	// Base is empty for the latest base backup that is old enough.
	Base string
	// Timeline is zero for the latest history: each recovery or promotion starts another.
	Timeline uint
	// Copy keeps the server from archiving. A second history in the archive is what later recoveries would follow.
	Copy bool
	// Program is larder's path, and StorageURL leads it to this archive.
	Program, StorageURL string
}

// Recover unpacks a base backup into a new or empty folder, set up so that
// PostgreSQL, when it is started there, replays the archive and then opens.
func (a Archive) Recover(ctx context.Context, r Recovery) (manifest Manifest, err error) {
	entries, err := os.ReadDir(r.Dir)
	if len(entries) > 0 {
		return manifest, fmt.Errorf("%s is not empty", r.Dir)
	}
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return manifest, err
	}
	manifest, err = a.baseFor(ctx, r)
	if err != nil {
		return manifest, err
	}
	downloaded, err := a.download(ctx, BaseBackups, manifest)
	if err != nil {
		return manifest, err
	}
	defer downloaded.Close()
	packed, err := a.openPlain(BaseBackups, manifest, downloaded)
	if err != nil {
		return manifest, err
	}

	if err := os.MkdirAll(r.Dir, 0o700); err != nil {
		return manifest, err
	}
	if err := os.Chmod(r.Dir, 0o700); err != nil {
		return manifest, err
	}
	dir, err := os.OpenRoot(r.Dir)
	if err != nil {
		return manifest, err
	}
	defer dir.Close()
	// The base has no WAL of its own, so PostgreSQL will not start from a folder that is unfinished.
	err = unpack(ctx, packed, dir)
	if err == nil {
		err = r.configure(dir, a.Keys)
	}
	if err != nil {
		return manifest, fmt.Errorf("empty %s before trying again: %w", r.Dir, err)
	}
	return manifest, nil
}

// baseFor returns the newest base backup that suits a recovery.
func (a Archive) baseFor(ctx context.Context, r Recovery) (manifest Manifest, err error) {
	names, err := a.Names(ctx, BaseBackups)
	if err != nil {
		return manifest, err
	}
	for _, name := range names {
		if r.Base != "" && name != r.Base {
			continue
		}
		manifest, err = a.readManifest(ctx, BaseBackups, name)
		if err != nil {
			return manifest, err
		}
		if r.Until.IsZero() || manifest.FinishedAt.Before(r.Until) {
			return manifest, nil
		}
	}
	wanted := strings.TrimSpace("base backup " + r.Base)
	if !r.Until.IsZero() {
		wanted += " from before " + r.Until.Format(time.RFC3339)
	}
	return manifest, fmt.Errorf("%s: %w", wanted, ErrNotFound)
}

// unpack writes the files and folders of a gzipped tar archive into dir.
func unpack(ctx context.Context, packed io.Reader, dir *os.Root) error {
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return errors.Join(err, ctx.Err())
	}
	files := tar.NewReader(unpacked)
	for ctx.Err() == nil {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return errors.Join(err, ctx.Err())
		}
		if err := unpackEntry(dir, header, files); err != nil {
			return errors.Join(err, ctx.Err())
		}
	}
	return ctx.Err()
}

func unpackEntry(dir *os.Root, header *tar.Header, content io.Reader) error {
	switch header.Typeflag {
	case tar.TypeDir:
		return dir.MkdirAll(path.Clean(header.Name), 0o700)
	case tar.TypeReg:
		return appendTo(dir, header.Name, content)
	}
	return fmt.Errorf("%s is neither a file nor a folder", header.Name)
}

func appendTo(dir *os.Root, name string, content io.Reader) error {
	file, err := dir.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

// configure puts the settings of the recovery in files that PostgreSQL removes
// at its end: a target left behind would also stop any replica made later, and a key
// left behind would lie beside the database.
func (r Recovery) configure(dir *os.Root, keys []keyring.BackupKey) error {
	const (
		settingsFile = "larder-recovery.conf"
		storageFile  = "larder-recovery.url"
		keyFile      = "larder-recovery.key"
	)
	program := strings.NewReplacer("'", `'\''`, "%", "%%").Replace(r.Program)
	fetch := fmt.Sprintf("'%s' wal fetch --storage-file %s --timeline %d %%f %%p", program, storageFile, r.Timeline)
	if len(keys) > 0 {
		fetch += " --key-file " + keyFile
	}
	settings := fmt.Sprintf("restore_command = '%s'\nrecovery_end_command = 'rm %s %s %s'\n",
		strings.NewReplacer("'", "''", `\`, `\\`).Replace(fetch), settingsFile, storageFile, keyFile)
	if !r.Until.IsZero() {
		until := r.Until.UTC().Format("2006-01-02 15:04:05.999999+00")
		settings += fmt.Sprintf("recovery_target_time = '%s'\nrecovery_target_action = promote\n", until)
	}
	if r.Timeline > 0 {
		settings += fmt.Sprintf("recovery_target_timeline = %d\n", r.Timeline)
	}
	permanent := "\ninclude_if_exists '" + settingsFile + "'\n"
	// A new value here tells the shop that its database has been recovered.
	permanent += "larder.recovery = '" + rand.Text() + "'\n"
	if r.Copy {
		permanent += "archive_mode = off\n"
	}
	return errors.Join(
		dir.WriteFile(storageFile, []byte(r.StorageURL), 0o600),
		dir.WriteFile(keyFile, []byte(keyring.FormatBackupKeys(keys)), 0o600),
		dir.WriteFile(settingsFile, []byte(settings), 0o600),
		appendTo(dir, "postgresql.auto.conf", strings.NewReader(permanent)),
		dir.WriteFile("recovery.signal", nil, 0o600),
	)
}
