-- name: CredentialUpsertWeChat :one
INSERT INTO user_credentials (id, kind, openid, unionid, last_login_at, created_at)
VALUES (@id, 'wechat', @openid::text, @unionid, @now::timestamptz, @now::timestamptz)
ON CONFLICT (openid) DO UPDATE
SET last_login_at = excluded.last_login_at, unionid = coalesce(excluded.unionid, user_credentials.unionid)
RETURNING *;

-- name: CredentialAdd :exec
INSERT INTO user_credentials (id, kind, password_hash, created_at) VALUES ($1, $2, $3, $4);

-- name: CredentialGet :one
SELECT * FROM user_credentials WHERE id = $1;

-- name: CredentialsByID :many
SELECT * FROM user_credentials WHERE id = ANY((SELECT @ids::uuid[])::uuid[]);

-- name: CredentialByUsername :one
SELECT c.* FROM user_credentials c JOIN admin_accounts a USING (id) WHERE a.username = $1;

-- name: CredentialLock :one
SELECT * FROM user_credentials WHERE id = $1 FOR NO KEY UPDATE;

-- name: CredentialSave :exec
WITH saved AS (
    UPDATE user_credentials
    SET password_hash = $2, token_version = $3, status = $4, last_login_at = $5
    WHERE user_credentials.id = $1 RETURNING user_credentials.id
)
SELECT pg_notify('access', saved.id::text) FROM saved;

-- name: CredentialClose :exec
WITH closed AS (
    UPDATE user_credentials SET status = 'closed', openid = NULL, unionid = NULL, last_login_at = NULL
    WHERE user_credentials.id = $1 RETURNING user_credentials.id
)
SELECT pg_notify('access', closed.id::text) FROM closed;

-- name: UsedLimitsAdd :exec
INSERT INTO used_limits (identity_hash, offer_id, day, units)
SELECT hash_identity(@user_id::uuid), offer_id, day, sum(units) FROM (
    SELECT k.template_id AS offer_id, NULL::date AS day, 1 AS units FROM user_coupons k WHERE k.user_id = @user_id
    UNION ALL
    SELECT p.sale_id, NULL, p.units FROM flash_purchases p WHERE p.user_id = @user_id AND NOT p.returned
    UNION ALL
    SELECT d.reward_id, NULL, d.quantity FROM redemptions d
    WHERE d.user_id = @user_id AND d.status NOT IN ('cancelled', 'timed_out')
    UNION ALL
    SELECT i.product_id, @today::date, i.quantity - i.refunded_qty
    FROM orders o JOIN order_items i ON i.order_id = o.id JOIN products g ON g.id = i.product_id
    WHERE o.user_id = @user_id AND o.status <> 'cancelled' AND o.created_at >= @day_start::timestamptz
      AND g.purchase_limit IS NOT NULL AND i.refunded_qty < i.quantity
      AND NOT EXISTS (SELECT FROM redemptions r WHERE r.order_id = o.id)
) had
WHERE hash_identity(@user_id) IS NOT NULL -- unless a second call has closed the account meanwhile
GROUP BY offer_id, day
ON CONFLICT (identity_hash, offer_id) DO UPDATE
SET day = excluded.day, units = excluded.units +
    CASE WHEN used_limits.day < excluded.day THEN 0 ELSE used_limits.units END;

-- name: UsedLimitsPrune :exec
DELETE FROM used_limits WHERE day < @today::date;

-- name: UsedLimitsRelease :exec
UPDATE used_limits SET user_id = NULL WHERE user_id = @user_id::uuid;

-- name: UsedLimitsInherit :execrows
UPDATE used_limits SET user_id = @user_id::uuid WHERE identity_hash = (SELECT hash_identity(@user_id));

-- name: SessionAdd :one
INSERT INTO user_sessions (id, user_id, token_version, refreshed_at, expires_at) VALUES ($1, $2, $3, $4, $5)
RETURNING *;

-- name: SessionLock :one
SELECT sqlc.embed(s), c.kind FROM user_sessions s
JOIN user_credentials c ON c.id = s.user_id AND c.token_version = s.token_version AND c.status = 'active'
WHERE s.id = $1
FOR NO KEY UPDATE OF s;

-- name: SessionRotate :one
UPDATE user_sessions SET generation = generation + 1, refreshed_at = $2, expires_at = $3 WHERE id = $1 RETURNING *;

-- name: SessionDelete :exec
WITH ended AS (DELETE FROM user_sessions WHERE user_sessions.id = $1 RETURNING user_id)
SELECT pg_notify('access', user_id::text) FROM ended;

-- name: SessionsDeleteAll :exec
DELETE FROM user_sessions;

-- name: SessionPrune :exec
DELETE FROM user_sessions WHERE expires_at < @before;

-- name: SessionsLive :many
SELECT s.id,
       array(SELECT p.permission::text FROM admin_accounts a JOIN admin_permissions p USING (role_id)
             WHERE s.kind = 'password' AND a.id = s.user_id)::text[] AS permissions,
       (SELECT a.store_ids FROM admin_accounts a WHERE s.kind <> 'wechat' AND a.id = s.user_id)::uuid[] AS store_ids
FROM live_sessions s
WHERE s.id = ANY((SELECT @ids::uuid[])::uuid[]);

-- name: AccountAdd :one
INSERT INTO admin_accounts (id, username, name, role_id, store_ids) VALUES ($1, $2, $3, $4, $5) RETURNING *;

-- name: AccountGet :one
SELECT * FROM admin_accounts WHERE id = $1;

-- name: AccountsByID :many
SELECT * FROM admin_accounts WHERE id = ANY((SELECT @ids::uuid[])::uuid[]);

-- name: AccountSave :one
UPDATE admin_accounts SET name = $2, role_id = $3, store_ids = $4, version = version + 1 WHERE id = $1 RETURNING *;

