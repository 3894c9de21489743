# Activation workers. Turn them on under `components` in ../kustomization.yaml.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - activation-worker.yaml

patches:
  # Gateways serve the files, and gateways and workers delete them with their traces.
  - path: folder.yaml
    target: {kind: Deployment, name: actio-(gateway|worker|activation-worker)}
