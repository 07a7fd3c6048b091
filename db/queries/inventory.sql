-- name: BatchAdd :exec
WITH batch AS (
    INSERT INTO product_batches (id, product_id, batch_no, supplier, supplier_id, cost_fen,
                                 produced_on, expires_at, received_at, ancestors)
    VALUES (@id, @product_id, @batch_no, @supplier, @supplier_id, @cost_fen,
            @produced_on, @expires_at, @received_at, @ancestors)
    RETURNING id, product_id, expires_at
)
INSERT INTO inventory (store_id, batch_id, product_id, expires_at)
SELECT @store_id::uuid, id, product_id, expires_at FROM batch;

-- name: BatchesAdd :copyfrom
INSERT INTO product_batches (id, product_id, batch_no, supplier, supplier_id, cost_fen, produced_on, expires_at,
                             received_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9);

-- name: StockAddForBatches :exec
-- Adds the stock rows after BatchesAdd. BatchAdd adds its own.
INSERT INTO inventory (store_id, batch_id, product_id, expires_at)
SELECT @store_id::uuid, id, product_id, expires_at FROM product_batches WHERE id = ANY(@ids::uuid[]);

-- name: BatchesInRecall :many
-- The scope of a recall: the batch, its duplicates by spelling, other stores' deliveries of its lot and the batches cut
-- from it, and so on for each of those.
WITH RECURSIVE reached AS (
    SELECT named.id, named.batch_no FROM product_batches named WHERE named.id = @batch_id::uuid
    UNION
    SELECT b.id, b.batch_no FROM reached r
    JOIN product_batches b ON b.ancestors @> ARRAY[r.id] OR identifier_key(b.batch_no) = identifier_key(r.batch_no)
        OR b.id = ANY(array(SELECT other.batch_id FROM batch_lots own JOIN batch_lots other ON other.lot_id = own.lot_id
                            WHERE own.batch_id = r.id))
)
SELECT s.* FROM product_batches s WHERE s.id = ANY(array(SELECT reached.id FROM reached)) ORDER BY s.id;

-- name: BatchesRecall :exec
UPDATE product_batches
SET status = 'recalled', recall_reason = @reason::text, recalled_at = coalesce(recalled_at, @now::timestamptz)
WHERE id = ANY(@ids::uuid[]);

