# docker compose up                                            one server, on port 8765
# DOMAIN=cards.example.com docker compose --profile https up   also Caddy, open to the internet on ports 80 and 443
# docker compose --profile nodes up                            also three nodes behind nginx, on port 8080
#
# Ports 8765 and 8080 are on loopback. To let others in there, set BIND=0.0.0.0.
# These variables, and any SAMEDEAL_ option, can be kept in a file named .env beside this one.
# Those that this file names can also stand before the command, as SAMEDEAL_PASSPHRASE can.

x-environment: &environment
  # With no value here, a variable is passed on only if it is set.
  SAMEDEAL_PASSPHRASE:
  SAMEDEAL_NO_PASSPHRASE:
  SAMEDEAL_REDIS: ${SAMEDEAL_REDIS:-redis://redis:6379}
  SAMEDEAL_BACKUP_DIR: /data/backups
  SAMEDEAL_PUBLIC_URL: ${SAMEDEAL_PUBLIC_URL:-${DOMAIN:+https://${DOMAIN}}}

x-server: &server
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  env_file:
    - path: .env
      required: false
  volumes:
    # For /data/backups, which must outlive the container that wrote them.
    - data:/data
    # SAMEDEAL_BACKUP_DIR is a folder of the host. Without it, this repeats the line above.
    - ${SAMEDEAL_BACKUP_DIR:-data}:/data${SAMEDEAL_BACKUP_DIR:+/backups}
  depends_on:
    redis:
      condition: service_healthy

services:
  server:
    <<: *server
    environment:
      <<: *environment
      SAMEDEAL_PORT: ${SAMEDEAL_PORT:-8765}
      # Docker takes its networks from these ranges, so Caddy and a proxy on the host both come from one of them.
      # BIND lets other machines reach the port. Then, unless there is a DOMAIN, only that address is believed.
      SAMEDEAL_TRUSTED_PROXY: >-
        ${SAMEDEAL_TRUSTED_PROXY:-${DOMAIN:+10.0.0.0/8 172.16.0.0/12 192.168.0.0/16}
        ${BIND:-10.0.0.0/8 172.16.0.0/12 192.168.0.0/16}}
    ports:
      - ${BIND:-127.0.0.1}:${SAMEDEAL_PORT:-8765}:${SAMEDEAL_PORT:-8765}

  caddy:
    image: caddy:2-alpine
    profiles: [https]
    restart: unless-stopped
    depends_on: [server]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      UPSTREAM: server:${SAMEDEAL_PORT:-8765}
    ports: ["80:80", "443:443", "443:443/udp"]
    networks: [default, internet]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      # Certificates are kept, since an authority issues only a few a week for one name.
      - certificates:/data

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

  # deploy/balancer.conf names each node.
  node1: &node
    <<: *server
    profiles: [nodes]
    environment:
      <<: *environment
      SAMEDEAL_PORT: 8765
      # Nodes publish no port, so only the balancer reaches them.
      SAMEDEAL_TRUSTED_PROXY: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
  node2: *node
  node3: *node

  balancer:
    image: nginx:stable-alpine
    profiles: [nodes]
    restart: unless-stopped
    depends_on:
      node1: &healthy
        condition: service_healthy
      node2: *healthy
      node3: *healthy
    ports:
      - ${BIND:-127.0.0.1}:8080:8080
    volumes:
      - ./deploy/balancer.conf:/etc/nginx/nginx.conf:ro
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
      interval: 10s
      timeout: 5s

networks:
  # Without IPv6 of its own, Caddy would see every IPv6 visitor as Docker's gateway, and they would share its limits.
  internet:
    enable_ipv6: true

volumes:
  certificates:
  data:
  redis:
