-- +goose Up
-- A customer's list is mostly read for one status. The list of them all merges
-- the statuses, which spares each order a second index on its customer.
DROP INDEX orders_user;
CREATE INDEX orders_user ON orders (user_id, status, id);
