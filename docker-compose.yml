# Aftermath on a server. Copy .env.example to .env, fill it in, and run: docker compose up --build --detach
name: aftermath

x-aftermath: &aftermath
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    DATABASE_URL: postgres://aftermath:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/aftermath
    REDIS_URL: redis://redis:6379/0
    AFTERMATH_URL: ${AFTERMATH_URL:?set it in .env}
    AFTERMATH_ANYONE_STARTS_CAMPAIGNS: ${AFTERMATH_ANYONE_STARTS_CAMPAIGNS:-}
    AFTERMATH_API_RATE: ${AFTERMATH_API_RATE:-}
    AFTERMATH_HOSTS: ${AFTERMATH_HOSTS:-}
    AFTERMATH_HSTS_PRELOAD: ${AFTERMATH_HSTS_PRELOAD:-}
    AFTERMATH_HSTS_SUBDOMAINS: ${AFTERMATH_HSTS_SUBDOMAINS:-}
    AFTERMATH_PROXIES: ${AFTERMATH_PROXIES:-}
    AFTERMATH_SECRET_KEY: ${AFTERMATH_SECRET_KEY:-}
    AFTERMATH_WEBHOOK_HOSTS: ${AFTERMATH_WEBHOOK_HOSTS:-}
    AFTERMATH_WEB_PROCESSES: ${AFTERMATH_WEB_PROCESSES:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    EMAIL_URL: ${EMAIL_URL:-}
  volumes: ["data:/data"]
  depends_on:
    upgrade: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-patience: &patience
  interval: 30s
  timeout: 20s
  start_period: 60s

services:
  upgrade: # backs up and migrates the database, before anything else opens it
    <<: *aftermath
    command: [aftermath, upgrade]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *aftermath
    command: [gunicorn, --config, "python:aftermath.gunicorn_config", --bind, "0.0.0.0:8000"]
    ports: ["${AFTERMATH_LISTEN:-127.0.0.1:8000}:8000"]
    healthcheck:
      <<: *patience
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *aftermath
    command: [aftermath, worker]
    healthcheck:
      <<: *patience
      test: [CMD-SHELL, 'celery --app aftermath.celery inspect ping --timeout 5 --destination "aftermath@$$(uname -n)"']

  beat:
    <<: *aftermath
    command: [celery, --app, aftermath.celery, --quiet, beat, --schedule, beat-schedule]
    healthcheck:
      <<: *patience
      test: [CMD-SHELL, 'test -n "$$(find . -maxdepth 1 -name "beat-schedule*" -mmin -1)"']

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_DB: aftermath
      POSTGRES_USER: aftermath
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    command: [postgres, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic] # rows hold secrets
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *patience
      interval: 5s
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, aftermath]

  redis: # it holds only wake-up calls, so it needs no volume
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --save, "", --maxmemory, 64mb, --maxmemory-policy, allkeys-lru]
    healthcheck:
      <<: *patience
      interval: 5s
      test: [CMD, redis-cli, ping]

volumes:
  data: # the secret key, and the backups
  postgres:
