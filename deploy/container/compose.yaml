# docker compose -f deploy/container/compose.yaml up --detach
name: tenwide
services:
  server:
    build:
      context: ../..
      dockerfile: deploy/container/Dockerfile
    image: tenwide-server
    restart: unless-stopped
    ports:
      - "10020:10020"
    volumes:
      - data:/var/lib/tenwide
      # In a file of your own, keep unencrypted_browsers = "loopback": NAT can make anyone look near.
      # - ./tenwide.toml:/etc/tenwide/tenwide.toml:ro
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    ulimits:
      nofile: 65536
    stop_grace_period: 60s

volumes:
  data:
