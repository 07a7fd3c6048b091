package journal

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/blob"
	"larder/internal/shop"
)

const (
	// Each shop has a folder here, so that a new one does not take up the entries of an earlier one.
	rootFolder = "backups/journal/"

	storeBatch    = 100
	maxEntryBytes = 1 << 20
)

// A Folder is one shop's entries in storage.
//
// They are sealed with the secret, not encrypted to the backups' public key: an entry can
// give somebody access, so the right to write to storage must not be enough to make one.
type Folder struct {
	env    *shop.Env
	store  blob.Store
	prefix string
}

// Folder returns the folder that this database's shop has in a store.
func (p Position) Folder(env *shop.Env, store blob.Store) Folder {
	return Folder{env: env, store: store, prefix: rootFolder + p.row.Shop + "/"}
}

func (f Folder) key(id uuid.UUID, version int) string {
	return fmt.Sprintf("%s%s.%d", f.prefix, id, version)
}

// Store writes the entries that storage lacks, or has under another secret than the present one.
func (f Folder) Store(ctx context.Context) error {
	fingerprint := f.env.Keys.Fingerprints()[0]
	for {
		entries, err := f.env.DB.JournalUnstored(ctx, db.JournalUnstoredParams{Fingerprint: fingerprint, MaxRows: storeBatch})
		if err != nil {
			return err
		}
		for _, e := range entries {
			text, err := json.Marshal(e)
			if err != nil {
				return err
			}
			if err := f.store.Put(ctx, f.key(e.ID, e.Version), "application/octet-stream", f.env.Keys.Seal(string(text))); err != nil {
				return fmt.Errorf("store an entry of the journal: %w", err)
			}
			stored := db.JournalMarkStoredParams{ID: e.ID, Version: e.Version, Fingerprint: fingerprint}
			if err := f.env.DB.JournalMarkStored(ctx, stored); err != nil {
				return err
			}
		}
		if len(entries) < storeBatch {
			return nil
		}
	}
}

// A Comparison is how storage differs from the database.
type Comparison struct {
	// Ahead has the keys of the entries of which storage has a later version.
	Ahead []string
	// outdated has the keys of files that a later version in storage replaces.
	outdated []string
	// missing are the entries that the database takes for stored, and that are not.
	missing []uuid.UUID
}

// Compare opens no file. It lists storage before it reads the database, so that an entry made meanwhile is never taken for ahead.
func (f Folder) Compare(ctx context.Context) (c Comparison, err error) {
	latest := map[uuid.UUID]int{}
	for file, err := range f.store.List(ctx, f.prefix) {
		if err != nil {
			return c, fmt.Errorf("list the journal: %w", err)
		}
		id, version, ok := parseKey(file.Key)
		if !ok {
			continue // such as a file that is being written
		}
		if other, seen := latest[id]; seen {
			c.outdated = append(c.outdated, f.key(id, min(version, other)))
		}
		latest[id] = max(version, latest[id])
	}

	known, err := f.env.DB.JournalVersions(ctx)
	if err != nil {
		return c, err
	}
	for _, e := range known {
		if e.Stored && latest[e.ID] < e.Version {
			c.missing = append(c.missing, e.ID)
		}
		if latest[e.ID] <= e.Version {
			delete(latest, e.ID)
		}
	}
	for id, version := range latest {
		c.Ahead = append(c.Ahead, f.key(id, version))
	}
	return c, nil
}

func parseKey(key string) (id uuid.UUID, version int, ok bool) {
	idText, versionText, _ := strings.Cut(path.Base(key), ".")
	id, idErr := uuid.Parse(idText)
	version, versionErr := strconv.Atoi(versionText)
	return id, version, idErr == nil && versionErr == nil
}

// Tidy removes the outdated files, and has [Folder.Store] write the missing ones again, as after a move to other storage.
func (f Folder) Tidy(ctx context.Context, c Comparison) error {
	for _, key := range c.outdated {
		if err := f.store.Delete(ctx, key); err != nil {
			return err
		}
	}
	if len(c.missing) == 0 {
		return nil
	}
	return f.env.DB.JournalMarkUnstored(ctx, c.missing)
}

// Read opens the entries with these keys. It passes over one that a later version has just replaced.
func (f Folder) Read(ctx context.Context, keys []string) ([]Entry, error) {
	var entries []Entry
	for _, key := range keys {
		e, err := f.read(ctx, key)
		if errors.Is(err, blob.ErrNotFound) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", key, err)
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func (f Folder) read(ctx context.Context, key string) (e Entry, err error) {
	file, err := f.store.Open(ctx, key)
	if err != nil {
		return e, err
	}
	defer file.Close()
	sealed, err := io.ReadAll(io.LimitReader(file, maxEntryBytes))
	if err != nil {
		return e, err
	}
	text, err := f.env.Keys.Open(sealed)
	if err != nil {
		return e, errors.New("it is damaged, or sealed under another secret: " +
			"set the shop's latest as LARDER_SECRET, and the backup's as LARDER_SPARE_SECRET")
	}
	if err := json.Unmarshal([]byte(text), &e); err != nil {
		return e, err
	}
	if f.key(e.ID, e.Version) != key {
		return e, errors.New("it holds another entry than its name says")
	}
	return e, nil
}
