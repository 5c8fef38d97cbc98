# `docker compose up` serves the site on port 8000. Settings go into a file `.env` beside this one.
# For PostgreSQL, put COMPOSE_PROFILES=postgres and a POSTGRES_PASSWORD there. See docs/running.md.
name: afterglow

services:
  afterglow:
    build: .
    restart: unless-stopped
    ports:
      - "${HOST_ADDRESS:+${HOST_ADDRESS}:}${PORT:-8000}:${PORT:-8000}"
    env_file:
      - path: .env
        required: false
    environment:
      PORT: ${PORT:-8000}
      AFTERGLOW_BACKUP_DIR: ${AFTERGLOW_BACKUP_DIR:-/data/backups}
      AFTERGLOW_DATABASE_URL: ${AFTERGLOW_DATABASE_URL:-${POSTGRES_PASSWORD:+postgresql://afterglow@postgres/afterglow}}
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - data:/data
    init: true  # So that a stop is heard during a migration too.
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles:
      - postgres
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: afterglow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=afterglow]
      interval: 5s
      start_period: 1m

volumes:
  data:
  postgres:
