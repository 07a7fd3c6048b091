-- +goose Up
-- Erases what requests that overlapped the closing of an account have left on it.
DELETE FROM user_addresses WHERE user_id IN (SELECT id FROM user_credentials WHERE status::text = 'closed');
DELETE FROM cart_items WHERE user_id IN (SELECT id FROM user_credentials WHERE status::text = 'closed');
UPDATE users SET nickname = NULL, phone_sealed = NULL, phone_hash = NULL, phone_tail_hash = NULL
WHERE (nickname IS NOT NULL OR phone_sealed IS NOT NULL) AND id IN (SELECT id FROM user_credentials WHERE status::text = 'closed');
