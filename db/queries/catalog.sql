-- name: CategoryList :many
SELECT * FROM categories ORDER BY sort_order, id;

-- name: CategoryGet :one
SELECT * FROM categories WHERE id = $1;

-- name: CategoryLock :one
SELECT * FROM categories WHERE id = $1 FOR NO KEY UPDATE;

-- name: CategorySave :one
INSERT INTO categories (id, code, name, sort_order, visible) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, sort_order = excluded.sort_order, visible = excluded.visible,
    version = categories.version + 1
RETURNING *;

-- name: ProductsByID :many
SELECT * FROM products WHERE id = ANY(@ids::uuid[]);

-- name: ListingsByID :many
SELECT id, category_id, name, unit, unit_grams, price_fen, status, cut_options, purchase_limit FROM products
WHERE id = ANY(@ids::uuid[]);

-- name: ProductGet :one
SELECT * FROM products WHERE id = $1;

-- name: ProductLock :one
SELECT * FROM products WHERE id = $1 FOR NO KEY UPDATE;

-- name: ProductBumpVersion :one
UPDATE products SET version = version + 1 WHERE id = $1 RETURNING *;

-- name: ProductSave :one
INSERT INTO products (id, code, name, category_id, part, description, price_fen, unit, unit_grams, attributes, status,
                      created_at, cut_options, purchase_limit)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
ON CONFLICT (id) DO UPDATE
SET name = excluded.name, category_id = excluded.category_id, part = excluded.part, description = excluded.description,
    price_fen = excluded.price_fen, unit = excluded.unit, unit_grams = excluded.unit_grams,
    attributes = excluded.attributes, cut_options = excluded.cut_options, status = excluded.status,
    purchase_limit = excluded.purchase_limit, version = products.version + 1
RETURNING *;

-- name: ProductsLock :exec
SELECT FROM products WHERE id = ANY(@ids::uuid[]) ORDER BY id FOR NO KEY UPDATE;

-- name: ProductsSave :many
-- Does what ProductSave does, for many products. They come as JSON because parallel arrays could not carry nulls.
INSERT INTO products (id, code, name, category_id, part, description, price_fen, unit, unit_grams, attributes, status,
                      created_at, cut_options)
SELECT (p->>'id')::uuid, p->>'code', p->>'name', (p->>'categoryId')::uuid, p->>'part', p->>'description',
       (p->>'priceFen')::bigint, p->>'unit', (p->>'unitGrams')::int, p->'attributes', (p->>'status')::product_status,
       @now::timestamptz, array(SELECT jsonb_array_elements_text(p->'cutOptions'))
FROM jsonb_array_elements(@products::jsonb) AS p
ON CONFLICT (id) DO UPDATE
SET name = excluded.name, category_id = excluded.category_id, part = excluded.part, description = excluded.description,
    price_fen = excluded.price_fen, unit = excluded.unit, unit_grams = excluded.unit_grams,
    attributes = excluded.attributes, cut_options = excluded.cut_options, status = excluded.status,
    version = products.version + 1
RETURNING *;

-- name: ProductsAddSales :exec
-- The caller must already hold these row locks. If this statement took them, the update would keep its older snapshot
-- and queue behind the transactions that are waiting for it.
WITH sold AS (
    SELECT line.id, sum(line.units) AS units
    FROM (SELECT unnest(@ids::uuid[]) AS id, unnest(@units::int[]) AS units) line
    GROUP BY line.id
)
UPDATE products SET sales = sales + sold.units FROM sold WHERE products.id = sold.id;

-- name: ProductList :many
-- Every sort order descends by one number and then by id, so one kind of cursor serves them all.
SELECT sqlc.embed(p), sorted.rank::bigint AS rank
FROM products p,
     LATERAL (SELECT CASE @sort::text WHEN 'popular' THEN p.sales WHEN 'price_desc' THEN p.price_fen
                                      WHEN 'price_asc' THEN -p.price_fen ELSE 0 END AS rank) sorted
WHERE (sorted.rank, p.id) < (@before_rank::bigint, @before::uuid)
  AND p.status::text = ANY(@statuses::text[])
  AND (p.category_id = sqlc.narg(category_id) OR sqlc.narg(category_id) IS NULL)
  AND p.price_fen BETWEEN @min_price::bigint AND @max_price::bigint
  AND p.attributes @> @attributes::jsonb
  AND (@text::text = '' OR p.name ~ @name_pattern::text OR p.id = ANY(array(
      SELECT coded.id FROM products coded WHERE identifier_key(coded.code) = identifier_key(@text))))
  AND (sqlc.narg(in_stock_at)::timestamptz IS NULL OR EXISTS (
      SELECT FROM inventory i
      WHERE i.product_id = p.id AND is_sellable(i, @store_id::uuid, sqlc.narg(in_stock_at))))
ORDER BY sorted.rank DESC, p.id DESC
LIMIT @max_rows::int;

-- name: ProductCount :one
SELECT count(*) FROM products p
WHERE p.status::text = ANY(@statuses::text[])
  AND (p.category_id = sqlc.narg(category_id) OR sqlc.narg(category_id) IS NULL)
  AND p.price_fen BETWEEN @min_price::bigint AND @max_price::bigint
  AND p.attributes @> @attributes::jsonb
  AND (@text::text = '' OR p.name ~ @name_pattern::text OR p.id = ANY(array(
      SELECT coded.id FROM products coded WHERE identifier_key(coded.code) = identifier_key(@text))))
  AND (sqlc.narg(in_stock_at)::timestamptz IS NULL OR EXISTS (
      SELECT FROM inventory i
      WHERE i.product_id = p.id AND is_sellable(i, @store_id::uuid, sqlc.narg(in_stock_at))));

-- name: TraceSave :exec
INSERT INTO trace_records (batch_id, product_id, farm_name, farm_address, breed, feed, slaughtered_on,
                           quarantine_certificate, origin, quality_certificate)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
ON CONFLICT (batch_id) DO UPDATE
SET farm_name = excluded.farm_name, farm_address = excluded.farm_address, breed = excluded.breed, feed = excluded.feed,
    slaughtered_on = excluded.slaughtered_on, origin = excluded.origin,
    quarantine_certificate = excluded.quarantine_certificate, quality_certificate = excluded.quality_certificate,
    version = trace_records.version + 1;

-- name: TracesAdd :copyfrom
INSERT INTO trace_records (batch_id, product_id, farm_name, farm_address, breed, feed, slaughtered_on,
                           quarantine_certificate, origin, quality_certificate)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10);

-- name: TracesByBatchNo :many
-- A cut batch has the trace record of its source batch.
SELECT sqlc.embed(t), sqlc.embed(b)
FROM product_batches b JOIN trace_records t ON t.batch_id = coalesce(b.ancestors[1], b.id)
WHERE b.batch_no = ANY(@batch_nos::text[]);

-- name: CatalogVersions :one
-- The subquery hides the array's length from the planner, so that one plan serves every call.
SELECT edition, array(
    SELECT coalesce((
        SELECT max(l.min_spend_fen) FROM live_sessions s JOIN users u ON u.id = s.user_id
        JOIN member_levels l ON l.min_spend_fen <= u.spent_fen
        WHERE s.id = asked), -1)
    FROM unnest((SELECT @session_ids::uuid[])) AS asked)::bigint[] AS level_fens
FROM catalog_edition;
