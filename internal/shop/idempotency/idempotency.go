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
	"fmt"
	"hash/fnv"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

const (
	keyLifetime  = 24 * time.Hour
	maxKeyLength = 128
)

var errReused = shop.Refuse(shop.KeyReused, "该请求已提交过，且内容不同，请刷新后重试",
	"This key was already used for a different request.").At("idempotencyKey")

// A Key identifies one request of one person, who chooses its text.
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

// QueueLock waits for any other transaction that has locked one of keys, and then reads their results.
func QueueLock(batch *shop.Batch, scope string, keys ...Key) *Keys {
	lockNumbers := rows.Map(keys, func(key Key) int64 { return key.lockNumber(scope) })
	slices.Sort(lockNumbers)
	shop.QueueExec(batch, (*db.Queries).IdempotencyLock, lockNumbers)

	locked := &Keys{results: map[Key]result{}, added: db.IdempotencySaveParams{Scope: scope, Now: batch.Now}}
	params := db.IdempotencyFindParams{
		Scope:    scope,
		OwnerIDs: rows.Map(keys, func(key Key) uuid.UUID { return key.Owner }),
		Keys:     rows.Map(keys, func(key Key) string { return key.Text }),
	}
	shop.Queue(batch, (*db.Queries).IdempotencyFind, params, func(found []db.IdempotencyKey) {
		for _, row := range found {
			locked.results[Key{row.OwnerID, row.Key}] = result{row.InputHash, row.ResultID}
		}
	})
	return locked
}

// lockNumber returns the number of the key's advisory lock.
func (k Key) lockNumber(scope string) int64 {
	hash := fnv.New64a()
	hash.Write(k.Owner[:])
	hash.Write([]byte(scope + " " + k.Text))
	return int64(hash.Sum64())
}

// Do returns the id of the key's result, calling first only if it has none.
// A key that has a result from other input is refused.
func (k *Keys) Do(key Key, input any, first func() (uuid.UUID, error)) (uuid.UUID, error) {
	encoded, err := json.Marshal(input)
	if err != nil {
		return uuid.Nil, fmt.Errorf("encode the input of an idempotent request: %w", err)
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

// QueueSave writes the results that [Keys.Do] has added.
func (k *Keys) QueueSave(batch *shop.Batch) {
	if len(k.added.Keys) > 0 {
		shop.QueueExec(batch, (*db.Queries).IdempotencySave, k.added)
	}
}

// Once locks one key of the transaction's actor, calls [Keys.Do] for it, and saves the result.
func Once(
	ctx context.Context, tx *shop.Tx, scope, text string, input any, first func() (uuid.UUID, error),
) (uuid.UUID, error) {
	key := Key{Owner: tx.By.ID, Text: text}
	batch := tx.NewBatch()
	keys := QueueLock(batch, scope, key)
	if err := batch.Send(ctx); err != nil {
		return uuid.Nil, err
	}
	id, err := keys.Do(key, input, first)
	if err != nil {
		return uuid.Nil, err
	}
	keys.QueueSave(batch)
	return id, batch.Send(ctx)
}

// Prune deletes the keys that are more than a day old.
func Prune(ctx context.Context, tx *shop.Tx) error {
	return tx.IdempotencyPrune(ctx, tx.Now.Add(-keyLifetime))
}
