-- name: QuotaEnsure :exec
-- Gives a product that has never had a quota an empty one, so that there is a row to lock.
INSERT INTO quotas (store_id, product_id, quantities, version) VALUES ($1, $2, '{0,0,0,0,0,0,0}', 0)
ON CONFLICT DO NOTHING;

-- name: QuotaSave :exec
UPDATE quotas SET quantities = $3, version = $4 WHERE store_id = $1 AND product_id = $2;

-- name: QuotasCopy :exec
INSERT INTO quotas (store_id, product_id, quantities)
SELECT @to_store_id::uuid, q.product_id, q.quantities FROM quotas q
WHERE q.store_id = @from_store_id::uuid AND 0 < ANY(q.quantities);

-- name: QuotasByProduct :many
SELECT * FROM quotas WHERE store_id = @store_id AND product_id = ANY((SELECT @product_ids::uuid[])::uuid[]);

-- name: QuotasLock :many
SELECT * FROM quotas WHERE store_id = @store_id AND product_id = ANY((SELECT @product_ids::uuid[])::uuid[])
ORDER BY product_id
FOR NO KEY UPDATE;

-- name: QuotaList :many
SELECT * FROM quotas WHERE store_id = @store_id AND product_id < @before AND 0 < ANY(quantities)
ORDER BY product_id DESC LIMIT @max_rows::int;

-- name: QuotaCount :one
SELECT count(*) FROM quotas WHERE store_id = $1 AND 0 < ANY(quantities);

-- name: QuotaUse :many
-- The quotas of some products. For each: what is held of each day from today on, and the latest expiry among the batches
-- that have come today. That is the start of today if none has.
SELECT sqlc.embed(q), coalesce(held.days, '{}')::date[] AS days, coalesce(held.quantities, '{}')::bigint[] AS quantities,
       (SELECT coalesce(max(i.expires_at), @today_start::timestamptz) FROM inventory i
        WHERE i.store_id = q.store_id AND i.product_id = q.product_id AND i.expires_at >= @today_start::timestamptz
          AND (SELECT b.received_at FROM product_batches b WHERE b.id = i.batch_id) >= @today_start::timestamptz
       )::timestamptz AS arrived_good_until
FROM quotas q,
LATERAL (SELECT array_agg(d.day) AS days, array_agg(d.quantity) AS quantities FROM (
    SELECT h.day, sum(h.quantity) AS quantity FROM quota_holds h
    WHERE h.store_id = q.store_id AND h.product_id = q.product_id AND h.day >= @today::date
    GROUP BY h.day) d) held
-- The subquery hides how few the products are. Otherwise PostgreSQL plans each call, for longer than it runs.
WHERE q.store_id = @store_id AND q.product_id = ANY(ARRAY(SELECT unnest(@product_ids::uuid[])));

-- name: QuotaHoldsAdd :exec
INSERT INTO quota_holds (store_id, order_id, item_id, product_id, day, quantity)
SELECT @store_id::uuid, unnest(@order_ids::uuid[]), unnest(@item_ids::uuid[]), unnest(@product_ids::uuid[]),
       unnest(@days::date[]), unnest(@quantities::int[]);

-- name: QuotaHoldsByOrder :many
SELECT * FROM quota_holds WHERE order_id = ANY(@order_ids::uuid[]);

-- name: QuotaHoldsRelease :exec
DELETE FROM quota_holds WHERE order_id = $1;

-- name: QuotaHoldsPrune :exec
-- It passes over a hold that is being released, so it never waits for an order.
DELETE FROM quota_holds WHERE (order_id, item_id) IN (
    SELECT past.order_id, past.item_id FROM quota_holds past WHERE past.day < @today FOR UPDATE SKIP LOCKED);

-- name: QuotasRescale :exec
-- Covers every store.
UPDATE quotas
SET quantities = array(
        SELECT least(quantities[weekday] * sqlc.arg(multiply)::bigint / sqlc.arg(divide)::bigint, sqlc.arg(most)::bigint)::int
        FROM generate_series(1, 7) AS weekday ORDER BY weekday),
    version = version + 1
WHERE product_id = @product_id;

-- name: QuotaHoldsRescale :exec
-- Covers every store.
UPDATE quota_holds SET quantity = greatest(quantity * sqlc.arg(multiply)::bigint / sqlc.arg(divide)::bigint, 1)
WHERE product_id = @product_id;
