-- +goose Up
-- With no zone there is only pickup. A shop that has been open without one has delivered everywhere, free, and
-- gets a zone that says so: see delivery.ProvisionalZoneID. A new shop has no account and no product yet.
INSERT INTO delivery_zones (id, name, fee_fen)
SELECT '00000000-0000-7000-8000-000000000001', '不限范围', 0
WHERE NOT EXISTS (SELECT FROM delivery_zones)
  AND (EXISTS (SELECT FROM user_credentials) OR EXISTS (SELECT FROM products));
