# `docker compose up`, then open the host's link from the log. docs/hosting.md has the settings.
services:
  app:
    build:
      context: .
      args:
        GAMES: ${GAMES:-}
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    # The same port inside and out, so that the printed link is right.
    ports:
      - "${STORYTABLE_HOST:-0.0.0.0}:${STORYTABLE_PORT:-8000}:${STORYTABLE_PORT:-8000}"
    environment:
      PGPASSFILE: /secrets/pgpass
      STORYTABLE_DATABASE_URL: postgresql://storytable@database/storytable
      STORYTABLE_PORT: ${STORYTABLE_PORT:-8000}
      # These come from your shell, or from a .env file beside this one.
      FORWARDED_ALLOW_IPS:
      STORYTABLE_PUBLIC_URL:
      STORYTABLE_ROOT_PATH:
      STORYTABLE_WORKERS:
      STORYTABLE_DEMO:
      STORYTABLE_HOST_KEY:
      STORYTABLE_OPEN_HOSTING:
      STORYTABLE_COMMANDS_PER_SECOND:
      STORYTABLE_SIGNALS_PER_SECOND:
      STORYTABLE_GUESSES_PER_MINUTE:
      STORYTABLE_MAX_SEAT_SOCKETS:
      STORYTABLE_MAX_REQUEST_BYTES:
      STORYTABLE_MAX_UPLOAD_BYTES:
      STORYTABLE_UPLINK_KBITS:
      STORYTABLE_MAX_PICTURE_SIDE:
      STORYTABLE_MAX_PICTURE_MEGAPIXELS:
      STORYTABLE_MAX_STORED_BYTES:
      STORYTABLE_MAX_IMPORT_BYTES:
      STORYTABLE_MAX_SEATS:
      STORYTABLE_MAX_CHARACTERS:
      STORYTABLE_MAX_NAME_LENGTH:
      STORYTABLE_MAX_MESSAGE_LENGTH:
      STORYTABLE_MAX_NOTE_LENGTH:
      STORYTABLE_MAX_PAGE_LENGTH:
      STORYTABLE_MAX_DICE:
      STORYTABLE_MAX_SIDES:
      STORYTABLE_MAX_ROLL_LENGTH:
      STORYTABLE_MAX_ROLL_DEPTH:
    volumes:
      - data:/data
      - secrets:/secrets:ro
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  # Optional, with COMPOSE_PROFILES=https. It gets and renews a certificate for STORYTABLE_PUBLIC_URL's name.
  proxy:
    image: caddy:2
    profiles: [https]
    restart: unless-stopped
    depends_on: [app]
    ports: ["80:80", "443:443"]
    environment:
      PUBLIC_URL: ${STORYTABLE_PUBLIC_URL:-https://localhost}
      PORT: ${STORYTABLE_PORT:-8000}
    # The URL's path is cut off, since Caddy would serve that one path and nothing below it.
    # The error log is left out because it would hold request paths, and so invites and keys.
    command:
      - sh
      - -c
      - |
        exec caddy run --adapter caddyfile --config - <<END
        {
          admin off
          log {
            exclude http.log.error http.handlers.reverse_proxy
          }
        }
        $$(echo "$$PUBLIC_URL" | cut -d / -f 1-3) {
          reverse_proxy app:$$PORT
        }
        END
    volumes:
      - certificates:/data

  database:
    image: &postgres postgres:17
    restart: unless-stopped
    depends_on:
      password:
        condition: service_completed_successfully
    environment:
      POSTGRES_USER: storytable
      POSTGRES_PASSWORD_FILE: /secrets/password
    volumes:
      - database:/var/lib/postgresql/data
      - secrets:/secrets:ro
    healthcheck:
      # Over TCP, because the server that sets up a new database answers on the Unix socket, and then stops.
      test: [CMD, pg_isready, --quiet, --host=127.0.0.1, --username=storytable]
      interval: 3s
      timeout: 5s
      retries: 5
      start_period: 60s

  # Makes a random password at the first start. libpq ignores a password file that others can read.
  password:
    image: *postgres
    network_mode: none
    volumes:
      - secrets:/secrets
    entrypoint:
      - sh
      - -euc
      - |
        umask 077
        cd /secrets
        [ -s password ] || head -c 30 /dev/urandom | base64 > password
        echo "*:*:*:storytable:$$(cat password)" > pgpass
        chown postgres password
        chown 10001 pgpass

volumes:
  certificates:
  data:
  database:
  secrets:
