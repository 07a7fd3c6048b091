package view

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"time"

	"github.com/google/uuid"
	"github.com/maypok86/otter/v2"

	"larder/internal/platform/pg"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
)

const (
	// MaxAge is how far stock and sales may lag in what a server keeps for shoppers. Any edit shows at once.
	MaxAge = 30 * time.Second

	shelfBytes = 16 << 20
	// maxShelvedBytes keeps one entry from pushing out many others.
	maxShelvedBytes = shelfBytes / 32
	shelvedOverhead = 256
)

// A Shelf keeps the rows that all of a store's shoppers see alike, so that a response with something personal in it
// need not read them again. Each entry holds for one [catalog.Version], which every response reads afresh.
//
// So a table may be put on the shelf only if that version covers it. Responses share the values, and must not change
// them.
type Shelf struct {
	entries *otter.Cache[shelfKey, shelved]
}

type shelfKey struct {
	storeID uuid.UUID
	// name is that of the loader.
	name any
	id   uuid.UUID
}

type shelved struct {
	value   any
	bytes   int
	number  int64
	staleAt time.Time
}

// NewShelf returns an empty shelf.
func NewShelf() *Shelf {
	return &Shelf{entries: otter.Must(&otter.Options[shelfKey, shelved]{
		MaximumWeight: shelfBytes,
		Weigher:       func(_ shelfKey, entry shelved) uint32 { return uint32(shelvedOverhead + entry.bytes) },
	})}
}

// Version returns the version of the store's catalog for the caller. An invalid token counts as no token.
func (v *View) Version(ctx context.Context) (catalog.Version, error) {
	if v.catalogVersion != nil && v.catalogVersion.StoreID == v.StoreID {
		return *v.catalogVersion, nil
	}
	return loadAll(v, "catalog version", func() (catalog.Version, error) {
		sessionID := uuid.Nil
		if v.Token.Role == shop.Customer && v.app.Now().Before(v.Token.ExpiresAt) {
			sessionID = v.Token.SessionID
		}
		return v.app.Catalog.Version(ctx, v.StoreID, sessionID)
	})
}

// isShopper reports whether the caller may be served from the shelf. Staff and riders may have just changed what is on
// it, in this very response.
func (v *View) isShopper() bool { return v.Token.Role != shop.Staff && v.Token.Role != shop.Rider }

// loadShared is [load] by way of the shelf, for rows that do not depend on stock.
func loadShared[Value any](
	ctx context.Context, v *View, name any, registered *keys[uuid.UUID], id uuid.UUID,
	fetch func([]uuid.UUID) (map[uuid.UUID]Value, error),
) (Value, error) {
	return load(v, name, registered, id, func(ids []uuid.UUID) (map[uuid.UUID]Value, error) {
		return fetchShared(ctx, v, name, ids, fetch)
	})
}

// loadAllShared is [loadAll] by way of the shelf, for rows that do not depend on stock.
func loadAllShared[Value any](ctx context.Context, v *View, name any, fetch func() (Value, error)) (Value, error) {
	return loadAll(v, name, func() (Value, error) {
		found, err := fetchShared(ctx, v, name, onlyOne, asOnlyOne(fetch))
		return found[uuid.Nil], err
	})
}

// fetchShared calls fetch for those of the ids that are not on the shelf.
func fetchShared[Value any](
	ctx context.Context, v *View, name any, ids []uuid.UUID, fetch func([]uuid.UUID) (map[uuid.UUID]Value, error),
) (map[uuid.UUID]Value, error) {
	return fetchSharedUnder(ctx, v, termsNumber, name, ids, fetch)
}

func termsNumber(version catalog.Version) int64   { return version.TermsNumber }
func reviewsNumber(version catalog.Version) int64 { return version.ReviewsNumber }

