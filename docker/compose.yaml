name: entailgraph

services:
  neo4j:
    image: neo4j:5.26.30-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to eight characters or more}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_server_bolt_advertised__address: 127.0.0.1:${ENTAIL_BOLT_PORT:-7687}
      NEO4J_server_memory_pagecache_size: ${ENTAIL_PAGE_CACHE:-2g}
    ports:
      - 127.0.0.1:${ENTAIL_BOLT_PORT:-7687}:7687
      - 127.0.0.1:${ENTAIL_HTTP_PORT:-7474}:7474
    volumes:
      - graph:/data
    healthcheck:
      test:
        - CMD-SHELL
        - NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell --address bolt://localhost:7687 "RETURN 1"
      interval: 10s
      timeout: 20s
      retries: 12
      start_period: 30s
    restart: unless-stopped

  # Loads the source when it is brought up. `docker compose run --rm --entrypoint entail load ...` asks questions.
  load:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    entrypoint: [entail-load]
    command: ["${ENTAIL_SOURCE:-/opt/entailgraph/demo.xml}"]
    working_dir: /sources
    environment:
      ENTAIL_STORE: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD}
      ENTAIL_CONTACT: ${ENTAIL_CONTACT:-}
      ENTAIL_MIRROR: ${ENTAIL_MIRROR:-}
      ENTAIL_LABEL: ${ENTAIL_LABEL:-}
    volumes:
      - ${ENTAIL_SOURCES:-.}:/sources:ro
      - cache:/home/entail/.cache
    depends_on:
      neo4j:
        condition: service_healthy

volumes:
  graph:
  cache:
