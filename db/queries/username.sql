-- name: UsernameAsStored :one
-- However it is typed. Of twins, the one that is spelled so, or else the oldest. The spellings of an unknown
-- username also give one answer, so that the count of wrong passwords does not show which usernames exist.
SELECT coalesce(
    (SELECT a.username FROM admin_accounts a WHERE identifier_key(a.username) = identifier_key(@typed::text)
     ORDER BY a.username <> @typed::text, a.id LIMIT 1),
    identifier_key(@typed::text))::text;
