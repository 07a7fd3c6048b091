# PostgreSQL for the Compose set-up, with Larder beside it to archive the WAL.
FROM pgvector/pgvector:pg16

# PostgreSQL runs under Larder's user id, so that the two can share a folder of backups.
# At each start the image hands the data folder to that user, also one from before this change of id.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -r /var/lib/apt/lists/* \
    && groupmod --gid 10001 postgres \
    && usermod --uid 10001 --gid 10001 postgres \
    && install -d -o postgres -g postgres /var/lib/larder
COPY larder /usr/local/bin/larder
COPY deploy/postgresql/pg_hba.conf /etc/postgresql/pg_hba.conf
