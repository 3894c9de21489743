# docker compose --profile gpu up    vLLM on an NVIDIA GPU
# docker compose --profile cpu up    vLLM on the CPU, with a small model
# docker compose up                  no vLLM: set ACTIO_UPSTREAM to a server of your own
name: actio

x-actio: &actio
  build:
    context: .
    args:
      TORCH_INDEX: ${TORCH_INDEX:-}
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # The gateway gives open streams 30 seconds to finish.
  stop_grace_period: 40s
  depends_on:
    redis:
      condition: service_healthy

x-settings: &settings
  ACTIO_UPSTREAM: ${ACTIO_UPSTREAM:-http://vllm:8000/v1}
  ACTIO_UPSTREAM_KEY: ${ACTIO_UPSTREAM_KEY:-}
  ACTIO_MODEL: ${ACTIO_MODEL:-}
  ACTIO_REDIS: redis://redis:6379/0

x-vllm: &vllm
  restart: unless-stopped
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
      ACTIO_API_KEY: ${ACTIO_API_KEY:?set it to the key that callers must send}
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
    deploy:
      replicas: ${ACTIO_WORKERS:-2}

  redis:
    image: redis:8
    # Every write is on disk before it is acknowledged, and nothing is ever evicted.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, "", --maxmemory-policy, noeviction]
    restart: unless-stopped
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

  vllm-gpu:
    <<: *vllm
    profiles: [gpu]
    image: vllm/vllm-openai:${VLLM_VERSION:-v0.32.0}
    # The two parsers suit Qwen3. Change them with the model.
    command: >-
      ${ACTIO_MODEL:-Qwen/Qwen3-8B} --enable-prompt-tokens-details
      ${VLLM_FLAGS:---max-model-len 16384 --reasoning-parser qwen3 --enable-auto-tool-choice --tool-call-parser hermes}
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

volumes:
  redis:
  vllm-models:
