# Onceward on Postgres, in front of the mock payment API:
#
#   export AGENT_TOKEN=$(openssl rand -hex 32) OPERATOR_TOKEN=$(openssl rand -hex 32)
#   export POSTGRES_PASSWORD=$(openssl rand -hex 16)     # keep it: the volume remembers the first one
#   docker compose up --build --wait
name: onceward

x-onceward: &onceward
  build: .
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  onceward:
    <<: *onceward
    command: [serve]
    environment:
      ONCEWARD_POLICY: /etc/onceward/policy.yaml
      ONCEWARD_LEDGER: postgresql://onceward@postgres/onceward
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it to the output of openssl rand -hex 16}
      ONCEWARD_OPERATOR_TOKEN: ${OPERATOR_TOKEN:?set it to the output of openssl rand -hex 32}
      AGENT_TOKEN: ${AGENT_TOKEN:?set it to the output of openssl rand -hex 32}
      PAYMENTS_URL: http://payments:8472
    volumes:
      - ./helm/onceward/files/mock-policy.yaml:/etc/onceward/policy.yaml:ro
      - /tmp    # Long replies wait here when memory is short.
    ports: ["127.0.0.1:8470:8470", "127.0.0.1:8471:8471"]
    # Twice the longest route timeout, plus 15 s. Docker's own 10 s would cut writes off.
    stop_grace_period: 75s
    restart: unless-stopped
    depends_on:
      postgres: {condition: service_healthy}
      payments: {condition: service_healthy}

  payments:
    <<: *onceward
    command: [mock-payments, --listen, "0.0.0.0:8472"]
    ports: ["127.0.0.1:8472:8472"]
    healthcheck:
      test: [CMD, python3, -c, "import socket; socket.create_connection(('127.0.0.1', 8472))"]
      interval: 2s
      retries: 15

  postgres:
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: onceward
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to the output of openssl rand -hex 16}
    volumes:
      - ledger:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      # Over TCP, on which the image's first, temporary server does not listen.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, onceward]
      interval: 2s
      retries: 30

volumes:
  ledger:
