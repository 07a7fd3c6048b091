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
var ErrNotArchiving = errors.New(`PostgreSQL does not archive its WAL here: its archive_command must run "larder wal push"`)

// BaseBackup backs up the whole server. It returns once the WAL that makes the copy consistent is archived.
func (a Archive) BaseBackup(ctx context.Context, from *pgtool.Database) (m Manifest, err error) {
	var archiving, ours bool
	if err := from.QueryRow(ctx, `
		SELECT current_setting('archive_mode') <> 'off', current_setting('archive_command') LIKE '%wal push%',
		       system_identifier::text, pg_walfile_name(pg_current_wal_lsn())
		FROM pg_control_system()`).Scan(&archiving, &ours, &m.Cluster, &m.FirstWAL); err != nil {
		return m, fmt.Errorf("read the cluster's archive settings: %w", err)
	}
	// A command that hides behind a script is known by what it has stored.
	if stored, err := a.hasWAL(ctx, m.Cluster, ""); err != nil {
		return m, err
	} else if !archiving || !ours && !stored {
		return m, ErrNotArchiving
	}
	if err := a.refuseStranger(ctx, from, BaseBackups); err != nil {
		return m, err
	}
	m, err = a.keep(ctx, BaseBackups, m, from, "pg_basebackup", "--pgdata=-", "--format=tar", "--gzip", "--wal-method=none", "--checkpoint=fast", "--no-manifest")
	if err != nil {
		return m, err
	}
	if stored, err := a.hasWAL(ctx, m.Cluster, m.FirstWAL); err != nil || !stored {
		return m, errors.Join(err, errors.New("PostgreSQL's WAL is not in this storage: give its archive_command the same one"), a.remove(ctx, BaseBackups, m.Name))
	}
	return m, MarkSucceeded(ctx, from, BaseJob, a.Now())
}

func (a Archive) hasWAL(ctx context.Context, cluster, since string) (bool, error) {
	for file, err := range a.Store.List(ctx, walFolder+cluster+"/") {
		if err != nil || path.Base(file.Key) >= since {
			return err == nil, err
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
func (a Archive) Recover(ctx context.Context, r Recovery) (m Manifest, err error) {
	if entries, err := os.ReadDir(r.Dir); len(entries) > 0 {
		return m, fmt.Errorf("%s is not empty", r.Dir)
	} else if err != nil && !errors.Is(err, os.ErrNotExist) {
		return m, err
	}
	if m, err = a.baseFor(ctx, r); err != nil {
		return m, err
	}
	downloaded, err := a.download(ctx, BaseBackups, m)
	if err != nil {
		return m, err
	}
	defer downloaded.Close()
	packed, err := a.plain(BaseBackups, m, downloaded)
	if err != nil {
		return m, err
	}

	if err := errors.Join(os.MkdirAll(r.Dir, 0o700), os.Chmod(r.Dir, 0o700)); err != nil {
		return m, err
	}
	dir, err := os.OpenRoot(r.Dir)
	if err != nil {
		return m, err
	}
	defer dir.Close()
	// The base has no WAL of its own, so PostgreSQL will not start from a folder that is unfinished.
	if err = unpack(ctx, packed, dir); err == nil {
		err = r.configure(dir, a.Keys)
	}
	if err != nil {
		return m, fmt.Errorf("empty %s before trying again: %w", r.Dir, err)
	}
	return m, nil
}

func (a Archive) baseFor(ctx context.Context, r Recovery) (m Manifest, err error) {
	names, err := a.Names(ctx, BaseBackups)
	if err != nil {
		return m, err
	}
	for _, name := range names {
		if r.Base != "" && name != r.Base {
			continue
		}
		if m, err = a.manifest(ctx, BaseBackups, name); err != nil || r.Until.IsZero() || m.FinishedAt.Before(r.Until) {
			return m, err
		}
	}
	wanted := strings.TrimSpace("base backup " + r.Base)
	if !r.Until.IsZero() {
		wanted += " from before " + r.Until.Format(time.RFC3339)
	}
	return m, fmt.Errorf("%s: %w", wanted, ErrNotFound)
}

func unpack(ctx context.Context, packed io.Reader, dir *os.Root) error {
	unpacked, err := gzip.NewReader(packed)
	for files := tar.NewReader(unpacked); err == nil && ctx.Err() == nil; {
		var header *tar.Header
		switch header, err = files.Next(); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
		case header.Typeflag == tar.TypeDir:
			err = dir.MkdirAll(path.Clean(header.Name), 0o700)
		case header.Typeflag == tar.TypeReg:
			err = appendTo(dir, header.Name, files)
		default:
			err = fmt.Errorf("%s is neither a file nor a folder", header.Name)
		}
	}
	return errors.Join(err, ctx.Err())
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
	const settingsFile, storageFile, keyFile = "larder-recovery.conf", "larder-recovery.url", "larder-recovery.key"
	program := strings.NewReplacer("'", `'\''`, "%", "%%").Replace(r.Program)
	fetch := fmt.Sprintf("'%s' wal fetch --storage-file %s --timeline %d %%f %%p", program, storageFile, r.Timeline)
	if len(keys) > 0 {
		fetch += " --key-file " + keyFile
	}
	settings := fmt.Sprintf("restore_command = '%s'\nrecovery_end_command = 'rm %s %s %s'\n",
		strings.NewReplacer("'", "''", `\`, `\\`).Replace(fetch), settingsFile, storageFile, keyFile)
	if !r.Until.IsZero() {
		settings += fmt.Sprintf("recovery_target_time = '%s'\nrecovery_target_action = promote\n", r.Until.UTC().Format("2006-01-02 15:04:05.999999+00"))
	}
	if r.Timeline > 0 {
		settings += fmt.Sprintf("recovery_target_timeline = %d\n", r.Timeline)
	}
	lasting := "\ninclude_if_exists '" + settingsFile + "'\n"
	// By this the shop knows that it has been taken back in time.
	lasting += "larder.recovery = '" + rand.Text() + "'\n"
	if r.Copy {
		lasting += "archive_mode = off\n"
	}
	return errors.Join(
		dir.WriteFile(storageFile, []byte(r.StorageURL), 0o600),
		dir.WriteFile(keyFile, []byte(keyring.FormatBackupKeys(keys)), 0o600),
		dir.WriteFile(settingsFile, []byte(settings), 0o600),
		appendTo(dir, "postgresql.auto.conf", strings.NewReader(lasting)),
		dir.WriteFile("recovery.signal", nil, 0o600),
	)
}
