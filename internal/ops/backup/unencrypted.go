package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
)

// downgradeWindow is how long the last dump of release 0.1.0 stays unencrypted, so that 0.1.0 can restore it.
const downgradeWindow = 7 * day

// encryptOld encrypts the dumps, base backups and WAL that release 0.1.0 left
// readable. What is damaged is left to expire.
func (a Archive) encryptOld(ctx context.Context) error {
	key, err := a.publicKey(ctx)
	if err != nil {
		return err
	}
	dumpsErr := a.encryptOldBackups(ctx, Dumps, key)
	basesErr := a.encryptOldBackups(ctx, BaseBackups, key)
	walErr := a.encryptOldWAL(ctx, key)
	return errors.Join(dumpsErr, basesErr, walErr)
}

func (a Archive) encryptOldBackups(ctx context.Context, kind Kind, key publicKey) error {
	names, err := a.Names(ctx, kind)
	if err != nil {
		return err
	}
	newest := true
	for _, name := range names {
		old, err := a.readManifest(ctx, kind, name)
		if errors.Is(err, ErrDamaged) {
			continue
		}
		if err != nil {
			return err
		}
		if !old.Encrypted() {
			neededToDowngrade := kind == Dumps && newest && a.Now().Sub(old.FinishedAt) < downgradeWindow
			newest = false
			if neededToDowngrade {
				continue
			}
			err := a.encryptOldBackup(ctx, kind, old, key)
			if errors.Is(err, ErrDamaged) {
				continue
			}
			if err != nil {
				return fmt.Errorf("encrypt %s %s: %w", kind, name, err)
			}
		}
		// Delete the unencrypted file even if the backup was encrypted earlier: a crash may have left it.
		if err := a.Store.Delete(ctx, kind.folder+name+kind.suffix); err != nil {
			return err
		}
	}
	return nil
}

// encryptOldBackup replaces the manifest last, so that the backup can be restored at every moment.
func (a Archive) encryptOldBackup(ctx context.Context, kind Kind, old Manifest, key publicKey) error {
	manifest, err := a.writeFile(ctx, kind, old, key, func(ctx context.Context, w io.Writer) error {
		_, err := a.readVerified(ctx, kind, old, w)
		return err
	})
	if err != nil {
		return err
	}
	return a.putManifest(ctx, kind, manifest)
}

func (a Archive) encryptOldWAL(ctx context.Context, key publicKey) error {
	for file, err := range a.Store.List(ctx, walFolder) {
		if err != nil {
			return err
		}
		name, ok := strings.CutSuffix(path.Base(file.Key), walSuffix)
		if !ok || !walName.MatchString(name) {
			continue
		}
		content, err := a.readWAL(ctx, file.Key)
		if errors.Is(err, ErrDamaged) || errors.Is(err, ErrWrongSecret) {
			continue
		}
		if err != nil {
			return err
		}
		if err := a.storeWAL(ctx, file.Key, content, key); err != nil {
			return fmt.Errorf("encrypt %s: %w", file.Key, err)
		}
		if err := a.Store.Delete(ctx, file.Key); err != nil {
			return err
		}
	}
	return nil
}
