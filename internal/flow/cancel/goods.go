package cancel

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/inventory"
	"larder/internal/shop/order"
)

var errNotAwaited = shop.Refuse(shop.WrongState, "该订单没有等待带回的商品，可能已有人登记",
	"No goods of this order are awaited. Somebody may have recorded them already.")

// ReceiveGoods ends the wait for the goods of an order that was cancelled on its way.
// They are restocked or, if they are spoiled or lost, written off.
func ReceiveGoods(ctx context.Context, env *shop.Env, by shop.Actor, orderNo string, restock bool) (db.Order, error) {
	return order.Change(ctx, env, by, orderNo, func(tx *shop.Tx, o *db.Order) error {
		if !o.AwaitingReturn {
			return errNotAwaited
		}
		if err := inventory.WaitForOrderBatches(ctx, tx, o.ID); err != nil {
			return fmt.Errorf("wait for the order's batches: %w", err)
		}
		account, err := order.LoadAccount(ctx, tx, *o)
		if err != nil {
			return fmt.Errorf("load the order's account: %w", err)
		}
		if err := takeGoodsBack(ctx, tx, account, restock); err != nil {
			return err
		}
		if err := order.SetAwaitingReturn(ctx, tx, o, false); err != nil {
			return fmt.Errorf("end the wait for the goods: %w", err)
		}
		if err := order.AddToTimeline(ctx, tx, *o, order.TimelineEntry{Kind: db.OrderEventKindGoodsReturned}); err != nil {
			return fmt.Errorf("add to the timeline: %w", err)
		}
		return order.Audit(ctx, tx, "orderGoodsReturn", o.Status, *o, "", map[string]bool{"restocked": restock})
	})
}

// takeGoodsBack restocks or writes off all that a cancelled order still has.
func takeGoodsBack(ctx context.Context, tx *shop.Tx, account *order.Account, restock bool) error {
	orderID := account.Order.ID
	everything := map[uuid.UUID]int{}
	for _, line := range account.Lines {
		everything[line.ID] = line.Quantity
	}
	if !restock {
		if err := inventory.WriteOff(ctx, tx, orderID, everything, cancelled); err != nil {
			return fmt.Errorf("write off the goods: %w", err)
		}
		return nil
	}
	if err := inventory.WriteOff(ctx, tx, orderID, account.AwaitingWriteOff(), cancelled); err != nil {
		return fmt.Errorf("write off the refunded goods: %w", err)
	}
	if err := inventory.Restock(ctx, tx, orderID, everything, cancelled); err != nil {
		return fmt.Errorf("restock the goods: %w", err)
	}
	return nil
}
