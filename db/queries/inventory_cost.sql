-- What batches cost, and what has left the shelf.

-- name: BatchCostsAdd :copyfrom
INSERT INTO batch_costs (batch_id, store_id, quantity, note_qty, cost_fen, list_fen) VALUES ($1, $2, $3, $4, $5, $6);

-- name: BatchCostGet :one
SELECT * FROM batch_costs WHERE batch_id = $1;

-- name: BatchCostSet :exec
UPDATE batch_costs SET cost_fen = $2 WHERE batch_id = $1;

-- name: BatchUnitCostSet :exec
-- It replaces whatever was stated before a change of stock unit.
WITH forgotten AS (
    UPDATE batch_costs SET was_stated = false WHERE batch_id = $1 AND was_stated
)
UPDATE product_batches b SET cost_fen = $2 WHERE b.id = $1;

-- name: BatchNoteSet :exec
UPDATE batch_costs SET note_qty = $2 WHERE batch_id = $1;

-- name: BatchHasSharedCost :one
-- Whether a cutting gave the batch its cost.
SELECT EXISTS (SELECT FROM cutting_pieces WHERE batch_id = $1);

-- name: BatchCostsByID :many
SELECT sqlc.embed(c), p.stock_unit
FROM batch_costs c JOIN product_batches b ON b.id = c.batch_id JOIN products p ON p.id = b.product_id
WHERE c.batch_id = ANY(@batch_ids::uuid[]);

-- name: BatchCostsOnShelf :many
-- Sums some stores or, for null, all of them and what is on the way. A batch that they never had counts as 0.
-- Leaves out the batches whose cost is unknown.
SELECT parts.batch_id, sum(parts.cost_fen)::bigint AS cost_fen
FROM (SELECT c.batch_id, 0::bigint AS cost_fen FROM batch_costs c
      WHERE c.batch_id = ANY(@batch_ids::uuid[]) AND c.cost_fen IS NOT NULL
      UNION ALL
      SELECT i.batch_id, i.cost_fen - share_gone(i.cost_fen, i.quantity, i.came_after, coalesce(latest.gone_after, 0))
      FROM batch_inflows i
      LEFT JOIN LATERAL (SELECT o.gone_after FROM batch_outflows o
                         WHERE o.batch_id = i.batch_id AND o.store_id = i.store_id
                         ORDER BY o.seq DESC LIMIT 1) latest ON true
      WHERE i.batch_id = ANY(@batch_ids::uuid[])
        AND (sqlc.narg(store_ids)::uuid[] IS NULL OR i.store_id = ANY(sqlc.narg(store_ids)::uuid[]))
      UNION ALL
      SELECT t.batch_id, sent.cost_fen - share_of(sent.cost_fen, t.quantity - t.on_the_way, t.quantity)
      FROM transfers t JOIN costed_outflows sent ON sent.batch_id = t.batch_id AND sent.transfer_id = t.id
      WHERE t.batch_id = ANY(@batch_ids::uuid[]) AND t.on_the_way > 0 AND sent.kind = 'transferred'
        AND sqlc.narg(store_ids)::uuid[] IS NULL) parts
WHERE parts.cost_fen IS NOT NULL
GROUP BY parts.batch_id;

-- name: OutflowsAdd :exec
-- Each outflow continues its batch's chain, whose stock the caller has locked. The nil UUID stands for null.
INSERT INTO batch_outflows (batch_id, store_id, seq, kind, quantity, gone_after, order_id, item_id, cutting_id,
                            transfer_id, at)
SELECT added.batch_id, @store_id::uuid, coalesce(latest.seq, 0) + row_number() OVER so_far, added.kind::outflow_kind,
       added.quantity, coalesce(latest.gone_after, 0) + sum(added.quantity) OVER so_far,
       nullif(added.order_id, '00000000-0000-0000-0000-000000000000'),
       nullif(added.item_id, '00000000-0000-0000-0000-000000000000'),
       nullif(added.cutting_id, '00000000-0000-0000-0000-000000000000'),
       nullif(added.transfer_id, '00000000-0000-0000-0000-000000000000'), @at::timestamptz
