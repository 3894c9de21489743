- op: add
  path: /spec/template/spec/volumes/-
  value: {name: activations, persistentVolumeClaim: {claimName: actio-activations}}
- op: add
  path: /spec/template/spec/containers/0/volumeMounts/-
  value: {name: activations, mountPath: /data/activations}
- op: add
  path: /spec/template/spec/securityContext/fsGroup
  value: 10001
- op: add
  path: /spec/template/spec/securityContext/fsGroupChangePolicy
  value: OnRootMismatch
