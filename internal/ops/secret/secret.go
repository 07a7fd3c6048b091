// Package secret keeps a process from working on data that it cannot open.
//
// It owns secrets. Whatever is sealed in the database is sealed under a secret
// whose fingerprint is there: a process registers its own before it seals anything
// and every few seconds from then on, and only a finished rotation takes one out.
package secret

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"larder/db"
	"larder/internal/platform/keyring"
	"larder/internal/platform/tick"
	"larder/internal/shop"
)

const (
	registerEvery = 5 * time.Second
	// A secret that has not been registered for this long belongs to no running process.
	unusedAfter = 3 * registerEvery
)

var (
	// ErrMissing says that the data is sealed under a secret that was not given.
	ErrMissing = errors.New("the data is sealed under another secret")
	// ErrInUse says that a process has not been given the new secret yet.
	ErrInUse = errors.New("a server or worker still seals with the spare secret: " +
		"restart it with the new one as LARDER_SECRET, and run this again")
)

// Check fails with [ErrMissing] unless keys, which may be nil, open all that the database holds.
func Check(ctx context.Context, q *db.Queries, keys *keyring.Keyring) error {
	needed, err := q.SecretList(ctx)
	if err != nil {
		return err
	}
	given := []string{"none"}
	if keys != nil {
		given = keys.Fingerprints()
	}
	if slices.ContainsFunc(needed, func(fingerprint string) bool { return !slices.Contains(given, fingerprint) }) {
		return fmt.Errorf(`%w (needed: %s; given: %s). Nothing is lost: set the right one as LARDER_SECRET, `+
			`or an earlier one as LARDER_SPARE_SECRET until "larder secret rotate" has run`,
			ErrMissing, strings.Join(needed, " and "), strings.Join(given, " and "))
	}
	return nil
}

// Register is [Check], and then records that the environment's secret is in use.
func Register(ctx context.Context, env *shop.Env) error {
	return env.InTx(ctx, shop.System, func(tx *shop.Tx) error {
		// Without the lock, two processes could each give a new database a secret of their own.
		if err := tx.SecretsLock(ctx); err != nil {
			return err
		}
		if err := Check(ctx, tx.Queries, env.Keys); err != nil {
			return err
		}
		return tx.SecretRegister(ctx, env.Keys.Fingerprints()[0])
	})
}

// KeepRegistered keeps recording that the environment's secret is in use, until ctx ends.
func KeepRegistered(ctx context.Context, env *shop.Env) {
	for range tick.Every(ctx, registerEvery) {
		// The error does not matter: a process that cannot write seals nothing either.
		_ = env.WithReservePool().DB.SecretRegister(ctx, env.Keys.Fingerprints()[0])
	}
}

// Retire waits until no process uses the spare secret, has reseal free the data
// of it, and then removes its fingerprint. If a process has used it meanwhile, it stays.
func Retire(ctx context.Context, env *shop.Env, reseal func() error) error {
	if err := Check(ctx, env.DB, env.Keys); err != nil {
		return err
	}
	fingerprints := env.Keys.Fingerprints()
	if len(fingerprints) == 1 {
		return errors.New("set the new secret as LARDER_SECRET, and the old one as LARDER_SPARE_SECRET")
	}
	spare := fingerprints[1]
	lastUse, err := waitUntilUnused(ctx, env.DB, spare)
	if err != nil {
		return err
	}
	if err := Register(ctx, env); err != nil {
		return err
	}
	if err := reseal(); err != nil {
		return err
	}
	if lastUse.IsZero() {
		return nil // it is retired already
	}
	retired, err := env.DB.SecretRetire(ctx, db.SecretRetireParams{Fingerprint: spare, UsedAt: lastUse})
	if err != nil {
		return err
	}
	if retired == 0 {
		return ErrInUse
	}
	return nil
}

// waitUntilUnused waits until no running process can have a secret, and returns when it was last used: the zero
// time if it is retired already. It fails with [ErrInUse] if the secret is registered again meanwhile.
func waitUntilUnused(ctx context.Context, q *db.Queries, fingerprint string) (time.Time, error) {
	first, err := q.SecretLastUse(ctx, fingerprint)
	if err != nil {
		return time.Time{}, shop.IfMissing(err, nil)
	}
	last := first
	for last.Now.Sub(last.UsedAt) <= unusedAfter {
		select {
		case <-ctx.Done(): // the next query fails
		case <-time.After(time.Second / 4):
		}
		last, err = q.SecretLastUse(ctx, fingerprint)
		if err != nil {
			return time.Time{}, shop.IfMissing(err, nil)
		}
		if !last.UsedAt.Equal(first.UsedAt) {
			return time.Time{}, ErrInUse
		}
	}
	return last.UsedAt, nil
}
