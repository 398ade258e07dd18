# Two ledger nodes on EventStoreDB and Kafka, for trying the product on one machine. Neither server has TLS or a
# login here, so every port is on loopback.
#
#   docker compose up --build --wait
#   docker compose exec ledger-1 permit keys create admin --as admin
#
# The same on PostgreSQL:
#
#   docker compose --profile postgres up --build --wait ledger-pg-1 ledger-pg-2
name: permit-ledger

x-image: &image
  build: { context: ., dockerfile: infra/Dockerfile }
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-node: &node
  <<: *image
  restart: unless-stopped
  # A node finishes the requests that it has taken.
  stop_grace_period: 30s
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:7468/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    interval: 5s
    timeout: 10s
    start_period: 60s

x-on-eventstore: &on-eventstore
  <<: *node
  environment:
    PERMIT_STORE: esdb://eventstore:2113?tls=false
    PERMIT_KAFKA: kafka:19092
    PERMIT_KEYRING: /keyring/eventstore.json
  depends_on:
    keyring: { condition: service_completed_successfully }
    kafka: { condition: service_healthy }
    eventstore: { condition: service_healthy }

x-on-postgres: &on-postgres
  <<: *node
  profiles: [postgres]
  environment:
    PERMIT_STORE: postgres://permit@postgres:5432/permit
    PGPASSWORD: &postgres-password ${POSTGRES_PASSWORD:-permit}
    PERMIT_KAFKA: kafka:19092
    # This is another ledger, so it has topics and keys of its own.
    PERMIT_KAFKA_PREFIX: pg.
    PERMIT_KEYRING: /keyring/postgres.json
  depends_on:
    keyring: { condition: service_completed_successfully }
    kafka: { condition: service_healthy }
    postgres: { condition: service_healthy }

services:
  # Makes the keyrings on the first start, and never again.
  keyring:
    <<: *image
    entrypoint: [sh, -ec]
    command:
      - for store in eventstore postgres; do [ -e /keyring/$$store.json ] || permit keyring create /keyring/$$store.json; done
    network_mode: none
    healthcheck: { disable: true }
    volumes: [keyring:/keyring]

  ledger-1:
    <<: *on-eventstore
    ports: ["127.0.0.1:7468:7468"]
    volumes: [keyring:/keyring:ro, ledger-1:/data]

  ledger-2:
    <<: *on-eventstore
    ports: ["127.0.0.1:7469:7468"]
    volumes: [keyring:/keyring:ro, ledger-2:/data]

  ledger-pg-1:
    <<: *on-postgres
    ports: ["127.0.0.1:7470:7468"]
    volumes: [keyring:/keyring:ro, ledger-pg-1:/data]

  ledger-pg-2:
    <<: *on-postgres
    ports: ["127.0.0.1:7471:7468"]
    volumes: [keyring:/keyring:ro, ledger-pg-2:/data]

  eventstore:
    image: eventstore/eventstore:24.10.14
    platform: linux/amd64
    restart: unless-stopped
    environment:
      EVENTSTORE_INSECURE: "true"
      EVENTSTORE_RUN_PROJECTIONS: None
      EVENTSTORE_TELEMETRY_OPTOUT: "true"
    ports: ["127.0.0.1:2113:2113"]
    volumes: [eventstore:/var/lib/eventstore]
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:2113/health/live"]
      interval: 5s
      timeout: 5s
      start_period: 60s

  kafka:
    image: apache/kafka:4.3.1
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      # Containers use kafka:19092, and programs on this machine 127.0.0.1:9092.
      KAFKA_LISTENERS: INSIDE://:19092,OUTSIDE://:9092,CONTROLLER://127.0.0.1:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,OUTSIDE://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,OUTSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_MIN_ISR: 1
    ports: ["127.0.0.1:9092:9092"]
    volumes: [kafka:/var/lib/kafka/data]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "127.0.0.1:19092"]
      interval: 15s
      timeout: 15s
      start_period: 60s

  postgres:
    image: postgres:17.6-bookworm
    profiles: [postgres]
    restart: unless-stopped
    user: postgres
    environment:
      POSTGRES_USER: permit
      POSTGRES_PASSWORD: *postgres-password
    ports: ["127.0.0.1:15432:5432"]
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, which the image opens only once its first set-up is done.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, permit]
      interval: 5s
      timeout: 5s
      start_period: 60s

volumes:
  keyring:
  ledger-1:
  ledger-2:
  ledger-pg-1:
  ledger-pg-2:
  eventstore:
  kafka:
  postgres:
