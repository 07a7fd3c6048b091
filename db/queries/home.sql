-- name: HomePageGet :one
SELECT version FROM home_page;

-- name: HomePageLock :one
SELECT version FROM home_page FOR NO KEY UPDATE;

-- name: HomePageBumpVersion :exec
UPDATE home_page SET version = version + 1;

-- name: BannerList :many
-- A banner's target is visible unless it is a product that is not on sale in the store, or a hidden category.
SELECT sqlc.embed(b), sqlc.embed(a),
       coalesce(p.status = 'active' AND own.in_range IS NOT FALSE, c.visible, true)::boolean AS target_visible
FROM home_banners b
JOIN asset_links l ON l.subject_id = b.id AND l.purpose = 'banner'
JOIN assets a ON a.id = l.asset_id
LEFT JOIN products p ON p.id = b.product_id
LEFT JOIN product_overrides own ON own.store_id = @store_id::uuid AND own.product_id = p.id
LEFT JOIN categories c ON c.id = b.category_id
ORDER BY b.position;

-- name: BannersDelete :exec
DELETE FROM home_banners;

-- name: BannerAdd :exec
INSERT INTO home_banners (id, position, title, subtitle, target_kind, product_id, category_id, target_text, starts_at,
                          ends_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10);

-- name: HomeSectionList :many
SELECT * FROM home_sections ORDER BY position;

-- name: HomeSectionsDelete :exec
DELETE FROM home_sections;

-- name: HomeSectionAdd :exec
INSERT INTO home_sections (id, position, title, subtitle, layout, rule, product_ids, category_id, tag, size)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10);

-- name: HomeSectionProducts :many
-- What each rule picks from the products that a store can sell now, in the order of ProductList.
-- The nil id stands for any category, and an empty tag for any tag.
SELECT section.id::uuid AS section_id, chosen.id AS product_id
FROM (
    SELECT unnest(@ids::uuid[]) AS id, unnest(@rules::text[]) AS rule, unnest(@category_ids::uuid[]) AS category_id,
           unnest(@tags::text[]) AS tag, unnest(@sizes::int[]) AS size
) AS section,
LATERAL (
    SELECT p.id, CASE section.rule WHEN 'popular' THEN p.sales WHEN 'manual' THEN -p.sort_order ELSE 0 END AS rank
    FROM products p LEFT JOIN product_overrides own ON own.store_id = @store_id::uuid AND own.product_id = p.id
    WHERE p.status = 'active' AND own.in_range IS NOT FALSE
      AND section.category_id IN (p.category_id, '00000000-0000-0000-0000-000000000000')
      AND (section.tag = '' OR section.tag = ANY(p.tags))
      AND EXISTS (SELECT FROM inventory i
                  WHERE i.product_id = p.id AND is_sellable(i, @store_id::uuid, horizon_of(
                      p.id, @good_until::timestamptz, @marked_down::uuid[], @marked_down_until::timestamptz)))
      AND (least_stock_online(p, own.kept_back) = 1
           OR fills_a_portion(p.id, least_stock_online(p, own.kept_back), @store_id::uuid, horizon_of(
               p.id, @good_until::timestamptz, @marked_down::uuid[], @marked_down_until::timestamptz)))
    ORDER BY rank DESC, p.id DESC
    LIMIT section.size
) AS chosen
ORDER BY chosen.rank DESC, chosen.id DESC;