FROM (SELECT unnest((SELECT @batch_ids::uuid[])) AS batch_id, unnest((SELECT @kinds::text[])) AS kind,
             unnest((SELECT @quantities::int[])) AS quantity, unnest((SELECT @order_ids::uuid[])) AS order_id,
             unnest((SELECT @item_ids::uuid[])) AS item_id, unnest((SELECT @cuttings::uuid[])) AS cutting_id,
             unnest((SELECT @transfers::uuid[])) AS transfer_id,
             unnest((SELECT @places::int[])) AS place) added
LEFT JOIN LATERAL (SELECT o.seq, o.gone_after FROM batch_outflows o
                   WHERE o.batch_id = added.batch_id AND o.store_id = (SELECT @store_id::uuid)
                   ORDER BY o.seq DESC LIMIT 1) latest ON true
WINDOW so_far AS (PARTITION BY added.batch_id ORDER BY added.place);

-- name: OutflowTimes :many
-- When some batches had outflows, to the quarter of an hour. No time zone begins its days within a quarter.
SELECT DISTINCT store_id, date_bin('15 minutes', at, '2000-01-01Z')::timestamptz AS at FROM batch_outflows
WHERE batch_id = ANY(@batch_ids::uuid[]);

-- name: OutflowPagesByBatch :many
SELECT o.batch_id, o.seq, o.kind, o.quantity, o.order_id, o.at,
       (o.cost_fen IS NOT NULL)::boolean AS has_cost, coalesce(o.cost_fen, 0)::bigint AS cost_fen
FROM unnest(@batch_ids::uuid[]) AS parent
JOIN costed_outflows o ON o.batch_id = parent AND o.store_id = @store_id::uuid AND o.seq = ANY(array(
    SELECT page.seq FROM batch_outflows page
    WHERE page.batch_id = parent AND page.store_id = @store_id::uuid AND page.seq < @before::bigint
    ORDER BY page.seq DESC LIMIT @max_rows::int))
ORDER BY o.seq DESC;

-- name: OutflowCountsByBatch :many
SELECT batch_id, count(*) FROM batch_outflows WHERE store_id = @store_id AND batch_id = ANY(@batch_ids::uuid[])
GROUP BY batch_id;

-- name: StatementTotals :one
-- A cut batch has its source's supplier, who did not send it.
SELECT count(*) AS batches, count(*) FILTER (WHERE c.cost_fen IS NULL) AS without_cost,
       coalesce(sum(c.quantity) FILTER (WHERE p.stock_unit = 'gram'), 0)::bigint AS grams,
       coalesce(sum(c.note_qty - c.quantity) FILTER (WHERE p.stock_unit = 'gram'), 0)::bigint AS short_grams,
       coalesce(sum(c.cost_fen), 0)::bigint AS cost_fen
FROM product_batches b JOIN batch_costs c ON c.batch_id = b.id JOIN products p ON p.id = b.product_id
WHERE b.supplier_id = @supplier_id::uuid AND b.ancestors = '{}'
  AND (sqlc.narg(store_ids)::uuid[] IS NULL OR c.store_id = ANY(sqlc.narg(store_ids)::uuid[]))
  AND b.received_at >= @starts_at AND b.received_at < @ends_at;

-- name: StatementLines :many
SELECT b.id, b.batch_no, b.product_id, b.received_at, p.code, p.name, p.stock_unit, c.quantity, c.note_qty, c.cost_fen,
       c.store_id, coalesce(c.note_qty - c.quantity, 0)::int AS short_qty
FROM product_batches b JOIN batch_costs c ON c.batch_id = b.id JOIN products p ON p.id = b.product_id
WHERE b.supplier_id = @supplier_id::uuid AND b.ancestors = '{}'
  AND (sqlc.narg(store_ids)::uuid[] IS NULL OR c.store_id = ANY(sqlc.narg(store_ids)::uuid[]))
  AND b.received_at >= @starts_at AND b.received_at < @ends_at
  AND (b.received_at, b.id) > (@after_time::timestamptz, @after::uuid)
ORDER BY b.received_at, b.id LIMIT @max_rows::int;
