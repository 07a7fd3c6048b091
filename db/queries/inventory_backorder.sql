-- name: BackordersAdd :exec
INSERT INTO backorders (store_id, order_id, item_id, product_id, lacking_qty, due_at)
SELECT unnest(@store_ids::uuid[]), unnest(@order_ids::uuid[]), unnest(@item_ids::uuid[]), unnest(@product_ids::uuid[]),
       unnest(@quantities::int[]), unnest(@due_times::timestamptz[]);

-- name: BackorderIncrease :exec
-- A line that lacked nothing until now starts afresh.
INSERT INTO backorders (store_id, order_id, item_id, product_id, lacking_qty, due_at)
SELECT @store_id::uuid, i.order_id, i.id, i.product_id, @quantity::int, @due_at::timestamptz
FROM order_items i WHERE i.order_id = @order_id AND i.id = @item_id
ON CONFLICT (order_id, item_id) DO UPDATE
SET lacking_qty = backorders.lacking_qty + excluded.lacking_qty, due_at = excluded.due_at,
    flagged_at = CASE WHEN backorders.lacking_qty > 0 THEN backorders.flagged_at END;

-- name: BackorderDecrease :exec
-- A row that would be left with nothing lacking and nothing dropped is deleted.
WITH emptied AS (
    DELETE FROM backorders e
    WHERE e.order_id = @order_id AND e.item_id = @item_id AND e.lacking_qty + e.dropped_qty = @quantity::int
)
UPDATE backorders b SET lacking_qty = b.lacking_qty - @quantity::int
WHERE b.order_id = @order_id AND b.item_id = @item_id AND b.lacking_qty + b.dropped_qty > @quantity::int;

-- name: BackorderDrop :exec
UPDATE backorders SET lacking_qty = lacking_qty - @quantity::int, dropped_qty = dropped_qty + @quantity::int
WHERE order_id = @order_id AND item_id = @item_id;

-- name: BackordersDropAll :exec
UPDATE backorders SET lacking_qty = 0, dropped_qty = dropped_qty + lacking_qty WHERE order_id = $1 AND lacking_qty > 0;

-- name: BackordersFlag :one
-- Flags what an order lacks. Returns whether that is news: it lacks something, and nothing was flagged yet.
WITH flagged AS (
    UPDATE backorders b SET flagged_at = @now::timestamptz
    WHERE b.order_id = @order_id AND b.lacking_qty > 0 AND b.flagged_at IS NULL
    RETURNING b.item_id
)
SELECT (EXISTS (SELECT FROM flagged) AND NOT EXISTS (
    SELECT FROM backorders old
    WHERE old.order_id = @order_id AND old.lacking_qty > 0 AND old.flagged_at IS NOT NULL))::boolean;

-- name: BackordersByOrder :many
-- Only the lines that still lack something.
SELECT * FROM backorders WHERE order_id = ANY((SELECT @order_ids::uuid[])::uuid[]) AND lacking_qty > 0
ORDER BY order_id, item_id;

-- name: BackordersByProduct :many
-- What orders wait for, soonest due first.
SELECT product_id, due_at, sum(lacking_qty)::bigint AS quantity FROM backorders
WHERE store_id = @store_id AND product_id = ANY((SELECT @product_ids::uuid[])::uuid[]) AND lacking_qty > 0
GROUP BY product_id, due_at ORDER BY due_at;

-- name: BackorderStores :many
SELECT DISTINCT store_id FROM backorders WHERE lacking_qty > 0;

-- name: BackorderProductsInStock :many
-- The products that an order waits for, and of which there is stock that it could have.
SELECT DISTINCT b.product_id FROM backorders b
WHERE b.store_id = @store_id AND b.lacking_qty > 0 AND EXISTS (
    SELECT FROM inventory i
    WHERE i.product_id = b.product_id AND is_sellable(i, b.store_id, greatest(b.due_at, @now::timestamptz)));

-- name: OrdersLockByBackorder :many
SELECT * FROM orders
WHERE id IN (SELECT b.order_id FROM backorders b
             WHERE b.store_id = @store_id AND b.product_id = @product_id AND b.lacking_qty > 0)
ORDER BY id
FOR NO KEY UPDATE;

-- name: ShortagesToFlag :many
-- The paid orders of every store that wait unflagged, although their time starts by then.
SELECT DISTINCT o.order_no FROM backorders b JOIN orders o ON o.id = b.order_id
WHERE b.lacking_qty > 0 AND b.flagged_at IS NULL AND o.status = 'paid'
  AND lower(o.delivery_window) <= @starts_by::timestamptz;

-- name: ShortagesOverdue :many
-- Covers every store.
SELECT DISTINCT o.order_no FROM backorders b JOIN orders o ON o.id = b.order_id
WHERE b.lacking_qty > 0 AND b.due_at <= @now AND o.status = 'paid';

-- name: ShortageList :many
SELECT sqlc.embed(o), lacking.due_at::timestamptz AS due_at
FROM (SELECT b.order_id, min(b.due_at) AS due_at FROM backorders b WHERE b.store_id = @store_id AND b.lacking_qty > 0
      GROUP BY b.order_id HAVING bool_or(b.flagged_at IS NOT NULL) = @flagged::boolean) lacking
JOIN orders o ON o.id = lacking.order_id
WHERE o.status = 'paid' AND (lacking.due_at, o.id) > (@after_due::timestamptz, @after::uuid)
ORDER BY lacking.due_at, o.id LIMIT @max_rows::int;

-- name: ShortageCount :one
SELECT count(*)
FROM (SELECT b.order_id FROM backorders b WHERE b.store_id = @store_id AND b.lacking_qty > 0
      GROUP BY b.order_id HAVING bool_or(b.flagged_at IS NOT NULL) = @flagged::boolean) lacking
JOIN orders o ON o.id = lacking.order_id
WHERE o.status = 'paid';

-- name: StockLockForOrder :many
-- StockLockWith for several products.
SELECT * FROM inventory
WHERE store_id = @store_id
  AND (batch_id = ANY(@batch_ids::uuid[]) OR product_id = ANY(@product_ids::uuid[]) AND on_sale AND expires_at > @now)
ORDER BY batch_id
FOR NO KEY UPDATE;

-- name: StockAboutToExpire :many
-- The stock that can be sold now, and that expires before a time.
SELECT i.product_id, p.category_id, i.expires_at FROM inventory i JOIN products p ON p.id = i.product_id
WHERE i.in_stock AND i.expires_at < @before AND is_sellable(i, @store_id::uuid, @now::timestamptz);

-- name: StockAnyExpires :one
-- Whether StockAboutToExpire could have a row, however much of the stock is reserved.
SELECT EXISTS (
    SELECT FROM inventory
    WHERE in_stock AND on_sale AND store_id = @store_id AND expires_at >= @now AND expires_at < @before);
