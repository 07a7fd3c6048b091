package demo

import (
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"larder/internal/demo/wechatsim"
)

// A marker says that a database is the demo's. It lives in a schema of its own,
// which migrations know nothing of, and holds the secrets that the data needs.
type marker struct {
	ID     uuid.UUID
	Secret string
	Keys   wechatsim.Keys
	// Seeded says that the sample shop is whole. From then on it is the user's
	// to change, and what they remove does not come back.
	Seeded bool
}

// folder holds the simulator's files, and the shop's uploads. It is named for the marker, so that
// WeChat's books never meet the orders of another database.
func (m marker) folder(dir string) string { return filepath.Join(dir, "wechat-"+m.ID.String()) }

// readMarker returns nil for a database that has none.
func readMarker(ctx context.Context, tx pgx.Tx) (*marker, error) {
	const hasMarker = "SELECT to_regclass('larder_demo.marker') IS NOT NULL"
	var marked bool
	if err := tx.QueryRow(ctx, hasMarker).Scan(&marked); err != nil {
		return nil, fmt.Errorf("look for the demo's marker: %w", err)
	}
	if !marked {
		return nil, nil
	}
	var m marker
	row := tx.QueryRow(ctx, "SELECT id, secret, wechat_keys, seeded FROM larder_demo.marker")
	if err := row.Scan(&m.ID, &m.Secret, &m.Keys, &m.Seeded); err != nil {
		return nil, fmt.Errorf("read the demo's marker: %w", err)
	}
	return &m, nil
}

// mark makes a database the demo's, with new secrets.
func mark(ctx context.Context, tx pgx.Tx) (marker, error) {
	keys, err := wechatsim.NewKeys()
	if err != nil {
		return marker{}, err
	}
	m := marker{ID: uuid.New(), Secret: rand.Text() + rand.Text(), Keys: keys}
	if _, err := tx.Exec(ctx, `
		CREATE SCHEMA larder_demo;
		CREATE TABLE larder_demo.marker (
			id          uuid PRIMARY KEY,
			secret      text NOT NULL,
			wechat_keys jsonb NOT NULL,
			seeded      boolean NOT NULL DEFAULT false
		)`); err != nil {
		return m, fmt.Errorf("mark the database as the demo's: %w", err)
	}
	const insert = "INSERT INTO larder_demo.marker (id, secret, wechat_keys) VALUES ($1, $2, $3)"
	_, err = tx.Exec(ctx, insert, m.ID, m.Secret, m.Keys)
	return m, err
}
