# docker compose --profile gpu up    vLLM on an NVIDIA GPU
# docker compose --profile cpu up    vLLM on the CPU, with a small model
# docker compose up                  no vLLM: set ACTIO_UPSTREAM to a server of your own
# Add `--profile monitor` for Prometheus, with Actio's alert rules.
# Add `--profile activations` for a worker that saves the model's states.
name: actio

x-service: &service
  restart: unless-stopped
  # Docker's default driver never rotates a log.
  logging: {driver: local}
  security_opt: ["no-new-privileges:true"]

x-confined: &confined
  <<: *service
  read_only: true
  cap_drop: [ALL]

x-actio: &actio
  <<: *confined
  build:
    context: .
    args:
      TORCH_INDEX: ${TORCH_INDEX:-}
  init: true
  tmpfs: [/tmp]
  depends_on:
    redis:
      condition: service_healthy

# Every setting but the host, the port and the data folder, which are the container's own. One with
# no value is taken from the shell or from .env, if it is set there. A test keeps the list whole.
x-settings: &settings
  ACTIO_UPSTREAM: ${ACTIO_UPSTREAM:-http://vllm:8000/v1}
  ACTIO_REDIS: ${ACTIO_REDIS:-redis://redis:6379/0}
  ACTIO_LOG_FORMAT: ${ACTIO_LOG_FORMAT:-json}
  ACTIO_LOG_LEVEL: ${ACTIO_LOG_LEVEL:-info}
  ACTIO_DRAIN_SECONDS: ${ACTIO_DRAIN_SECONDS:-30}
  ACTIO_ACTIVATION_FOLDER:
  ACTIO_ACTIVATION_LAYERS:
  ACTIO_ACTIVATION_RATE:
  ACTIO_ACTIVATION_TOKENS:
  ACTIO_ACTIVATION_WEIGHTS:
  ACTIO_ACTIVATION_WORKERS:
  ACTIO_CONVERSATION_HEADER:
  ACTIO_EMBEDDER:
  ACTIO_ENGINE:
  ACTIO_ENGINE_ARGS:
  ACTIO_ERASURE_KEY:
  ACTIO_HISTORY_BUDGET:
  ACTIO_INLINE_READER:
  ACTIO_KIND:
  ACTIO_MAX_BODY_MB:
  ACTIO_MAX_IN_FLIGHT:
  ACTIO_MAX_MESSAGES:
  ACTIO_MAX_PEOPLE:
  ACTIO_MEMORY_TOKENS:
  ACTIO_MODEL:
  ACTIO_MODEL_READER:
  ACTIO_NORM_THRESHOLD:
  ACTIO_NOTE_BUDGET:
  ACTIO_ORIGINS:
  ACTIO_PERSON:
  ACTIO_PERSON_HEADER:
  ACTIO_PROFILES:
  ACTIO_RATE_LIMIT:
  ACTIO_READER_CALLS:
  ACTIO_REDIS_MAY_LOSE_DATA:
  ACTIO_RERANKER:
  ACTIO_ROUTING_HEADER:
  ACTIO_SKILLS:
  ACTIO_SPACE:
  ACTIO_STARTER_NORMS:
  ACTIO_SUPPORT_DEADLINE:
  ACTIO_TRACE_DAYS:
  ACTIO_TRACE_MB:
  ACTIO_TRACE_TEXT:
  ACTIO_UPSTREAM_KEY:
  ACTIO_UPSTREAM_TIMEOUT:
  ACTIO_WORKERS:

x-vllm: &vllm
  <<: *service
  shm_size: 4gb
  networks:
    default:
      aliases: [vllm]
  volumes: ["vllm-models:/root/.cache/huggingface"]

services:
  gateway:
    <<: *actio
    command: [python, -m, actio_gateway]
    environment:
      <<: *settings
      ACTIO_API_KEY: ${ACTIO_API_KEY:?set it to an operator's key}
      ACTIO_KEYS: ${ACTIO_KEYS:-}
      OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-}
      OTEL_EXPORTER_OTLP_HEADERS: ${OTEL_EXPORTER_OTLP_HEADERS:-}
    # It exits by itself, at most 10 seconds after ACTIO_DRAIN_SECONDS.
    stop_grace_period: 610s
    # Each open reply takes two sockets.
    ulimits: {nofile: 65536}
    volumes: ["keys:/data", "activations:/data/activations"]
    ports: ["${ACTIO_PUBLISH:-127.0.0.1:8400}:8400"]

  worker:
    <<: *actio
    command: [python, -m, actio_worker]
    environment:
      <<: *settings
      OMP_NUM_THREADS: "1"
    # On a busy machine, replies come before background work.
    cpu_shares: 128
    healthcheck:
      disable: true
    volumes: ["activations:/data/activations"]
    deploy:
      replicas: ${ACTIO_WORKERS:-2}

  # It runs on the CPU. For a GPU that vLLM leaves free, copy the `resources` of vllm-gpu.
  activation-worker:
    <<: *actio
    profiles: [activations]
    command: [python, -m, actio_worker.activations]
    environment:
      <<: *settings
      HF_TOKEN: ${HF_TOKEN:-}
    cpu_shares: 128
    healthcheck:
      disable: true
    volumes: ["activations:/data/activations", "activation-models:/models"]

  redis:
    <<: *confined
    image: redis:8
    user: redis
    # Every write is on disk before it is acknowledged. When memory is full, writes are refused
    # and nothing is evicted.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, "",
              --maxmemory, "${REDIS_MAXMEMORY:-3gb}", --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 2s
      # It refuses a ping until it has read its whole file.
      start_period: 5m

  vllm-gpu:
    <<: *vllm
    profiles: [gpu]
    image: vllm/vllm-openai:${VLLM_VERSION:-v0.32.0}
    # The parsers are the default model's. With another, give its own in VLLM_FLAGS.
    command: >-
      ${ACTIO_MODEL:-Qwen/Qwen3-8B --reasoning-parser qwen3 --enable-auto-tool-choice --tool-call-parser hermes}
      --enable-prompt-tokens-details ${VLLM_FLAGS:---max-model-len 16384}
    environment:
      HF_TOKEN: ${HF_TOKEN:-}
    deploy:
      resources:
        reservations:
          devices:
            - {driver: nvidia, count: 1, capabilities: [gpu]}

  vllm-cpu:
    <<: *vllm
    profiles: [cpu]
    image: vllm/vllm-openai-cpu:${VLLM_VERSION:-v0.32.0}
    command: >-
      ${ACTIO_MODEL:-HuggingFaceTB/SmolLM2-1.7B-Instruct} --enable-prompt-tokens-details
      ${VLLM_FLAGS:---max-model-len 4096}
    environment:
      HF_TOKEN: ${HF_TOKEN:-}
      VLLM_CPU_KVCACHE_SPACE: "4"

  prometheus:
    <<: *confined
    profiles: [monitor]
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./deploy/prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]

volumes:
  activation-models:
  activations:
  keys:
  prometheus:
  redis:
  vllm-models:
