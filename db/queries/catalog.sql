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
SELECT * FROM products WHERE id = ANY((SELECT @ids::uuid[])::uuid[]);

-- name: ListingsByID :many
SELECT p.id, p.category_id, p.name, p.unit, p.unit_grams, p.status, p.cut_options, p.purchase_limit, p.stock_unit,
       coalesce(own.price_fen, p.price_fen)::bigint AS price_fen, coalesce(own.kept_back, p.kept_back)::int AS kept_back,
       (own.in_range IS NOT FALSE)::boolean AS in_range
FROM products p LEFT JOIN product_overrides own ON own.store_id = @store_id::uuid AND own.product_id = p.id
WHERE p.id = ANY((SELECT @ids::uuid[])::uuid[]);

-- name: ProductGet :one
SELECT * FROM products WHERE id = $1;

-- name: ProductLock :one
SELECT * FROM products WHERE id = $1 FOR NO KEY UPDATE;

-- name: ProductsLockShared :many
SELECT * FROM products WHERE id = ANY(@ids::uuid[]) ORDER BY id FOR SHARE;

-- name: ProductBumpVersion :one
UPDATE products SET version = version + 1 WHERE id = $1 RETURNING *;

-- name: ProductSave :one
INSERT INTO products (id, code, name, category_id, part, description, price_fen, unit, unit_grams, attributes, status,
                      created_at, cut_options, purchase_limit, subtitle, tags, sort_order, stock_unit, kept_back,
                      item_no, barcodes)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21)
ON CONFLICT (id) DO UPDATE
SET name = excluded.name, category_id = excluded.category_id, part = excluded.part, description = excluded.description,
    price_fen = excluded.price_fen, unit = excluded.unit, unit_grams = excluded.unit_grams,
    attributes = excluded.attributes, cut_options = excluded.cut_options, status = excluded.status,
    subtitle = excluded.subtitle, tags = excluded.tags, sort_order = excluded.sort_order,
    purchase_limit = excluded.purchase_limit, stock_unit = excluded.stock_unit, kept_back = excluded.kept_back,
    item_no = excluded.item_no, barcodes = excluded.barcodes, version = products.version + 1
RETURNING *;

-- name: ProductsLock :exec
SELECT FROM products WHERE id = ANY((SELECT @ids::uuid[])::uuid[]) ORDER BY id FOR NO KEY UPDATE;

-- name: ProductsSave :many
-- Does what ProductSave does, for many products. They come as JSON because parallel arrays could not carry nulls.
-- It sets the stock unit of a new product only.
INSERT INTO products (id, code, name, category_id, part, description, price_fen, unit, unit_grams, attributes, status,
                      created_at, cut_options, subtitle, tags, sort_order, stock_unit, kept_back, item_no, barcodes)
SELECT (p->>'id')::uuid, p->>'code', p->>'name', (p->>'categoryId')::uuid, p->>'part', p->>'description',
       (p->>'priceFen')::bigint, p->>'unit', (p->>'unitGrams')::int, p->'attributes', (p->>'status')::product_status,
       @now::timestamptz, array(SELECT jsonb_array_elements_text(p->'cutOptions')),
       p->>'subtitle', array(SELECT jsonb_array_elements_text(p->'tags')), (p->>'sortOrder')::int,
       (p->>'stockUnit')::stock_unit, (p->>'keptBack')::int,
       (p->>'itemNo')::int, array(SELECT jsonb_array_elements_text(p->'barcodes'))
FROM jsonb_array_elements(@products::jsonb) AS p
ON CONFLICT (id) DO UPDATE
SET name = excluded.name, category_id = excluded.category_id, part = excluded.part, description = excluded.description,
    price_fen = excluded.price_fen, unit = excluded.unit, unit_grams = excluded.unit_grams,
    attributes = excluded.attributes, cut_options = excluded.cut_options, status = excluded.status,
    subtitle = excluded.subtitle, tags = excluded.tags, sort_order = excluded.sort_order,
    kept_back = excluded.kept_back, item_no = excluded.item_no, barcodes = excluded.barcodes,
    version = products.version + 1
RETURNING *;

