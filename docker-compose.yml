# Two servers behind Caddy, on one Redis. `docker compose up --build` serves http://localhost:8000.
# For other devices and for HTTPS, see docs/deploying.md.

x-server: &server
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  environment:
    SAMEDEAL_REDIS_URL: redis://redis:6379
    SAMEDEAL_PUBLIC_URL: ${SAMEDEAL_PUBLIC_URL:-http://localhost:8000}
    SAMEDEAL_TRUSTED_PROXIES: 172.29.87.2
    SAMEDEAL_WORKERS: ${SAMEDEAL_WORKERS:-1}
    SAMEDEAL_METRICS_TOKEN: ${SAMEDEAL_METRICS_TOKEN:-}
  # The compiled solver, and a place to write backups.
  volumes: [files:/data]
  networks: [front, store]
  # The image's own health check asks /readyz.
  depends_on:
    redis: { condition: service_healthy }

services:
  server1: *server
  server2: *server

  proxy:
    image: caddy:2-alpine
    restart: unless-stopped
    environment:
      SITE: ":80"
      SERVERS: server1:8000 server2:8000
    ports: ["${SAMEDEAL_BIND:-127.0.0.1}:8000:80"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      front: { ipv4_address: 172.29.87.2 }
    depends_on:
      server1: { condition: service_healthy }
      server2: { condition: service_healthy }
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "80"]
      interval: 10s

  redis:
    # The newest Redis whose snapshots the bundled Valkey can read, as `admin backup` needs.
    image: redis:7.2-alpine
    restart: unless-stopped
    command:
      [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: [redis:/data]
    networks: [store]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      start_period: 5m

networks:
  front:
    ipam:
      # Servers are given addresses from the upper half, so none can ever get the proxy's.
      config: [{ subnet: 172.29.87.0/24, ip_range: 172.29.87.128/25 }]
  store:
    internal: true

volumes:
  certificates:
  files:
  redis:
