-- +goose Up
-- The last transaction that changed what shoppers see of the catalog. Servers
-- keep their answers for as long as it stays the same.
CREATE TABLE catalog_edition (edition bigint NOT NULL);
INSERT INTO catalog_edition VALUES (0);

-- +goose StatementBegin
CREATE FUNCTION catalog_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE catalog_edition SET edition = txid_current() WHERE edition <> txid_current();
    RETURN NULL;
END $$;
-- +goose StatementEnd

-- These run at commit, so the edition is the last lock that a transaction takes.
-- Placing and paying change no edition, so stock and sales may lag. Units that go back on the shelf do.
CREATE CONSTRAINT TRIGGER catalog_changed AFTER INSERT OR UPDATE OF version ON products
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION catalog_changed();
CREATE CONSTRAINT TRIGGER catalog_changed AFTER INSERT OR UPDATE ON categories
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION catalog_changed();
CREATE CONSTRAINT TRIGGER catalog_changed AFTER INSERT OR UPDATE OR DELETE ON member_levels
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION catalog_changed();
CREATE CONSTRAINT TRIGGER catalog_changed AFTER INSERT OR UPDATE OR DELETE ON member_prices
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION catalog_changed();
CREATE CONSTRAINT TRIGGER review_shown AFTER INSERT OR UPDATE ON reviews
    INITIALLY DEFERRED FOR EACH ROW WHEN (new.status = 'shown') EXECUTE FUNCTION catalog_changed();
CREATE CONSTRAINT TRIGGER review_withdrawn AFTER UPDATE OR DELETE ON reviews
    INITIALLY DEFERRED FOR EACH ROW WHEN (old.status = 'shown') EXECUTE FUNCTION catalog_changed();
CREATE CONSTRAINT TRIGGER catalog_changed AFTER UPDATE ON inventory
    INITIALLY DEFERRED FOR EACH ROW WHEN (old.reserved_qty = new.reserved_qty) EXECUTE FUNCTION catalog_changed();
CREATE CONSTRAINT TRIGGER picture_added AFTER INSERT ON asset_links
    INITIALLY DEFERRED FOR EACH ROW WHEN (new.purpose = 'product') EXECUTE FUNCTION catalog_changed();
CREATE CONSTRAINT TRIGGER picture_removed AFTER DELETE ON asset_links
    INITIALLY DEFERRED FOR EACH ROW WHEN (old.purpose = 'product') EXECUTE FUNCTION catalog_changed();

CREATE VIEW live_sessions AS
SELECT s.id, s.user_id, c.kind FROM user_sessions s
JOIN user_credentials c ON c.id = s.user_id AND c.token_version = s.token_version AND c.status = 'active';
