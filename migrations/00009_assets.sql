-- +goose Up
CREATE TYPE asset_purpose AS ENUM ('product', 'certificate', 'avatar', 'review', 'after_sale', 'delivery');

-- A form that was handed out. Confirming it turns the row into an asset with the same id.
CREATE TABLE asset_uploads (
    id          uuid PRIMARY KEY,
    purpose     asset_purpose NOT NULL,
    uploader_id uuid NOT NULL,
    confirm_by  timestamptz NOT NULL
);
CREATE INDEX asset_uploads_uploader ON asset_uploads (uploader_id);

CREATE TABLE assets (
    id           uuid PRIMARY KEY,
    purpose      asset_purpose NOT NULL,
    uploader_id  uuid NOT NULL,
    key          text NOT NULL UNIQUE,
    content_type text NOT NULL,
    bytes        int NOT NULL CHECK (bytes > 0),
    -- Null for a PDF.
    width        int,
    height       int,
    created_at   timestamptz NOT NULL,
    -- From then on it is removed, unless it is attached to something. Null once it has been found attached.
    kept_until   timestamptz,
    UNIQUE (id, purpose)
);
CREATE INDEX assets_uploader ON assets (uploader_id);
CREATE INDEX assets_loose ON assets (uploader_id) WHERE kept_until IS NOT NULL;

-- The purpose says which table the subject is in.
CREATE TABLE asset_links (
    purpose    asset_purpose NOT NULL,
    subject_id uuid NOT NULL,
    position   int NOT NULL,
    asset_id   uuid NOT NULL,
    PRIMARY KEY (subject_id, purpose, position),
    FOREIGN KEY (asset_id, purpose) REFERENCES assets (id, purpose)
);
CREATE INDEX asset_links_asset ON asset_links (asset_id);
CREATE UNIQUE INDEX asset_links_proof ON asset_links (asset_id) WHERE purpose = 'delivery';
