// Package notify tells WeChat that an order has been shipped, and tells
// customers of dispatches, refunds and recalls.
//
// The two differ in what is at stake. WeChat keeps a payment frozen until it has
// the shipping information, and takes a second upload for a second shipment: so
// that is sent exactly once, and never given up. A subscribe message is tried
// again like any event, and WeChat may decline it.
package notify

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/config"
	"larder/internal/platform/wechat"
	"larder/internal/shop"
)

// A Service talks to WeChat about orders.
type Service struct {
	Env    *shop.Env
	WeChat *wechat.Client
	// Shipping says that WeChat manages this shop's shipping information.
	Shipping bool
	Messages config.Messages
}

// openID is empty for a customer whose account has been closed.
func (s *Service) openID(ctx context.Context, customerID uuid.UUID) (string, error) {
	found, err := s.Env.DB.CredentialsByID(ctx, []uuid.UUID{customerID})
	return openIDOf(found), err
}

// openIDOf is [Service.openID] for the credentials that a look-up of one customer has found.
func openIDOf(found []db.UserCredential) string {
	if len(found) == 0 || found[0].OpenID == nil {
		return ""
	}
	return *found[0].OpenID
}

// describe lists what is in the parcel, or before packing what was ordered.
func describe(lines []db.OrderItem) string {
	var goods []string
	for _, line := range lines {
		if units := *cmp.Or(line.PackedQty, &line.Quantity); units > 0 {
			goods = append(goods, fmt.Sprintf("%s×%d", line.Name, units))
		}
	}
	return strings.Join(goods, "、")
}
