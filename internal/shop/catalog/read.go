package catalog

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
)

// Products returns those of the products that exist.
func (s *Service) Products(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]db.Product, error) {
	found, err := s.env.DB.ProductsByID(ctx, ids)
	return rows.Index(found, func(p db.Product) uuid.UUID { return p.ID }), err
}