-- name: ProductsAddSales :exec
-- Locks the products by id. Each may be given only once.
UPDATE products SET sales = sales + (@units::int[])[array_position(@ids::uuid[], id)]
WHERE id = ANY(ARRAY(
    SELECT p.id FROM products p WHERE p.id = ANY((SELECT @ids::uuid[])::uuid[]) ORDER BY p.id FOR NO KEY UPDATE));

-- name: ProductList :many
-- Every sort order descends by one number and then by id, so one kind of cursor serves them all.
SELECT p.id, p.version, p.sales, coalesce(own.price_fen, p.price_fen)::bigint AS store_fen,
       (own.in_range IS NOT FALSE)::boolean AS in_range, sorted.rank::bigint AS rank
FROM products p LEFT JOIN product_overrides own ON own.store_id = @store_id::uuid AND own.product_id = p.id,
     LATERAL (SELECT CASE @sort::text WHEN 'popular' THEN p.sales WHEN 'manual' THEN -p.sort_order
                                      WHEN 'price_desc' THEN coalesce(own.price_fen, p.price_fen)
                                      WHEN 'price_asc' THEN -coalesce(own.price_fen, p.price_fen)
                                      ELSE 0 END AS rank) sorted
WHERE (sorted.rank, p.id) < (@before_rank::bigint, @before::uuid)
  AND p.status::text = ANY(@statuses::text[])
  AND (p.category_id = sqlc.narg(category_id) OR sqlc.narg(category_id) IS NULL)
  AND (sqlc.narg(in_range)::boolean IS NULL OR (own.in_range IS NOT FALSE) = sqlc.narg(in_range))
  AND (NOT @overridden::boolean OR own.price_fen IS NOT NULL OR own.kept_back IS NOT NULL OR NOT own.in_range)
  AND coalesce(own.price_fen, p.price_fen) BETWEEN @min_price::bigint AND @max_price::bigint
  AND p.attributes @> @attributes::jsonb
  AND (@tag::text = '' OR @tag = ANY(p.tags))
  AND (sqlc.narg(coupon_template_id)::uuid IS NULL OR EXISTS (
      SELECT FROM coupon_templates t
      WHERE t.id = sqlc.narg(coupon_template_id)
        AND (p.id = ANY(t.product_ids) OR p.category_id = ANY(t.category_ids)
             OR cardinality(t.product_ids) + cardinality(t.category_ids) = 0)))
  AND (@text::text = '' OR p.name ~ @name_pattern::text OR p.id = ANY(array(
      SELECT coded.id FROM products coded WHERE identifier_key(coded.code) = identifier_key(@text))))
  AND (sqlc.narg(in_stock_at)::timestamptz IS NULL OR EXISTS (
      SELECT FROM inventory i
      WHERE i.product_id = p.id AND is_sellable(i, @store_id::uuid, horizon_of(
          i.product_id, sqlc.narg(in_stock_at)::timestamptz, @marked_down::uuid[], @marked_down_until::timestamptz)))
      AND (least_stock_online(p, own.kept_back) = 1
           OR fills_a_portion(p.id, least_stock_online(p, own.kept_back), @store_id::uuid, horizon_of(
               p.id, sqlc.narg(in_stock_at)::timestamptz, @marked_down::uuid[], @marked_down_until::timestamptz))))
ORDER BY sorted.rank DESC, p.id DESC
LIMIT @max_rows::int;

-- name: ProductListOfCategory :many
-- ProductList for the page that shoppers ask for most. With so few filters, one kept plan suits every call.
SELECT p.id, p.version, p.sales, coalesce(own.price_fen, p.price_fen)::bigint AS store_fen, true AS in_range,
       sorted.rank::bigint AS rank
FROM products p LEFT JOIN product_overrides own ON own.store_id = @store_id::uuid AND own.product_id = p.id,
     LATERAL (SELECT CASE @sort::text WHEN 'popular' THEN p.sales WHEN 'manual' THEN -p.sort_order
                                      WHEN 'price_desc' THEN coalesce(own.price_fen, p.price_fen)
                                      WHEN 'price_asc' THEN -coalesce(own.price_fen, p.price_fen)
                                      ELSE 0 END AS rank) sorted
WHERE (sorted.rank, p.id) < ((SELECT @before_rank::bigint), (SELECT @before::uuid))
  AND p.category_id = (SELECT @category_id::uuid) AND p.status = 'active' AND own.in_range IS NOT FALSE
  AND coalesce(own.price_fen, p.price_fen) BETWEEN (SELECT @min_price::bigint) AND (SELECT @max_price::bigint)
