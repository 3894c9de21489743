# Redis and vLLM have no password, and both see confidences. Only Actio's pods may reach them.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: actio-private
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: actio}
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [redis, vllm]}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: actio}