-- name: RecallContactAdd :execrows
INSERT INTO recall_contacts (batch_id, order_id, told_by, told_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING;

-- name: RecallContactDelete :execrows
DELETE FROM recall_contacts WHERE batch_id = $1 AND order_id = $2;

-- name: BatchCorrect :exec
-- Every store's stock of the batch takes the new expiry.
WITH batch AS (
    UPDATE product_batches b SET expires_at = $2, version = b.version + 1 WHERE b.id = $1
    RETURNING b.id, b.expires_at
)
UPDATE inventory SET expires_at = batch.expires_at FROM batch WHERE inventory.batch_id = batch.id;

-- name: BatchesByID :many
SELECT * FROM product_batches WHERE id = ANY(@ids::uuid[]);

-- name: BatchStockGet :one
SELECT * FROM batch_stock WHERE store_id = @store_id AND id = @batch_id;

-- name: BatchStockByID :many
SELECT * FROM batch_stock WHERE store_id = @store_id AND id = ANY(@ids::uuid[]) ORDER BY id;

-- name: BatchStockInEveryStore :many
SELECT * FROM batch_stock WHERE id = ANY(@ids::uuid[]) ORDER BY id, store_id;

-- name: BatchesExpiring :many
SELECT b.* FROM batch_stock b
WHERE b.store_id = @store_id
  AND b.id = ANY(array(SELECT s.batch_id FROM shelved_batches s WHERE s.store_id = @store_id))
  AND b.expires_at <= @until AND (b.expires_at, b.id) > (@after_expiry::timestamptz, @after::uuid)
ORDER BY b.expires_at, b.id LIMIT @max_rows::int;

-- name: BatchesExpiringCount :one
SELECT count(*) FROM inventory i
WHERE i.store_id = @store_id AND i.expires_at <= @until
  AND i.batch_id = ANY(array(SELECT s.batch_id FROM shelved_batches s WHERE s.store_id = @store_id));

-- name: BatchesExpired :many
-- Covers every store.
SELECT i.store_id, i.batch_id, b.batch_no FROM inventory i JOIN product_batches b ON b.id = i.batch_id
WHERE i.in_stock AND i.expires_at <= @now;

-- name: BatchesOnShelf :many
-- Units that are paid for but not yet packed have left the total, but are still on the shelf.
SELECT i.batch_id,
       (i.total_qty + coalesce((
           SELECT sum(l.quantity - l.returned_qty) FROM ONLY inventory_locks l JOIN orders o ON o.id = l.order_id
           WHERE l.store_id = i.store_id AND l.batch_id = i.batch_id
             AND l.status = 'confirmed' AND o.status = 'paid'), 0))::int AS units
FROM inventory i WHERE i.store_id = @store_id AND i.batch_id = ANY(@batch_ids::uuid[]);

-- name: BatchPackedSince :one
SELECT coalesce(sum(l.quantity - l.returned_qty), 0)::int
FROM ONLY inventory_locks l JOIN orders o ON o.id = l.order_id
WHERE l.store_id = @store_id AND l.batch_id = @batch_id AND o.packed_at >= @since::timestamptz;

-- name: BatchByNo :one
-- Ignores case, width and spacing. Among duplicates by spelling, it prefers the exact match and then the oldest.
SELECT * FROM product_batches WHERE identifier_key(batch_no) = identifier_key(@batch_no::text)
ORDER BY batch_no <> @batch_no::text, id LIMIT 1;

-- name: BatchesByNo :many
-- A number matches several batches only if they are duplicates by spelling.
SELECT * FROM product_batches WHERE identifier_key(batch_no) = identifier_key(@batch_no::text) ORDER BY id;

-- name: BatchList :many
SELECT b.* FROM batch_stock b
WHERE b.store_id = @store_id AND b.id < @before AND (NOT @recalled::boolean OR b.status = 'recalled')
  AND (b.product_id = sqlc.narg(product_id) OR sqlc.narg(product_id) IS NULL)
  AND (b.supplier_id = sqlc.narg(supplier_id) OR sqlc.narg(supplier_id) IS NULL)
  AND (NOT @in_stock::boolean OR b.id = ANY(array(
      SELECT s.batch_id FROM shelved_batches s WHERE s.store_id = @store_id)))
  AND (NOT @uncertified::boolean OR b.id = ANY(array(
      SELECT u.batch_id FROM uncertified_stock u WHERE u.store_id = @store_id AND u.expires_at > @now::timestamptz)))
ORDER BY b.id DESC LIMIT @max_rows::int;

-- name: BatchCount :one
-- The stored row counts cover the whole shop, so they are used only while it has no other store.
SELECT CASE WHEN sqlc.narg(product_id)::uuid IS NULL AND NOT @in_stock::boolean AND NOT @uncertified::boolean
                 AND NOT @recalled::boolean AND NOT EXISTS (SELECT FROM stores other WHERE other.id <> @store_id::uuid)
    THEN (SELECT coalesce(sum(n), 0) FROM list_tallies
          WHERE list = 'product_batches'
            AND (owner_id = sqlc.narg(supplier_id)::uuid OR sqlc.narg(supplier_id)::uuid IS NULL))
    ELSE (SELECT count(*) FROM batch_stock b
          WHERE b.store_id = @store_id::uuid AND (NOT @recalled::boolean OR b.status = 'recalled')
            AND (b.product_id = sqlc.narg(product_id) OR sqlc.narg(product_id) IS NULL)
            AND (b.supplier_id = sqlc.narg(supplier_id) OR sqlc.narg(supplier_id) IS NULL)
            AND (NOT @in_stock::boolean OR b.id = ANY(array(
                SELECT s.batch_id FROM shelved_batches s WHERE s.store_id = @store_id::uuid)))
            AND (NOT @uncertified::boolean OR b.id = ANY(array(
                SELECT u.batch_id FROM uncertified_stock u
                WHERE u.store_id = @store_id::uuid AND u.expires_at > @now::timestamptz))))
END::bigint;

-- name: BatchPagesByProduct :many
SELECT b.* FROM unnest(@product_ids::uuid[]) AS parent
JOIN batch_stock b ON b.store_id = @store_id::uuid AND b.id = ANY(array(
    SELECT page.id FROM batch_stock page
    WHERE page.store_id = @store_id::uuid AND page.product_id = parent AND page.id < @before::uuid
    ORDER BY page.id DESC LIMIT @max_rows::int))
ORDER BY b.id DESC;

-- name: BatchCountsByProduct :many
-- OFFSET keeps the planner from reading all of the store's stock for a few products.
SELECT b.product_id, count(*) FROM product_batches b
WHERE b.product_id = ANY(@product_ids::uuid[])
  AND EXISTS (SELECT FROM inventory i WHERE i.store_id = @store_id AND i.batch_id = b.id OFFSET 0)
GROUP BY b.product_id;

-- name: StockAvailable :many
-- Counts the whole portions that may be sold online. One may span batches. The last condition adds nothing to
-- is_sellable, but lets the index skip the batches that have expired.
SELECT p.id AS product_id, portions_online(p, own.kept_back, stock.quantity)::int AS units
FROM (SELECT i.product_id, sum(i.total_qty - i.reserved_qty) AS quantity FROM inventory i
      WHERE i.product_id = ANY((SELECT @product_ids::uuid[])::uuid[]) AND is_sellable(i, @store_id::uuid, horizon_of(
          i.product_id, @good_until::timestamptz, @marked_down::uuid[], @marked_down_until::timestamptz))
        AND i.expires_at >= least(@good_until::timestamptz, @marked_down_until::timestamptz)
      GROUP BY i.product_id) stock
JOIN products p ON p.id = stock.product_id
LEFT JOIN product_overrides own ON own.store_id = @store_id::uuid AND own.product_id = p.id
WHERE own.in_range IS NOT FALSE;

-- name: StockOnSale :many
SELECT * FROM inventory i
WHERE i.product_id = ANY((SELECT @product_ids::uuid[])::uuid[]) AND is_sellable(i, @store_id::uuid, @good_until::timestamptz);

-- name: StockLockOnSale :many
SELECT * FROM inventory i
WHERE i.product_id = ANY((SELECT @product_ids::uuid[])::uuid[]) AND is_sellable(i, @store_id::uuid, @good_until::timestamptz)
ORDER BY i.batch_id
FOR NO KEY UPDATE;

-- name: StockLock :many
SELECT * FROM inventory WHERE store_id = @store_id AND batch_id = ANY((SELECT @batch_ids::uuid[])::uuid[])
ORDER BY batch_id
FOR NO KEY UPDATE;

-- name: StockLockInEveryStore :many
-- Returns each product whose stock it has locked, once.
SELECT DISTINCT locked.store_id, locked.product_id FROM (
    SELECT i.store_id, i.product_id FROM inventory i WHERE i.batch_id = ANY(@batch_ids::uuid[])
    ORDER BY i.batch_id, i.store_id
    FOR NO KEY UPDATE) locked;

-- name: StockLockWith :many
-- Locks the given batches, and the product's other batches that are on sale. Unlike is_sellable, it includes those with
-- no unreserved units. They may gain some before the caller locks again, and would then be locked out of order.
SELECT * FROM inventory
WHERE store_id = @store_id
  AND (batch_id = ANY(@batch_ids::uuid[]) OR product_id = @product_id AND on_sale AND expires_at > @now)
ORDER BY batch_id
FOR NO KEY UPDATE;

-- name: StockUnexpired :many
-- Covers every store.
SELECT DISTINCT batch_id FROM inventory WHERE expires_at > @now;

-- name: StockUpdateOnSale :exec
-- This is the only statement that sets on_sale, which is the same in every store. A cut batch needs the certificates
-- of every source.
UPDATE inventory
SET on_sale = b.status = 'active' AND (
    NOT (SELECT require_certificates FROM stock_rules) OR NOT EXISTS (
        SELECT FROM product_batches source LEFT JOIN trace_records t ON t.batch_id = source.id
        WHERE source.id = ANY(b.ancestors || b.id) AND source.ancestors = '{}'
          AND (t.quarantine_certificate IS NULL OR t.quality_certificate IS NULL)))
FROM product_batches b
WHERE b.id = inventory.batch_id AND inventory.batch_id = ANY(@batch_ids::uuid[]);

-- name: StockRulesGet :one
SELECT * FROM stock_rules;

-- name: StockRulesLockShared :exec
SELECT FROM stock_rules FOR SHARE;

-- name: StockRulesLock :one
SELECT * FROM stock_rules FOR NO KEY UPDATE;

-- name: StockRulesSave :exec
UPDATE stock_rules SET require_certificates = $1, version = version + 1;

-- name: ProductsLow :many
SELECT sqlc.embed(p), stock.units::int AS units
FROM products p LEFT JOIN product_overrides own ON own.store_id = @store_id::uuid AND own.product_id = p.id,
     LATERAL (SELECT portions_online(p, own.kept_back, coalesce(sum(total_qty - reserved_qty), 0)) AS units
              FROM inventory i
              WHERE i.product_id = p.id AND is_sellable(i, @store_id::uuid, horizon_of(
                  p.id, @good_until::timestamptz, @marked_down::uuid[], @marked_down_until::timestamptz))) stock
WHERE p.status = 'active' AND own.in_range IS NOT FALSE AND stock.units < @below::bigint
  AND (stock.units, p.id) > (@after_units::bigint, @after::uuid)
ORDER BY stock.units, p.id LIMIT @max_rows::int;

-- name: ProductsLowCount :one
SELECT count(*)
FROM products p LEFT JOIN product_overrides own ON own.store_id = @store_id::uuid AND own.product_id = p.id
WHERE p.status = 'active' AND own.in_range IS NOT FALSE AND @below::bigint > (
    SELECT portions_online(p, own.kept_back, coalesce(sum(total_qty - reserved_qty), 0)) FROM inventory i
    WHERE i.product_id = p.id AND is_sellable(i, @store_id::uuid, horizon_of(
        p.id, @good_until::timestamptz, @marked_down::uuid[], @marked_down_until::timestamptz)));

-- name: StockSave :exec
-- The caller holds these row locks, so it can safely write the balances that it computed. The last condition
-- keeps this a look-up by batch, although the plan is made without knowing how few there are.
UPDATE inventory
SET total_qty = saved.total_qty, reserved_qty = saved.reserved_qty, version = version + 1
FROM (SELECT unnest((SELECT @batch_ids::uuid[])) AS batch_id, unnest((SELECT @totals::int[])) AS total_qty,
             unnest((SELECT @reserveds::int[])) AS reserved_qty) saved
WHERE inventory.store_id = @store_id AND inventory.batch_id = saved.batch_id
  AND inventory.batch_id = ANY((SELECT @batch_ids::uuid[])::uuid[]);

-- name: MovementsAdd :exec
-- The nil UUID stands for no order.
INSERT INTO inventory_movements (store_id, batch_id, type, quantity, total_after, reserved_after,
                                 order_id, cause, note, operator_id, created_at)
SELECT @store_id::uuid, unnest(@batch_ids::uuid[]), unnest(@types::text[])::movement_type,
       unnest(@quantities::int[]), unnest(@totals::int[]), unnest(@reserveds::int[]),
       nullif(unnest(@order_ids::uuid[]), '00000000-0000-0000-0000-000000000000'),
       unnest(@causes::varchar[])::adjustment_cause, unnest(@notes::varchar[]), sqlc.narg(operator_id), @now;

-- name: MovementPagesByBatch :many
SELECT m.* FROM unnest(@batch_ids::uuid[]) AS parent
JOIN inventory_movements m ON m.batch_id = parent AND m.id = ANY(array(
    SELECT page.id FROM inventory_movements page
    WHERE page.store_id = @store_id::uuid AND page.batch_id = parent AND page.id < @before::bigint
    ORDER BY page.id DESC LIMIT @max_rows::int))
ORDER BY m.id DESC;

-- name: MovementCountsByBatch :many
SELECT batch_id, count(*) FROM inventory_movements
WHERE store_id = @store_id AND batch_id = ANY(@batch_ids::uuid[])
GROUP BY batch_id;

-- name: ReservationsAdd :exec
INSERT INTO inventory_locks (store_id, order_id, item_id, batch_id, user_id, quantity, changed_at)
SELECT @store_id::uuid, unnest(@order_ids::uuid[]), unnest(@item_ids::uuid[]), unnest(@batch_ids::uuid[]),
       unnest(@user_ids::uuid[]), unnest(@quantities::int[]), @now;

-- name: ReservationsEnd :many
UPDATE ONLY inventory_locks SET status = @status, changed_at = @now
WHERE order_id = @order_id AND status = 'active'
RETURNING *;

-- name: ReservationReturn :exec
UPDATE inventory_locks SET returned_qty = returned_qty + @units::int, changed_at = @now
WHERE order_id = @order_id AND item_id = @item_id AND batch_id = @batch_id;

-- name: ReservationDecrease :exec
WITH emptied AS (
    DELETE FROM inventory_locks e
    WHERE e.order_id = @order_id AND e.item_id = @item_id AND e.batch_id = @batch_id AND e.quantity = @units::int
)
UPDATE inventory_locks l SET quantity = l.quantity - @units::int, changed_at = @now
WHERE l.order_id = @order_id AND l.item_id = @item_id AND l.batch_id = @batch_id AND l.quantity > @units::int;

-- name: ReservationIncrease :exec
INSERT INTO inventory_locks (store_id, order_id, item_id, batch_id, user_id, quantity, status, changed_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
ON CONFLICT (order_id, item_id, batch_id) DO UPDATE
SET quantity = inventory_locks.quantity + excluded.quantity, changed_at = excluded.changed_at;

-- name: OrdersLockUnpackedByBatch :many
SELECT * FROM orders
WHERE status IN ('created', 'paid')
  AND id IN (SELECT l.order_id FROM ONLY inventory_locks l
             WHERE l.store_id = @store_id AND l.batch_id = @batch_id AND l.returned_qty < l.quantity)
ORDER BY id
FOR NO KEY UPDATE;

-- name: OrdersUndeliveredByBatch :many
-- Covers every store.
SELECT * FROM orders
WHERE status IN ('created', 'paid', 'packed', 'delivering')
  AND id IN (SELECT l.order_id FROM ONLY inventory_locks l WHERE l.batch_id = ANY(@batch_ids::uuid[])
               AND l.returned_qty < l.quantity)
ORDER BY id;

-- name: ReservationsSoldByBatch :many
-- Covers every store. It includes unpaid orders, because they may still be paid.
SELECT DISTINCT s.order_id, b.batch_no
FROM batch_sales s JOIN product_batches b ON b.id = s.batch_id JOIN orders o ON o.id = s.order_id
WHERE s.batch_id = ANY(@batch_ids::uuid[]) AND o.status <> 'cancelled';

-- name: ReservationsByOrder :many
-- The subquery hides the array's length from the planner, as in OrderItemsByOrder. OFFSET keeps it from reading
-- all the batches.
SELECT sqlc.embed(l), b.batch_no, b.expires_at, b.status AS batch_status, b.product_id
FROM inventory_locks l, LATERAL (
    SELECT pb.id, pb.batch_no, pb.expires_at, pb.status, pb.product_id FROM product_batches pb
    WHERE pb.id = l.batch_id OFFSET 0) b
WHERE l.order_id = ANY((SELECT @order_ids::uuid[])::uuid[])
ORDER BY b.expires_at, b.id;

-- name: ReservationsOfOrder :many
-- ReservationsByOrder for one order. Its plan uses the index even if it was made while the table was small.
SELECT sqlc.embed(l), b.batch_no, b.expires_at, b.status AS batch_status, b.product_id
FROM inventory_locks l, LATERAL (
    SELECT pb.id, pb.batch_no, pb.expires_at, pb.status, pb.product_id FROM product_batches pb
    WHERE pb.id = l.batch_id OFFSET 0) b
WHERE l.order_id = $1
ORDER BY b.expires_at, b.id;

-- name: OrderPagesByBatch :many
-- For a recalled batch it includes the orders of its duplicates by spelling, whose buyers must be told too.
-- OFFSET keeps the planner from scanning every order's reservations backwards to find an old batch's.
SELECT parent::uuid AS batch_id, sqlc.embed(o) FROM unnest(@batch_ids::uuid[]) AS parent
JOIN orders o ON o.id = ANY(array(
    SELECT DISTINCT held.order_id FROM (
        SELECT l.order_id FROM batch_sales l
        WHERE l.batch_id = ANY(array(
            SELECT b.id FROM product_batches named
            JOIN product_batches twin ON identifier_key(twin.batch_no) = identifier_key(named.batch_no)
            JOIN product_batches b ON b.id = twin.id OR b.ancestors @> ARRAY[twin.id]
            WHERE named.id = parent AND (twin.id = parent OR named.status = 'recalled')))
          AND l.order_id < @before::uuid
          AND (sqlc.narg(store_ids)::uuid[] IS NULL OR EXISTS (
              SELECT FROM orders own WHERE own.id = l.order_id AND own.store_id = ANY(sqlc.narg(store_ids)::uuid[])))
        OFFSET 0) held
    ORDER BY held.order_id DESC LIMIT @max_rows::int))
ORDER BY o.id DESC;

-- name: OrderCountsByBatch :many
SELECT parent::uuid AS batch_id, count(DISTINCT l.order_id) FROM unnest(@batch_ids::uuid[]) AS parent
JOIN product_batches named ON named.id = parent
JOIN product_batches twin
    ON identifier_key(twin.batch_no) = identifier_key(named.batch_no)
        AND (twin.id = parent OR named.status = 'recalled')
JOIN product_batches b ON b.id = twin.id OR b.ancestors @> ARRAY[twin.id]
JOIN batch_sales l ON l.batch_id = b.id
WHERE (sqlc.narg(store_ids)::uuid[] IS NULL OR EXISTS (
    SELECT FROM orders own WHERE own.id = l.order_id AND own.store_id = ANY(sqlc.narg(store_ids)::uuid[])))
GROUP BY parent;

-- name: SupplierEnsure :exec
INSERT INTO suppliers (id, name)
SELECT @id::uuid, @name::text WHERE NOT EXISTS (SELECT FROM suppliers s WHERE name_key(s.name) = name_key(@name::text))
ON CONFLICT DO NOTHING;

-- name: SupplierByName :one
-- Ignores case, width and spacing. Among duplicates by spelling, it prefers the exact match and then the oldest.
SELECT * FROM suppliers WHERE name_key(name) = name_key(@name::text) ORDER BY name <> @name::text, id LIMIT 1;

-- name: SupplierLock :one
SELECT * FROM suppliers WHERE id = $1 FOR NO KEY UPDATE;

-- name: SupplierSave :one
INSERT INTO suppliers (id, name, address, contact, phone_sealed) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (id) DO UPDATE
SET name = excluded.name, address = excluded.address, contact = excluded.contact, phone_sealed = excluded.phone_sealed,
    twin_no = CASE WHEN name_key(excluded.name) = name_key(suppliers.name) THEN suppliers.twin_no ELSE 0 END,
    version = suppliers.version + 1
RETURNING *;

-- name: SuppliersByID :many
SELECT * FROM suppliers WHERE id = ANY(@ids::uuid[]);

-- name: SupplierList :many
SELECT * FROM suppliers WHERE id < @before ORDER BY id DESC LIMIT @max_rows::int;

-- name: SupplierCount :one
SELECT count(*) FROM suppliers;

-- name: StocktakeAdd :one
INSERT INTO stocktakes (id, store_id, batch_id, counted_qty, expected_qty, just_packed_qty, counted_by, counted_at,
                        last_movement)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8,
        (SELECT max(m.id) FROM inventory_movements m WHERE m.store_id = $2 AND m.batch_id = $3))
RETURNING *;

-- name: StocktakeOpenByBatch :one
SELECT * FROM stocktakes WHERE store_id = @store_id AND batch_id = @batch_id AND status = 'open';

-- name: StocktakeGet :one
SELECT * FROM stocktakes WHERE id = $1;

-- name: StocktakeSave :exec
UPDATE stocktakes SET status = $2, cause = $3, note = $4, posted_at = $5 WHERE id = $1;

-- name: StocktakeIsStale :one
-- Cutting does not make a stocktake stale, because it uses units that were really there. Any other adjustment may
-- record the same loss that the stocktake found. So may a transfer, which is often entered after the goods have moved.
SELECT EXISTS (
    SELECT FROM inventory_movements
    WHERE store_id = @store_id AND batch_id = @batch_id AND id > @last_movement
      AND (type = 'adjust' AND cause IS DISTINCT FROM 'cut'
           OR type = 'transfer_out' AND @difference::int < 0
           OR type = 'transfer_in' AND @difference::int > 0));

-- name: StocktakeList :many
SELECT * FROM stocktakes
WHERE store_id = @store_id AND id < @before AND (status = sqlc.narg(status) OR sqlc.narg(status) IS NULL)
ORDER BY id DESC LIMIT @max_rows::int;

-- name: StocktakeCount :one
SELECT coalesce(sum(n), 0)::bigint FROM list_tallies
WHERE list = 'stocktakes' AND store_id = @store_id::uuid
  AND (kind = sqlc.narg(status)::stocktake_status::text OR sqlc.narg(status)::stocktake_status IS NULL);

-- name: ReservationsArchive :exec
WITH moved AS (DELETE FROM ONLY inventory_locks WHERE order_id = ANY(@order_ids::uuid[]) RETURNING *)
INSERT INTO inventory_locks_archive SELECT * FROM moved;

-- name: MovementsArchive :execrows
WITH moved AS (
    DELETE FROM ONLY inventory_movements
    WHERE (batch_id, id) IN (SELECT m.batch_id, m.id FROM ONLY inventory_movements m
                             WHERE m.created_at < @before LIMIT @max_rows::int)
    RETURNING *
)
INSERT INTO inventory_movements_archive SELECT * FROM moved;
