package backup

import (
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"time"
)

const (
	day = 24 * time.Hour

	keepDumps = 30 * day
	keepWAL   = 7 * day
	// keepUnfinished is longer than any backup takes.
	keepUnfinished = day
)

// inventoryFolder holds the daily lists of files that release 0.1.0 made in place of copies.
const inventoryFolder = Folder + "files/"

// Prune removes dumps after 30 days, but never the last one that is whole; and what no
// recovery to a moment in the last 7 days needs. Of the rest, it encrypts what is not.
func (a Archive) Prune(ctx context.Context) error {
	now := a.Now()
	_, dumpsErr := a.prune(ctx, Dumps, now.Add(-keepDumps), func(Manifest) bool { return true })
	listsErr := a.sweep(ctx, inventoryFolder, now.Add(-keepDumps), func(string) bool { return false })
	walErr := a.pruneWAL(ctx, now.Add(-keepWAL))
	return errors.Join(dumpsErr, listsErr, walErr, a.encryptOld(ctx))
}

func (a Archive) pruneWAL(ctx context.Context, cutoff time.Time) error {
	bases, err := a.prune(ctx, BaseBackups, cutoff, func(m Manifest) bool { return m.FinishedAt.Before(cutoff) })
	if err != nil {
		return err
	}
	return a.sweep(ctx, walFolder, cutoff, func(key string) bool {
		cluster, name := path.Base(path.Dir(key)), walNameOf(key)
		return walName.MatchString(name) && slices.ContainsFunc(bases, func(m Manifest) bool {
			return m.Cluster == cluster && (strings.HasSuffix(name, ".history") || name[timelineDigits:] >= m.FirstWAL[timelineDigits:])
		})
	})
}

// prune removes the backups from before cutoff, and returns the rest. Of those that
// could be the anchor, it keeps the newest that is whole, however old, and all newer ones.
func (a Archive) prune(ctx context.Context, k Kind, cutoff time.Time, couldAnchor func(Manifest) bool) (kept []Manifest, err error) {
	names, err := a.Names(ctx, k)
	if err != nil {
		return nil, err
	}
	anchored := false
	for _, name := range names {
		if anchored && name < cutoff.UTC().Format(nameLayout) {
			if err := a.remove(ctx, k, name); err != nil {
				return nil, err
			}
			continue
		}
		m, err := a.manifest(ctx, k, name)
		if err == nil && !anchored && couldAnchor(m) {
			_, err = a.copy(ctx, k, m, io.Discard)
			anchored = err == nil
		}
		if err == nil {
			kept = append(kept, m)
		} else if !errors.Is(err, ErrDamaged) {
			return nil, err
		}
	}
	return kept, a.sweep(ctx, k.folder, a.Now().Add(-keepUnfinished), func(key string) bool {
		name, _, _ := strings.Cut(path.Base(key), ".")
		return strings.HasSuffix(key, manifestSuffix) || slices.Contains(names, name)
	})
}

// remove takes the manifest first, so that what a crash leaves is no backup.
func (a Archive) remove(ctx context.Context, k Kind, name string) error {
	stem := k.folder + name
	return a.deleteAll(ctx, []string{stem + manifestSuffix, stem + k.suffix + encryptedSuffix, stem + k.suffix})
}

// sweep removes the files of a folder that were written before cutoff and are not needed.
func (a Archive) sweep(ctx context.Context, folder string, cutoff time.Time, needed func(key string) bool) error {
	for file, err := range a.Store.List(ctx, folder) {
		if err == nil && file.Modified.Before(cutoff) && !needed(file.Key) {
			err = a.Store.Delete(ctx, file.Key)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
