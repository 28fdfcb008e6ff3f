# PostgreSQL, three nodes and a balancer. docs/cluster.md has the rest. In this folder:
#
#   (umask 077 && echo "TENWIDE_DATABASE_PASSWORD=$(openssl rand -hex 24)" >.env)   # once
#   docker compose up --detach
name: tenwide-cluster

x-password: &password ${TENWIDE_DATABASE_PASSWORD:?choose one and put it in .env, as the top of compose.yaml shows}

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop:
    - ALL
  security_opt:
    - no-new-privileges:true
  ulimits:
    nofile: 65536

x-node: &node
  <<: *confined
  # The first node builds it.
  image: tenwide-server
  pull_policy: never
  environment:
    PGPASSWORD: *password
  volumes:
    - ./tenwide.toml:/etc/tenwide/tenwide.toml:ro
  tmpfs:
    - /tmp
  depends_on:
    database:
      condition: service_healthy
  stop_grace_period: 60s

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: tenwide
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    shm_size: 256mb
    healthcheck:
      # Over TCP, because the server that first sets the database up answers only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tenwide]
      interval: 2s
      retries: 60
    networks:
      - inside
    stop_grace_period: 60s

  node1:
    <<: *node
    build:
      context: ../../..
      dockerfile: deploy/container/Dockerfile
    networks:
      inside:
        ipv4_address: 172.30.20.11
  node2:
    <<: *node
    networks:
      inside:
        ipv4_address: 172.30.20.12
  node3:
    <<: *node
    networks:
      inside:
        ipv4_address: 172.30.20.13

  balancer:
    <<: *confined
    image: haproxy:2.6
    ports:
      - "10020:10020"
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    networks:
      default:
      inside:
        ipv4_address: 172.30.20.10

networks:
  # haproxy.cfg names the nodes' addresses, and tenwide.toml names the balancer's.
  inside:
    internal: true
    ipam:
      config:
        - subnet: 172.30.20.0/24
          ip_range: 172.30.20.128/25

volumes:
  database:
