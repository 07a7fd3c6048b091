-- name: SearchCandidates :many
-- The best sellers among the products that have these terms. If over 400 have them, it looks only at the shop's 2,000
-- best sellers and at enough others to make 400. The planner assumes that every prefix is common, and would scan the
-- whole table for one that matches nothing. The subqueries force it to use the index.
-- Without best_sellers it leaves out those 2,000, which are most of the work.
-- The unindexed products count as having the terms, and come first.
WITH found AS MATERIALIZED (
    SELECT product_id, sales FROM search_documents WHERE terms @@ (SELECT @terms::tsquery)
), popular AS (
    SELECT top.product_id, top.sales
    FROM (SELECT * FROM search_documents ORDER BY sales DESC, product_id DESC LIMIT 2000) top
    WHERE top.terms @@ (SELECT @terms::tsquery)
      AND (SELECT @best_sellers::boolean) AND EXISTS (SELECT FROM found OFFSET 400)
), proposed AS (
    SELECT unnest((SELECT @unindexed::uuid[])) AS product_id, NULL::bigint AS sales
    UNION ALL SELECT * FROM popular
    UNION ALL SELECT * FROM found
), kept AS (
    SELECT d.product_id, d.sales, sold.version, sold.category_id FROM proposed d, LATERAL (
        SELECT p.version, p.category_id
        FROM products p LEFT JOIN product_overrides own ON own.store_id = @store_id::uuid AND own.product_id = p.id
        WHERE p.id = d.product_id AND p.status = 'active' AND own.in_range IS NOT FALSE
          AND (p.category_id = sqlc.narg(category_id) OR sqlc.narg(category_id) IS NULL)
          AND coalesce(own.price_fen, p.price_fen) BETWEEN @min_price::bigint AND @max_price::bigint
          AND p.attributes @> @attributes::jsonb
          AND (sqlc.narg(in_stock_at)::timestamptz IS NULL OR least_stock_online(p, own.kept_back) <= (
              SELECT sum(i.total_qty - i.reserved_qty) FROM inventory i
              WHERE i.product_id = p.id AND is_sellable(i, @store_id::uuid, horizon_of(
                  p.id, sqlc.narg(in_stock_at)::timestamptz, @marked_down::uuid[], @marked_down_until::timestamptz))))
        OFFSET 0) sold
    LIMIT 2 * (SELECT @max_rows::int AS n)
)
SELECT best.product_id::uuid AS id, best.version::int AS version, coalesce(c.name, '')::text AS category
FROM (SELECT DISTINCT * FROM kept ORDER BY sales DESC NULLS FIRST, product_id DESC
      LIMIT (SELECT @max_rows::int AS n)) best
LEFT JOIN categories c ON c.id = best.category_id;

-- name: SearchHasMoreThan :one
SELECT EXISTS (SELECT FROM search_documents OFFSET @products::int);

-- name: SearchUnindexed :many
-- Products that have just been saved, and that the worker has not indexed yet.
SELECT latest.aggregate::uuid
FROM (SELECT type, aggregate FROM outbox_events WHERE status = 'pending' AND due_at <= @due_by
      ORDER BY due_at DESC LIMIT 200) latest
WHERE latest.type = 'product.changed';

-- name: SearchProducts :many
-- Those of the given products that are on sale, with the facts that ranking needs. The subqueries hide the arguments
-- from the planner, so that one plan serves every call, and OFFSET 0 makes that plan look each product up by its id.
-- What the customer has bought is an array, because the plan for a join would hash it again for each product.
WITH latest AS (
    SELECT page.id FROM unnest('{paid,packed,delivering,delivered,completed}'::order_status[]) AS wanted, LATERAL (
        SELECT o.id FROM orders o WHERE o.user_id = (SELECT @customer_id::uuid) AND o.status = wanted
        ORDER BY o.id DESC LIMIT 50) page
    ORDER BY page.id DESC LIMIT 50
)
SELECT sold.id, sold.name, sold.part, sold.sales, coalesce(sold.in_stock, false)::boolean AS in_stock,
       cardinality(array_positions(array(
           SELECT item.product_id FROM latest, LATERAL (
               SELECT i.product_id FROM order_items i WHERE i.order_id = latest.id OFFSET 0) item
       ), sold.id))::int AS bought
