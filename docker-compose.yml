# docker compose up                   one server, on port 8765
# docker compose --profile nodes up   also three nodes behind a round-robin nginx, on port 8080
#
# Both listen on loopback. To let others in, set BIND=0.0.0.0.

x-server: &server
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  depends_on:
    redis:
      condition: service_healthy

services:
  server:
    <<: *server
    environment:
      SAMEDEAL_REDIS: redis://redis:6379
    ports:
      - ${BIND:-127.0.0.1}:8765:8765

  redis:
    image: redis:8-alpine
    # An ack means that the move is on disk only with appendfsync always.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, ""]
    restart: unless-stopped
    volumes:
      - redis:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s
      timeout: 3s
      start_period: 30s

  node:
    <<: *server
    profiles: [nodes]
    deploy:
      replicas: 3
    environment:
      SAMEDEAL_REDIS: redis://redis:6379
      # Docker takes its networks from these ranges. Nodes publish no port, so only the balancer reaches them.
      SAMEDEAL_TRUSTED_PROXY: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16

  balancer:
    image: nginx:stable-alpine
    profiles: [nodes]
    restart: unless-stopped
    depends_on:
      node:
        condition: service_healthy
    ports:
      - ${BIND:-127.0.0.1}:8080:8080
    volumes:
      - ./deploy/balancer.conf:/etc/nginx/nginx.conf:ro
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
      interval: 10s
      timeout: 5s

volumes:
  redis:
