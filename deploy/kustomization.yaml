# Create the secret `actio-keys` first, then: kubectl apply -k deploy
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - gateway.yaml
  - worker.yaml
  - redis.yaml
  - vllm.yaml
  - network.yaml

# Activation workers need a second GPU, and a volume that several nodes can mount:
# components: [activations]

labels:
  - pairs:
      app.kubernetes.io/name: actio
    includeSelectors: true

images:
  # Set `newName` to where you pushed the image.
  - name: actio
    newTag: 0.1.0

configMapGenerator:
  # Any ACTIO_* setting. Secret ones, such as ACTIO_ERASURE_KEY, go in the secret `actio-backends`.
  - name: actio-settings
    literals:
      - ACTIO_UPSTREAM=http://actio-vllm:8000/v1
      - ACTIO_REDIS=redis://actio-redis:6379/0
      - ACTIO_LOG_FORMAT=json
      - ACTIO_LOG_LEVEL=info
      # Raise terminationGracePeriodSeconds in gateway.yaml with it.
      - ACTIO_DRAIN_SECONDS=30
      # Once the secret `actio-key-file` exists:
      # - ACTIO_KEYS=/etc/actio/keys.json
