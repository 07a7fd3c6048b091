-- name: CartByUser :many
SELECT * FROM cart_items WHERE user_id = $1 ORDER BY place;

-- name: CartItemSave :exec
INSERT INTO cart_items (user_id, product_id, cut, quantity, seen_fen) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (user_id, product_id, cut) DO UPDATE SET quantity = excluded.quantity, seen_fen = excluded.seen_fen;

-- name: CartItemsDelete :exec
DELETE FROM cart_items c
USING (SELECT unnest(@user_ids::uuid[]) AS user_id, unnest(@product_ids::uuid[]) AS product_id,
              unnest(@cuts::text[]) AS cut) gone
WHERE (c.user_id, c.product_id, c.cut) = (gone.user_id, gone.product_id, gone.cut);

-- name: CartClear :exec
DELETE FROM cart_items WHERE user_id = $1;
