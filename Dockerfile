# The site, with PostgreSQL's driver. See "In a container" in docs/running.md.
# BASE needs `python3`, 3.11 or later, with its venv module, and libstdc++.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE}

COPY requirements.txt requirements-dev.txt /usr/src/afterglow/
RUN python3 -m venv /opt/afterglow \
    && cd /usr/src/afterglow \
    && /opt/afterglow/bin/pip install --no-cache-dir --disable-pip-version-check --quiet \
        --requirement requirements.txt --constraint requirements-dev.txt "psycopg[binary]"

COPY . /usr/src/afterglow/
# Any user id may own the data. What the site writes there only that user can read.
RUN /opt/afterglow/bin/pip install --no-cache-dir --disable-pip-version-check --quiet \
        --no-deps /usr/src/afterglow \
    && mkdir -m 0777 /data

ENV PATH=/opt/afterglow/bin:$PATH \
    AFTERGLOW_DATA_DIR=/data \
    IN_AFTERGLOW_IMAGE=1 \
    PORT=8000 \
    WEB_CONCURRENCY=2
# Python and SQLite keep their temporary files here if /tmp is read-only.
WORKDIR /data
VOLUME /data
USER 1000:1000
EXPOSE 8000

# Not with urllib, which would send the request to any proxy that the environment names.
HEALTHCHECK --interval=15s --timeout=10s --start-period=2m \
    CMD ["python3", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
CMD ["sh", "-c", "exec afterglow serve --bind 0.0.0.0:$PORT --workers $WEB_CONCURRENCY"]
