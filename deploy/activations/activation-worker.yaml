apiVersion: apps/v1
kind: Deployment
metadata:
  name: actio-activation-worker
spec:
  replicas: 1
  # The old pod holds the GPU.
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/component: activation-worker}
  template:
    metadata:
      labels: {app.kubernetes.io/component: activation-worker}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: activation-worker
          image: actio
          command: [python, -m, actio_worker.activations]
          envFrom:
            - configMapRef: {name: actio-settings}
            - secretRef: {name: actio-backends, optional: true}
          env:
            - {name: OMP_NUM_THREADS, value: "2"}
            - name: HF_TOKEN
              valueFrom:
                secretKeyRef: {name: actio-vllm, key: HF_TOKEN, optional: true}
          resources:
            requests: {cpu: "2", memory: 24Gi}
            limits: {memory: 32Gi, nvidia.com/gpu: 1}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            # Each pod downloads its own copy of the weights.
            - {name: models, mountPath: /models}
      volumes:
        - {name: tmp, emptyDir: {}}
        - {name: models, emptyDir: {}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: actio-activations
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 50Gi}
