# The official Neo4j image, on loopback. See docs/guides/production.md.
#   NEO4J_PASSWORD=... docker compose -f docker/compose.yaml up --wait
# With the HTTP API beside it (docs/guides/http.md), also set GRAPHBRAIN_TOKEN and add --profile api.
name: graphbrain

services:
  neo4j:
    image: neo4j:5.26-community
    # The image's own NEO4J_AUTH refuses a password with a slash.
    command:
      - bash
      - -c
      - neo4j-admin dbms set-initial-password -- "$$INITIAL_PASSWORD" && exec neo4j console
    environment:
      INITIAL_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 or more characters}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      # Otherwise calls stall for seconds while a young graph grows: see docs/guides/production.md.
      NEO4J_dbms_cypher_min__replan__interval: 1h
    ports:
      - 127.0.0.1:7687:7687
      - 127.0.0.1:7474:7474
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://127.0.0.1:7474"]
      interval: 5s
      retries: 24
    restart: unless-stopped

  api:
    profiles: [api]
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: ["--tick", "30", "--allow-host", "api"]
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD}
      GRAPHBRAIN_TOKEN: ${GRAPHBRAIN_TOKEN:-}
    ports:
      - 127.0.0.1:8474:8474
    depends_on:
      neo4j:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8474/health')"]
      interval: 5s
      retries: 24
    restart: unless-stopped

volumes:
  data:
