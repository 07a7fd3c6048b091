-- Times come from the database's clock, because processes on several machines compare them.

-- name: SecretList :many
SELECT fingerprint FROM secrets ORDER BY fingerprint;

-- name: SecretsLock :exec
SELECT pg_advisory_xact_lock(hashtext('larder secrets'));

-- name: SecretRegister :exec
INSERT INTO secrets (fingerprint, used_at) VALUES (@fingerprint, now())
ON CONFLICT (fingerprint) DO UPDATE SET used_at = excluded.used_at;

-- name: SecretLastUse :one
SELECT used_at, now()::timestamptz AS now FROM secrets WHERE fingerprint = @fingerprint;

-- name: SecretRetire :execrows
DELETE FROM secrets WHERE fingerprint = @fingerprint AND used_at = @used_at;
