-- +goose Up
-- The order lines that hold units of a batch, or that were delivered and have been returned since.
-- A line was returned if more of its units have gone back than were left out at packing.
CREATE VIEW batch_sales AS
SELECT l.batch_id, l.order_id, (l.returned_qty = l.quantity)::boolean AS returned
FROM inventory_locks l
WHERE l.status <> 'released' AND (
    l.returned_qty < l.quantity OR EXISTS (
        SELECT FROM orders o JOIN order_items i ON i.order_id = o.id
        WHERE o.id = l.order_id AND i.id = l.item_id AND o.delivered_at IS NOT NULL
          AND i.quantity - i.packed_qty < (
              SELECT sum(back.returned_qty) FROM inventory_locks back
              WHERE back.order_id = l.order_id AND back.item_id = l.item_id)));

-- The orders that had a batch taken out of their packed parcel. A swap removes the hold, but the ledger remembers it.
CREATE VIEW batch_parcel_swaps AS
SELECT m.batch_id, swap.order_id
FROM inventory_movements m
JOIN product_batches b ON b.id = m.batch_id
JOIN order_events swap ON swap.order_id = m.order_id AND swap.kind = 'batch_swapped' AND swap.note = b.batch_no
JOIN order_events pack ON pack.order_id = m.order_id AND pack.kind = 'packed' AND pack.id < swap.id
WHERE m.type = 'refund_rollback';

-- Each order that a recall of a batch concerns, once.
CREATE VIEW recall_buyers AS
SELECT reached.batch_id, reached.order_id,
       bool_and(reached.returned)::boolean AS returned, bool_and(reached.swapped)::boolean AS swapped
FROM (
    SELECT s.batch_id, s.order_id, s.returned, false AS swapped FROM batch_sales s
    UNION ALL
    SELECT p.batch_id, p.order_id, true, true FROM batch_parcel_swaps p
) reached
JOIN orders o ON o.id = reached.order_id
WHERE o.status <> 'cancelled'
GROUP BY reached.batch_id, reached.order_id;

-- The buyers whom staff have told of a recall.
CREATE TABLE recall_contacts (
    batch_id uuid NOT NULL REFERENCES product_batches,
    order_id uuid NOT NULL REFERENCES orders,
    told_by  uuid,
    told_at  timestamptz NOT NULL,
    PRIMARY KEY (batch_id, order_id)
);