// fetchSharedUnder is [fetchShared] for rows that change with any one of the version's numbers.
func fetchSharedUnder[Value any](
	ctx context.Context, v *View, number func(catalog.Version) int64, name any, ids []uuid.UUID,
	fetch func([]uuid.UUID) (map[uuid.UUID]Value, error),
) (map[uuid.UUID]Value, error) {
	if !v.isShopper() {
		return fetch(ids)
	}
	version, err := v.Version(ctx)
	if err != nil {
		return nil, err
	}
	return fetchAt(ctx, v, number(version), name, ids, fetch)
}

// fetchSharedList shares a list of products that depends on stock or sales, and on the arguments. It is fetched again
// as soon as one of the products that it calls in stock has sold out, and at each minute of the clock, when a
// markdown's step may begin. A response that will itself be cached gets a fresh one, or the ages would add up.
func fetchSharedList[List any](
	ctx context.Context, v *View, arguments []any, fetch func() (List, error), inStock func(List) []uuid.UUID,
) (none List, err error) {
	if !v.isShopper() || v.catalogVersion != nil {
		return fetch()
	}
	version, err := v.Version(ctx)
	if err != nil {
		return none, err
	}
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return none, err
	}
	name := during(v.app.Now(), sha256.Sum256(encoded))
	key := shelfKey{storeID: v.StoreID, name: name}
	if entry, ok := v.shelf.entries.GetIfPresent(key); ok && entry.number == version.Number {
		soldOut, err := v.isAnySoldOut(ctx, inStock(entry.value.(List)))
		if err != nil {
			return none, err
		}
		if soldOut {
			v.shelf.entries.Invalidate(key)
		}
	}
	found, err := fetchAt(ctx, v, version.Number, name, onlyOne, asOnlyOne(fetch))
	return found[uuid.Nil], err
}

// A minuteName names a value that holds for one minute of the shop's clock.
type minuteName struct {
	name   any
	minute int64
}

func during(now time.Time, name any) minuteName { return minuteName{name, now.Unix() / 60} }

// fetchAt takes from the shelf what was put there under a version's number, and fetches and shelves the rest.
func fetchAt[Value any](
	ctx context.Context, v *View, number int64, name any, ids []uuid.UUID,
	fetch func([]uuid.UUID) (map[uuid.UUID]Value, error),
) (map[uuid.UUID]Value, error) {
	now := v.app.Now()
	values := make(map[uuid.UUID]Value, len(ids))
	var missing []uuid.UUID
	bytes := 0
	for _, id := range ids {
		entry, ok := v.shelf.entries.GetIfPresent(shelfKey{v.StoreID, name, id})
		if !ok || entry.number != number || !now.Before(entry.staleAt) {
			missing = append(missing, id)
			continue
		}
		values[id] = entry.value.(Value)
		bytes += entry.bytes
	}
	if err := v.budget.CountLoaded(bytes); err != nil || len(missing) == 0 {
		return values, err
	}

	pg.RequireLatest(ctx)
	fetched, err := fetch(missing)
	if err != nil {
		return nil, err
	}
	for _, id := range missing {
		values[id] = fetched[id]                  // that there is nothing is worth keeping too
		encoded, err := json.Marshal(fetched[id]) // only for its size
		if err == nil && len(encoded) <= maxShelvedBytes {
			entry := shelved{value: fetched[id], bytes: len(encoded), number: number, staleAt: now.Add(MaxAge)}
			v.shelf.entries.Set(shelfKey{v.StoreID, name, id}, entry)
		}
	}
	return values, nil
}

// onlyOne is the id of a value of which a store has just one.
var onlyOne = []uuid.UUID{uuid.Nil}

func asOnlyOne[Value any](fetch func() (Value, error)) func([]uuid.UUID) (map[uuid.UUID]Value, error) {
	return func([]uuid.UUID) (map[uuid.UUID]Value, error) {
		value, err := fetch()
		return map[uuid.UUID]Value{uuid.Nil: value}, err
	}
}