-- name: AccountList :many
-- within keeps the accounts that belong to no other stores, and at_store those that may work at one.
SELECT * FROM admin_accounts
WHERE id < @before AND (sqlc.narg(riders)::boolean IS NULL OR (role_id IS NULL) = sqlc.narg(riders))
  AND (sqlc.narg(within)::uuid[] IS NULL OR store_ids <@ sqlc.narg(within)::uuid[])
  AND (sqlc.narg(at_store)::uuid IS NULL OR store_ids IS NULL OR sqlc.narg(at_store)::uuid = ANY(store_ids))
ORDER BY id DESC LIMIT @max_rows::int;

-- name: AccountCount :one
SELECT count(*) FROM admin_accounts
WHERE (sqlc.narg(riders)::boolean IS NULL OR (role_id IS NULL) = sqlc.narg(riders))
  AND (sqlc.narg(within)::uuid[] IS NULL OR store_ids <@ sqlc.narg(within)::uuid[])
  AND (sqlc.narg(at_store)::uuid IS NULL OR store_ids IS NULL OR sqlc.narg(at_store)::uuid = ANY(store_ids));

-- name: AccountsNotify :exec
SELECT pg_notify('access', id::text) FROM admin_accounts;

-- name: AdministratorExists :one
SELECT EXISTS (
    SELECT FROM admin_accounts a
    JOIN admin_permissions p ON p.role_id = a.role_id AND p.permission = 'admin'
    JOIN user_credentials c ON c.id = a.id AND c.status = 'active'
    WHERE a.store_ids IS NULL
);

-- name: RoleLockOwner :exec
-- Every change to permissions takes this lock first. Otherwise two concurrent changes could each remove one of the last
-- two administrators.
SELECT FROM admin_roles WHERE built_in FOR NO KEY UPDATE;

-- name: RoleList :many
SELECT r.*, array(SELECT p.permission::text FROM admin_permissions p WHERE p.role_id = r.id
                  ORDER BY p.permission)::text[] AS permissions
FROM admin_roles r ORDER BY r.id;

-- name: RoleSave :one
INSERT INTO admin_roles (id, name) VALUES ($1, $2)
ON CONFLICT (id) DO UPDATE
SET name = excluded.name,
    twin_no = CASE WHEN identifier_key(excluded.name) = identifier_key(admin_roles.name) THEN admin_roles.twin_no
        ELSE 0 END,
    version = admin_roles.version + 1
RETURNING version;

-- name: RoleSetPermissions :exec
WITH dropped AS (
    DELETE FROM admin_permissions WHERE role_id = @role_id AND permission::text <> ALL(@permissions::text[])
)
INSERT INTO admin_permissions (role_id, permission)
SELECT @role_id, unnest(@permissions::text[])::permission
ON CONFLICT DO NOTHING;

-- name: RoleDelete :execrows
DELETE FROM admin_roles r WHERE r.id = $1 AND NOT EXISTS (SELECT FROM admin_accounts a WHERE a.role_id = r.id);

-- name: CredentialIsClosed :one
SELECT EXISTS (SELECT FROM user_credentials WHERE id = $1 AND status = 'closed');

-- name: AccountLockShared :exec
-- This is an advisory lock, because a foreign key's check would take a row lock out of order.
SELECT pg_advisory_xact_lock_shared(hashtextextended('account ' || sqlc.arg(id)::uuid, 0));

-- name: AccountRequireOpen :exec
-- AccountLockShared and CredentialIsClosed in one statement, which fails if the account is closed.
SELECT require_open_account(@id);

-- name: AccountLockExclusive :exec
SELECT pg_advisory_xact_lock(hashtextextended('account ' || sqlc.arg(id)::uuid, 0));

-- name: SignInAttemptsLock :exec
-- The row that counts attempts from all networks serves as the lock for a username.
INSERT INTO sign_in_attempts (username_hash, network) VALUES ($1, '')
ON CONFLICT (username_hash, network) DO UPDATE SET network = excluded.network;

-- name: SignInAttemptsGet :many
SELECT * FROM sign_in_attempts WHERE username_hash = @username_hash AND network IN (@network::text, '');

-- name: SignInAttemptsSave :exec
INSERT INTO sign_in_attempts (username_hash, network, failures, failed_at, succeeded_at) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (username_hash, network) DO UPDATE
SET failures = excluded.failures, failed_at = excluded.failed_at, succeeded_at = excluded.succeeded_at;

-- name: SignInAttemptsReset :exec
UPDATE sign_in_attempts SET failures = 0, failed_at = NULL WHERE username_hash = $1;

-- name: SignInAttemptsPrune :exec
DELETE FROM sign_in_attempts WHERE (username_hash, network) IN (
    SELECT a.username_hash, a.network FROM sign_in_attempts a
    WHERE (a.failed_at IS NULL OR a.failed_at < @failed_before::timestamptz)
      AND (a.succeeded_at IS NULL OR a.succeeded_at < @succeeded_before::timestamptz)
    FOR UPDATE SKIP LOCKED
);

-- name: SessionsTrim :exec
-- Skips a session that is being refreshed, because it is in use.
DELETE FROM user_sessions WHERE id = ANY(array(
    SELECT idle.id FROM user_sessions idle
    WHERE idle.id = ANY(array(
        SELECT s.id FROM user_sessions s WHERE s.user_id = @user_id
        ORDER BY s.refreshed_at DESC, s.id DESC OFFSET @keep::int
    ))
    FOR UPDATE SKIP LOCKED
));

-- name: CredentialsAddWithoutWeChat :exec
INSERT INTO user_credentials (id, kind, created_at) SELECT unnest(@ids::uuid[]), 'wechat', @now::timestamptz;
