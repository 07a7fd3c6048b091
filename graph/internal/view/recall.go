package view

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/flow/stock"
)

// A buyerKey is a row's position in the list of a recall's buyers.
type buyerKey struct {
	OrderID uuid.UUID `json:"o"`
	BatchID uuid.UUID `json:"b"`
}

// ListRecallBuyers returns a page of the buyers affected by a batch's recall or, for a nil number, by any recall.
func (v *View) ListRecallBuyers(
	ctx context.Context, batchNo *string, told *bool, first int, after *string,
) (*model.RecallBuyerConnection, error) {
	page, err := readPage(first, after, buyerKey{uuid.Max, uuid.Max})
	if err != nil {
		return nil, err
	}
	batchIDs, err := stock.RecallScopeIDs(ctx, v.app.DB, batchNo)
	if err != nil {
		return nil, err
	}
	found, err := v.app.CustomPlanDB().RecallBuyerList(ctx, db.RecallBuyerListParams{
		BatchIDs:    batchIDs,
		Told:        told,
		BeforeOrder: page.Before.OrderID,
		BeforeBatch: page.Before.BatchID,
		MaxRows:     page.MaxRows,
	})
	key := func(row db.RecallBuyerListRow) buyerKey { return buyerKey{row.Order.ID, row.BatchID} }
	count := func() (int64, error) {
		return v.app.CustomPlanDB().RecallBuyerCount(ctx, db.RecallBuyerCountParams{BatchIDs: batchIDs, Told: told})
	}
	return NewConnection(page, found, key, v.recallBuyer, count), err
}

func (v *View) recallBuyer(row db.RecallBuyerListRow) *model.RecallBuyer {
	v.people.registerOptional(row.ToldBy)
	buyer := &model.RecallBuyer{
		Order:       v.Order(row.Order),
		BatchNo:     row.BatchNo,
		ProductName: row.ProductName,
		Goods:       model.RecallGoodsHeld,
		PhoneSealed: row.PhoneSealed,
		ToldAt:      row.ToldAt,
		ToldByID:    row.ToldBy,
	}
	if row.Contact != "" {
		buyer.Contact = &row.Contact
	}
	switch {
	case row.Swapped:
		buyer.Goods = model.RecallGoodsSwapped
	case row.Returned:
		buyer.Goods = model.RecallGoodsReturned
	}
	return buyer
}