ORDER BY sorted.rank DESC, p.id DESC
LIMIT (SELECT @max_rows::int AS n);

-- name: ProductCount :one
SELECT count(*)
FROM products p LEFT JOIN product_overrides own ON own.store_id = @store_id::uuid AND own.product_id = p.id
WHERE p.status::text = ANY(@statuses::text[])
  AND (p.category_id = sqlc.narg(category_id) OR sqlc.narg(category_id) IS NULL)
  AND (sqlc.narg(in_range)::boolean IS NULL OR (own.in_range IS NOT FALSE) = sqlc.narg(in_range))
  AND (NOT @overridden::boolean OR own.price_fen IS NOT NULL OR own.kept_back IS NOT NULL OR NOT own.in_range)
  AND coalesce(own.price_fen, p.price_fen) BETWEEN @min_price::bigint AND @max_price::bigint
  AND p.attributes @> @attributes::jsonb
  AND (@tag::text = '' OR @tag = ANY(p.tags))
  AND (sqlc.narg(coupon_template_id)::uuid IS NULL OR EXISTS (
      SELECT FROM coupon_templates t
      WHERE t.id = sqlc.narg(coupon_template_id)
        AND (p.id = ANY(t.product_ids) OR p.category_id = ANY(t.category_ids)
             OR cardinality(t.product_ids) + cardinality(t.category_ids) = 0)))
  AND (@text::text = '' OR p.name ~ @name_pattern::text OR p.id = ANY(array(
      SELECT coded.id FROM products coded WHERE identifier_key(coded.code) = identifier_key(@text))))
  AND (sqlc.narg(in_stock_at)::timestamptz IS NULL OR EXISTS (
      SELECT FROM inventory i
      WHERE i.product_id = p.id AND is_sellable(i, @store_id::uuid, horizon_of(
          i.product_id, sqlc.narg(in_stock_at)::timestamptz, @marked_down::uuid[], @marked_down_until::timestamptz)))
      AND (least_stock_online(p, own.kept_back) = 1
           OR fills_a_portion(p.id, least_stock_online(p, own.kept_back), @store_id::uuid, horizon_of(
               p.id, sqlc.narg(in_stock_at)::timestamptz, @marked_down::uuid[], @marked_down_until::timestamptz))));

-- name: ProductTags :many
SELECT tag::text
FROM products p LEFT JOIN product_overrides own ON own.store_id = @store_id::uuid AND own.product_id = p.id,
     unnest(p.tags) AS tag
WHERE p.status = 'active' AND own.in_range IS NOT FALSE
GROUP BY tag ORDER BY count(*) DESC, tag LIMIT 100;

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
-- A cut batch has the trace record of its first source that has one. Only sources have records.
SELECT DISTINCT ON (b.id) sqlc.embed(t), sqlc.embed(b)
FROM product_batches b JOIN trace_records t ON t.batch_id = ANY(b.ancestors || b.id)
WHERE b.batch_no = ANY(@batch_nos::text[])
ORDER BY b.id, array_position(b.ancestors, t.batch_id);

-- name: TracedBatchesOnSale :many
-- For each product, the first five batches to be sold that have a trace record.
SELECT sold.product_id, sold.batch_no FROM unnest((SELECT @product_ids::uuid[])) AS wanted, LATERAL (
    SELECT i.product_id, b.batch_no, i.expires_at, i.batch_id
    FROM inventory i
    JOIN product_batches b ON b.id = i.batch_id
    WHERE i.product_id = wanted AND is_sellable(i, @store_id::uuid, horizon_of(
        wanted, @good_until::timestamptz, @marked_down::uuid[], @marked_down_until::timestamptz))
      AND EXISTS (SELECT FROM trace_records t WHERE t.batch_id = ANY(b.ancestors || b.id))
    ORDER BY i.expires_at, i.batch_id LIMIT 5
) sold
ORDER BY sold.expires_at, sold.batch_id;

-- name: OpenSales :many
-- The flash sales from which a store sells now, the cheapest first.
SELECT * FROM flash_sales
WHERE store_id = @store_id AND ends_at > @now::timestamptz AND starts_at <= @now AND NOT stopped AND sold < quantity
ORDER BY price_fen, ends_at, id;
