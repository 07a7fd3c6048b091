// Package model holds the API's types. It knows nothing of the database, so
// that editing a query does not recompile the executor.
package model

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/google/uuid"
)

// MarshalID writes an ID.
func MarshalID(id uuid.UUID) graphql.Marshaler { return graphql.MarshalString(id.String()) }

// UnmarshalID reads an ID. IDs are opaque, so one that is not a UUID is no
// error: it becomes the nil UUID, which nothing has.
func UnmarshalID(value any) (uuid.UUID, error) {
	text, err := graphql.UnmarshalID(value)
	if err != nil {
		return uuid.Nil, err
	}
	if id, parseErr := uuid.Parse(text); parseErr == nil {
		return id, nil
	}
	return uuid.Nil, nil
}

type zoneKey struct{}

// WithZone returns a context in which instants are written in zone.
func WithZone(ctx context.Context, zone *time.Location) context.Context {
	return context.WithValue(ctx, zoneKey{}, zone)
}

// MarshalDateTime writes an instant, in the zone that [WithZone] set.
func MarshalDateTime(t time.Time) graphql.ContextMarshaler {
	return graphql.ContextWriterFunc(func(ctx context.Context, w io.Writer) error {
		zone := ctx.Value(zoneKey{}).(*time.Location)
		graphql.MarshalString(t.In(zone).Format(time.RFC3339Nano)).MarshalGQL(w)
		return nil
	})
}

// UnmarshalDateTime reads an instant.
func UnmarshalDateTime(_ context.Context, value any) (time.Time, error) {
	return parse(value, time.RFC3339, "a DateTime is written like 2026-01-02T15:04:05+08:00")
}

// MarshalDate writes a day, which is held as midnight UTC.
func MarshalDate(day time.Time) graphql.Marshaler {
	return graphql.MarshalString(day.Format(time.DateOnly))
}

// UnmarshalDate reads a day.
func UnmarshalDate(value any) (time.Time, error) {
	return parse(value, time.DateOnly, "a Date is written like 2026-01-02")
}

func parse(value any, layout, expected string) (time.Time, error) {
	text, _ := value.(string)
	t, err := time.Parse(layout, text)
	if err != nil {
		return t, errors.New(expected)
	}
	return t, nil
}
