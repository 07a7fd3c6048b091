// Package idempotency makes a request that is sent twice take effect once.
//
// It owns idempotency_keys. A key belongs to one person and one kind of
// request, and is written in the transaction of its result, so a refusal or a
// failure never uses it up.
package idempotency

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"hash/fnv"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

const (
	life         = 24 * time.Hour
	maxKeyLength = 128
)

var errReused = shop.Refuse(shop.KeyReused, "该请求已提交过，且内容不同，请刷新后重试",
	"This key was already used for a different request.").At("idempotencyKey")

// A Key is what one person calls one request.
type Key struct {
	Owner uuid.UUID
	Text  string
}

// Check requires a usable key.
func Check(c *shop.Check, key string) { c.Text(key, maxKeyLength, "idempotencyKey") }

// Keys are locked keys of one scope, with the results that they have so far.
type Keys struct {
	results map[Key]result
	added   db.IdempotencySaveParams
}

type result struct {
	inputHash []byte
	id        uuid.UUID
}

// Lock waits for any other transaction that holds one of keys, and then reads their results.
func Lock(ctx context.Context, tx *shop.Tx, scope string, keys ...Key) (*Keys, error) {
	numbers := rows.Map(keys, func(k Key) int64 {
		hash := fnv.New64a()
		hash.Write(k.Owner[:])
		hash.Write([]byte(scope + " " + k.Text))
		return int64(hash.Sum64())
	})
	slices.Sort(numbers)
	if err := tx.IdempotencyLock(ctx, numbers); err != nil {
		return nil, err
	}
	found, err := tx.IdempotencyFind(ctx, db.IdempotencyFindParams{
		Scope:    scope,
		OwnerIDs: rows.Map(keys, func(k Key) uuid.UUID { return k.Owner }),
		Keys:     rows.Map(keys, func(k Key) string { return k.Text }),
	})
	locked := &Keys{results: map[Key]result{}, added: db.IdempotencySaveParams{Scope: scope, Now: tx.Now}}
	for _, row := range found {
		locked.results[Key{row.OwnerID, row.Key}] = result{row.InputHash, row.ResultID}
	}
	return locked, err
}

// Do returns the id of the key's result, calling first only if it has none.
// A key that has a result from other input is refused.
func (k *Keys) Do(key Key, input any, first func() (uuid.UUID, error)) (uuid.UUID, error) {
	encoded, err := json.Marshal(input)
	if err != nil {
		return uuid.Nil, err
	}
	hash := sha256.Sum256(encoded)
	if earlier, ok := k.results[key]; ok {
		if !bytes.Equal(earlier.inputHash, hash[:]) {
			return uuid.Nil, errReused
		}
		return earlier.id, nil
	}

	id, err := first()
	if err != nil {
		return uuid.Nil, err
	}
	k.results[key] = result{hash[:], id}
	k.added.OwnerIDs = append(k.added.OwnerIDs, key.Owner)
	k.added.Keys = append(k.added.Keys, key.Text)
	k.added.InputHashes = append(k.added.InputHashes, hash[:])
	k.added.ResultIDs = append(k.added.ResultIDs, id)
	return id, nil
}

// Save writes the results that Do has added.
func (k *Keys) Save(ctx context.Context, tx *shop.Tx) error {
	if len(k.added.Keys) == 0 {
		return nil
	}
	return tx.IdempotencySave(ctx, k.added)
}

// Once is Lock, Do and Save for one key of the transaction's actor.
func Once(ctx context.Context, tx *shop.Tx, scope, text string, input any, first func() (uuid.UUID, error)) (uuid.UUID, error) {
	key := Key{tx.By.ID, text}
	keys, err := Lock(ctx, tx, scope, key)
	if err != nil {
		return uuid.Nil, err
	}
	id, err := keys.Do(key, input, first)
	if err != nil {
		return uuid.Nil, err
	}
	return id, keys.Save(ctx, tx)
}

// Prune forgets the keys that have outlived their day.
func Prune(ctx context.Context, tx *shop.Tx) error {
	return tx.IdempotencyPrune(ctx, tx.Now.Add(-life))
}
