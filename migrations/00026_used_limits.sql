-- +goose Up
-- What closed accounts had used of the limits per customer. It names none of those accounts.
CREATE TABLE used_limits (
    identity_hash bytea NOT NULL,
    -- A coupon template, a flash sale or a reward.
    offer_id      uuid NOT NULL,
    units         int NOT NULL CHECK (units > 0),
    -- The account that the same WeChat identity has now, if any.
    user_id       uuid REFERENCES user_credentials,
    PRIMARY KEY (identity_hash, offer_id)
);
CREATE INDEX used_limits_user ON used_limits (user_id, offer_id) WHERE user_id IS NOT NULL;

-- The key is the database's own. One from LARDER_SECRET could not be rotated,
-- since the openid of a closed account is gone and cannot be hashed anew.
CREATE TABLE identity_key (
    sole boolean PRIMARY KEY DEFAULT true CHECK (sole),
    key  bytea NOT NULL DEFAULT uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())
);

CREATE FUNCTION hash_identity(account uuid) RETURNS bytea LANGUAGE sql STABLE AS
$$ SELECT sha256(k.key || convert_to(c.openid, 'UTF8')) FROM identity_key k, user_credentials c WHERE c.id = account $$;
