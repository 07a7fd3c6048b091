-- name: UsernameAsStored :one
-- Ignores case, width and spacing. Among duplicates by spelling, it prefers the exact match and then the oldest. All
-- spellings of an unknown username also give one result, so that the count of wrong passwords does not reveal which
-- usernames exist.
SELECT coalesce(
    (SELECT a.username FROM admin_accounts a WHERE identifier_key(a.username) = identifier_key(@typed::text)
     ORDER BY a.username <> @typed::text, a.id LIMIT 1),
    identifier_key(@typed::text))::text;
