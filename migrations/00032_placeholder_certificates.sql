-- +goose Up
-- Words such as 待补 and 无 could be stored as the numbers of certificates. They become no number, and the audit
-- log keeps what was typed. This is the rule of catalog.CheckCertificate.
CREATE FUNCTION pg_temp.certificate_number(typed text) RETURNS text LANGUAGE sql AS $$
    SELECT typed
    WHERE identifier_key(typed) ~ '[1-9]|１|２|３|４|５|６|７|８|９'
      AND identifier_key(typed) !~ '待|后补|後補|暂无|暫無|暂缺|暫缺|没有|沒有|未出|未到|tbd|todo|pending'
$$;

WITH cleared AS (
    UPDATE trace_records t
    SET quarantine_certificate = pg_temp.certificate_number(t.quarantine_certificate),
        quality_certificate = pg_temp.certificate_number(t.quality_certificate),
        version = t.version + 1
    FROM trace_records was
    WHERE was.batch_id = t.batch_id
      AND (was.quarantine_certificate IS DISTINCT FROM pg_temp.certificate_number(was.quarantine_certificate)
           OR was.quality_certificate IS DISTINCT FROM pg_temp.certificate_number(was.quality_certificate))
    RETURNING t.batch_id,
        jsonb_build_object('quarantineCertificate', was.quarantine_certificate, 'qualityCertificate', was.quality_certificate) AS before,
        jsonb_build_object('quarantineCertificate', t.quarantine_certificate, 'qualityCertificate', t.quality_certificate) AS after
), audited AS (
    INSERT INTO audit_logs (action, target, before, after, reason, address, request_id, created_at)
    SELECT 'batchTraceSet', 'batch:' || b.batch_no, cleared.before, cleared.after, 'upgrade', '', '', now()
    FROM cleared JOIN product_batches b ON b.id = cleared.batch_id
)
UPDATE inventory SET on_sale = false
FROM product_batches b JOIN cleared ON cleared.batch_id = coalesce(b.ancestors[1], b.id)
WHERE b.id = inventory.batch_id AND (SELECT require_certificates FROM stock_rules);

DROP FUNCTION pg_temp.certificate_number;