FROM (SELECT unnest((SELECT @ids::uuid[])) AS id) asked CROSS JOIN LATERAL (
    SELECT p.id, p.name, p.part, p.sales, least_stock_online(p, own.kept_back) <= (
        SELECT sum(i.total_qty - i.reserved_qty) FROM inventory i
        WHERE i.product_id = p.id AND is_sellable(i, @store_id::uuid, horizon_of(
            p.id, @good_until::timestamptz, @marked_down::uuid[], @marked_down_until::timestamptz))) AS in_stock
    FROM products p LEFT JOIN product_overrides own ON own.store_id = @store_id::uuid AND own.product_id = p.id
    WHERE p.id = asked.id AND p.status = 'active' AND own.in_range IS NOT FALSE
    OFFSET 0) sold;

-- name: SearchRelated :many
-- Best sellers of the same cut, and then of the same category. Ties are broken as in the ranking.
SELECT p.id FROM products p LEFT JOIN product_overrides own ON own.store_id = @store_id::uuid AND own.product_id = p.id
WHERE p.status = 'active' AND own.in_range IS NOT FALSE
  AND (p.category_id = sqlc.narg(category_id) OR p.part = sqlc.narg(part))
ORDER BY (p.part = sqlc.narg(part)) IS TRUE DESC, p.sales DESC, octet_length(p.name), p.id DESC
LIMIT @max_rows::int;

-- name: SearchSources :many
SELECT sqlc.embed(p), coalesce(c.name, '')::text AS category
FROM products p LEFT JOIN categories c ON c.id = p.category_id
WHERE p.id = ANY(@ids::uuid[])
ORDER BY p.id;

-- name: SearchOutdated :many
SELECT p.id FROM products p LEFT JOIN categories c ON c.id = p.category_id LEFT JOIN search_documents d
    ON d.product_id = p.id
WHERE d.product_id IS NULL OR d.version < p.version OR d.edition < @edition::int OR d.category <> coalesce(c.name, '')
ORDER BY p.id;

-- name: SearchDocumentsSave :exec
-- If two workers index one product, the one that read the older version changes nothing.
WITH given AS (
    SELECT unnest(@ids::uuid[]) AS id, unnest(@versions::int[]) AS version, unnest(@categories::text[]) AS category,
           unnest(@sales::bigint[]) AS sales, unnest(@terms::text[]) AS terms, unnest(@gists::text[]) AS gist
), saved AS (
    INSERT INTO search_documents AS d (product_id, version, category, edition, sales, terms)
    SELECT id, version, category, @edition::int, sales, array_to_tsvector(string_to_array(terms, ' ')) FROM given
    ON CONFLICT (product_id) DO UPDATE
    SET version = excluded.version, category = excluded.category, edition = excluded.edition, sales = excluded.sales,
        terms = excluded.terms
    WHERE d.version <= excluded.version
    RETURNING product_id
)
INSERT INTO search_vectors AS v (product_id, gist)
SELECT given.id, given.gist FROM given JOIN saved ON saved.product_id = given.id
ON CONFLICT (product_id) DO UPDATE SET gist = excluded.gist, model = '', embedding = NULL WHERE v.gist <> excluded.gist;

-- name: SearchSalesSync :exec
-- Skips a row that is being indexed, because indexing updates its sales too.
UPDATE search_documents d SET sales = behind.sales
FROM (SELECT p.id, p.sales FROM products p JOIN search_documents s ON s.product_id = p.id
      WHERE s.sales <> p.sales FOR NO KEY UPDATE OF s SKIP LOCKED) behind
WHERE d.product_id = behind.id;

-- name: SearchUnembedded :many
-- The order is random, so that workers seldom pick the same products. Unlike <>, the two comparisons can use the index.
SELECT waiting.product_id, waiting.gist
FROM (SELECT product_id, gist FROM search_vectors WHERE model < @model OR model > @model LIMIT 500) waiting
ORDER BY random() LIMIT 10;

-- name: SearchVectorSave :exec
UPDATE search_vectors SET model = @model, embedding = @embedding WHERE product_id = @product_id AND gist = @gist;

-- name: SearchVectorGet :one
SELECT embedding FROM search_vectors WHERE product_id = @product_id AND model = @model;

-- name: SearchVectorCount :one
SELECT (SELECT count(*) FROM products)::int AS products, (SELECT count(*) FROM search_vectors
    WHERE model = @model)::int AS embedded;

-- name: SearchTuneVectorIndex :exec
-- Until the transaction ends, the index considers 100 neighbours, and a narrow filter may be planned without the index.
SELECT set_config('hnsw.ef_search', '100', true), set_config('plan_cache_mode', 'force_custom_plan', true);

