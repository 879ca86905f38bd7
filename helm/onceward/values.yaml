# docs/how-to/deployment.md explains these, and examples/ has a values file for each situation.

# gateway: a Deployment of its own, which agents reach through a Service.
# sidecar: a container for another chart's pod. See ../agent-with-sidecar.
mode: gateway

image:
  # No image is published: build one, push it, and name it here.
  repository: onceward
  # Default: the chart's appVersion. May end in @sha256:….
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# The policy file's text: `--set-file policy=policy.yaml`, or a `policy: |` block.
# Left empty, the chart runs the mock payment API and fronts that.
policy: ""

ledger:
  # Used once existingSecret names a Secret that holds a postgresql:// URL.
  postgres:
    existingSecret: ""
    key: uri
  # Otherwise SQLite, on a claim that outlives the pod and the release. One replica only.
  sqlite:
    existingClaim: ""
    size: 10Gi
    # Default: the cluster's. It must be block storage: SQLite is not safe on NFS.
    storageClass: ""

tokens:
  # A Secret with `operator-token` and, if the policy reads ${AGENT_TOKEN}, `agent-token`. Left empty, the
  # chart generates both and keeps them through upgrades. Tools that use `helm template` need it set.
  existingSecret: ""

# The Secret that holds ONCEWARD_SECRET_KEY, which encrypts stored bodies. The chart never generates it.
encryption:
  existingSecret: ""
  key: secret-key

# Secrets of type kubernetes.io/tls, for the proxy's own two ports.
tls:
  caller:
    existingSecret: ""
  operator:
    existingSecret: ""

# What the policy's ${NAME} reads, written as in a container.
env: []
envFrom: []
# Secrets to mount, each at /etc/onceward/secrets/NAME/, for ${file:…} and for certificates.
# An entry is {name: NAME}, with `keys: [KEY]` to mount only those.
secretFiles: []

# Lets a gateway run a policy with no `callers`. Whoever reaches its Service can then call the upstreams.
allowAnonymous: false

# The family of the pod's first address, which the kubelet probes.
ipFamily: IPv4

# Default: twice the policy's longest timeout plus 15, and 5 more for a gateway. Less is refused.
terminationGracePeriodSeconds: null

resources:
  requests: {cpu: 250m, memory: 192Mi}
  limits: {memory: 512Mi}

securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  readOnlyRootFilesystem: true
  allowPrivilegeEscalation: false
  capabilities: {drop: [ALL]}
  seccompProfile: {type: RuntimeDefault}
podSecurityContext:
  # Makes the claim writable.
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch

alerts:
  # A PrometheusRule.
  enabled: false
  labels: {}

# The rest is for a gateway.

# More than one needs Postgres.
replicas: 1

autoscaling:
  enabled: false
  minReplicas: 2
  maxReplicas: 6
  targetCPUUtilizationPercentage: 70

podDisruptionBudget:
  maxUnavailable: 1

networkPolicy:
  enabled: false
  # Who may reach each port, as NetworkPolicy peers. Prometheus belongs among the operators.
  callers: []
  operators: []

serviceMonitor:
  enabled: false
  labels: {}
  interval: 30s
  # Needed with tls.operator.
  tlsConfig: {}

# An existing ServiceAccount, where a mesh or a cloud identifies pods by one.
serviceAccountName: ""
podAnnotations: {}
podLabels: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
# Default: spread over nodes where possible.
topologySpreadConstraints: []
