package money_test

import (
	"testing"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/dev/shoptest"
	"larder/internal/flow/cancel"
	"larder/internal/shop"
)

func TestTheZeroActorHasNoAccess(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	placed := s.Customer().Order(s.Product(1000, 5).Times(1)).Pay().Pack()
	s.Rider().Mutate("deliveryTaskClaim(id: ?)", placed.TaskID()).OK()
	var nobody shop.Actor

	_, cancelled := cancel.Request(t.Context(), s.App.Env, nobody, placed.No, "", false)
	_, pickedUp := s.App.Fulfil.PickUp(t.Context(), nobody, uuid.MustParse(placed.TaskID()))
	_, uploaded := s.App.Assets.Start(t.Context(), nobody, db.AssetPurposeProduct)

	for what, err := range map[string]error{"cancel": cancelled, "pick up": pickedUp, "upload": uploaded} {
		if err == nil {
			t.Errorf("nobody could %s", what)
		}
	}
	placed.WantStatus("PACKED")
}