-- name: SearchNearest :many
-- It needs pgvector. Every vector has length 1, so the inner product, which <#> negates, is the cosine.
SELECT v.product_id, (-(v.embedding::vector(512) <#> (@embedding::real[])::vector(512)))::float8 AS similarity
FROM search_vectors v JOIN products p ON p.id = v.product_id
LEFT JOIN product_overrides own ON own.store_id = @store_id::uuid AND own.product_id = p.id
WHERE v.model = @model
  AND p.status = 'active' AND own.in_range IS NOT FALSE
  AND (p.category_id = sqlc.narg(category_id) OR sqlc.narg(category_id) IS NULL)
  AND coalesce(own.price_fen, p.price_fen) BETWEEN @min_price::bigint AND @max_price::bigint
  AND p.attributes @> @attributes::jsonb
  AND (sqlc.narg(in_stock_at)::timestamptz IS NULL OR EXISTS (
      SELECT FROM inventory i
      WHERE i.product_id = p.id AND is_sellable(i, @store_id::uuid, horizon_of(
          i.product_id, sqlc.narg(in_stock_at)::timestamptz, @marked_down::uuid[], @marked_down_until::timestamptz)))
      AND (least_stock_online(p, own.kept_back) = 1
           OR fills_a_portion(p.id, least_stock_online(p, own.kept_back), @store_id::uuid, horizon_of(
               p.id, sqlc.narg(in_stock_at)::timestamptz, @marked_down::uuid[], @marked_down_until::timestamptz))))
ORDER BY v.embedding::vector(512) <#> (@embedding::real[])::vector(512)
LIMIT @max_rows::int;

-- name: SearchCountIncrement :exec
-- The commit does not wait for the disk, because losing a count does little harm. A query that is new today evicts the
-- rarest query with the same outcome, unless another statement is doing so. That leaves "others" rows beside it.
WITH pushed_out AS (
    DELETE FROM search_tallies gone
    WHERE NOT EXISTS (SELECT FROM search_tallies known
                      WHERE known.store_id = @store_id AND known.day = @day AND known.query = @query)
      AND gone.store_id = @store_id AND gone.day = @day AND gone.query = ANY(array(
        SELECT free.query FROM search_tallies free
        WHERE free.store_id = @store_id AND free.day = @day AND free.query = ANY(array(
            SELECT rare.query FROM search_tallies rare
            WHERE rare.store_id = @store_id AND rare.day = @day AND rare.outcome = @outcome
            ORDER BY rare.searches DESC, rare.last_at DESC OFFSET @others::int LIMIT 100
        ))
        FOR UPDATE SKIP LOCKED
    ))
)
INSERT INTO search_tallies AS t (store_id, day, query, searches, outcome, last_at)
SELECT @store_id, @day, @query, 1, @outcome, @now FROM set_config('synchronous_commit', 'off', true)
ON CONFLICT (store_id, day, query) DO UPDATE SET searches = t.searches + 1, outcome = excluded.outcome,
    last_at = excluded.last_at;

-- name: SearchCounts :many
SELECT query, sum(searches)::int AS searches, max(last_at)::timestamptz AS last_at
FROM search_tallies WHERE store_id = @store_id AND day >= @since
GROUP BY query
HAVING (array_agg(outcome ORDER BY day DESC))[1] = @outcome::search_outcome
ORDER BY sum(searches) DESC, max(last_at) DESC, query
LIMIT @max_rows::int;

-- name: SearchCountsPrune :exec
DELETE FROM search_tallies WHERE day < @since;

-- name: SynonymList :many
SELECT * FROM search_synonyms
WHERE id < @before AND array_to_string(words || also_finds, E'\n') ~ @pattern::text
ORDER BY id DESC LIMIT @max_rows::int;

-- name: SynonymCount :one
SELECT count(*) FROM search_synonyms WHERE array_to_string(words || also_finds, E'\n') ~ @pattern::text;

-- name: SynonymChecksum :one
-- The checksum differs after every change to the synonyms.
SELECT coalesce(sum(hashtextextended(id::text, version)), 0)::text FROM search_synonyms;

-- name: SynonymLock :one
SELECT * FROM search_synonyms WHERE id = $1 FOR NO KEY UPDATE;

-- name: SynonymSave :one
INSERT INTO search_synonyms AS s (id, words, also_finds) VALUES ($1, $2, $3)
ON CONFLICT (id) DO UPDATE SET words = excluded.words, also_finds = excluded.also_finds, version = s.version + 1
RETURNING *;

-- name: SynonymDelete :one
DELETE FROM search_synonyms WHERE id = $1 RETURNING *;
