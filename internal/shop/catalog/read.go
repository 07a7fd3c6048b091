package catalog

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/cache"
	"larder/internal/platform/rows"
)

const copyLife = 5 * time.Minute

var productCopies = cache.Kind[uuid.UUID, db.Product]{Life: copyLife, Key: func(id uuid.UUID) string { return "product:" + id.String() }}

// Changed is the event of a product being added or edited.
type Changed struct {
	ProductID uuid.UUID `json:"productId"`
	At        time.Time `json:"at"`
}

func (Changed) Topic() string       { return "product.changed" }
func (e Changed) Aggregate() string { return e.ProductID.String() }

// DropCopies removes from the cache what a change has outdated.
func (s *Service) DropCopies(ctx context.Context, e Changed) error {
	if s.env.Now().Sub(e.At) > copyLife {
		return nil // they have run out by themselves
	}
	return s.env.Cache.Drop(ctx, productCopies.Key(e.ProductID))
}

// Products returns those of the products that exist, from the cache unless fresh is set.
func (s *Service) Products(ctx context.Context, ids []uuid.UUID, fresh bool) (map[uuid.UUID]db.Product, error) {
	load := func(ids []uuid.UUID) (map[uuid.UUID]db.Product, error) {
		found, err := s.env.DB.ProductsByID(ctx, ids)
		return rows.Index(found, func(p db.Product) uuid.UUID { return p.ID }), err
	}
	if fresh {
		return load(ids)
	}
	return productCopies.Get(ctx, s.env.Cache, ids, load)
}
