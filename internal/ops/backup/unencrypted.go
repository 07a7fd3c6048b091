package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
)

// keepForGoingBack is how long the last dump of release 0.1.0 stays as that release can restore it.
const keepForGoingBack = 7 * day

// encryptOld encrypts the dumps, base backups and WAL that release 0.1.0 left readable. What is damaged is left to expire.
func (a Archive) encryptOld(ctx context.Context) error {
	key, err := a.publicKey(ctx)
	if err != nil {
		return err
	}
	return errors.Join(a.encryptOldBackups(ctx, Dumps, key), a.encryptOldBackups(ctx, BaseBackups, key), a.encryptOldWAL(ctx, key))
}

func (a Archive) encryptOldBackups(ctx context.Context, k Kind, key publicKey) error {
	names, err := a.Names(ctx, k)
	if err != nil {
		return err
	}
	newest := true
	for _, name := range names {
		old, err := a.manifest(ctx, k, name)
		if errors.Is(err, ErrDamaged) {
			continue
		}
		if err != nil {
			return err
		}
		if !old.Encrypted() {
			goingBack := k == Dumps && newest && a.Now().Sub(old.FinishedAt) < keepForGoingBack
			newest = false
			if goingBack {
				continue
			}
			err := a.encryptOldBackup(ctx, k, old, key)
			if errors.Is(err, ErrDamaged) {
				continue
			}
			if err != nil {
				return fmt.Errorf("encrypt %s %s: %w", k, name, err)
			}
		}
		// Also beside an encrypted one, where a crash may have left it.
		if err := a.Store.Delete(ctx, k.folder+name+k.suffix); err != nil {
			return err
		}
	}
	return nil
}

// encryptOldBackup replaces the manifest last, so that the backup can be restored at every moment.
func (a Archive) encryptOldBackup(ctx context.Context, k Kind, old Manifest, key publicKey) error {
	m, err := a.store(ctx, k, old, key, func(ctx context.Context, w io.Writer) error {
		_, err := a.copy(ctx, k, old, w)
		return err
	})
	if err != nil {
		return err
	}
	return a.putManifest(ctx, k, m)
}

func (a Archive) encryptOldWAL(ctx context.Context, key publicKey) error {
	for file, err := range a.Store.List(ctx, walFolder) {
		if err != nil {
			return err
		}
		if name, ok := strings.CutSuffix(path.Base(file.Key), walSuffix); !ok || !walName.MatchString(name) {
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
