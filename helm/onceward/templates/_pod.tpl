{{/* The parts of a pod that runs the proxy, in either mode. */}}

{{/*
An entry for another chart's initContainers, which starts before its agent and stops after it.
Takes (dict "chart" .Subcharts.onceward "replicas" N), where N is the most pods that may run at once.
*/}}
{{- define "onceward.sidecar" -}}
{{- if not (and (hasKey . "chart") (hasKey . "replicas")) -}}
{{- fail "Call onceward.sidecar with (dict \"chart\" .Subcharts.onceward \"replicas\" N)." -}}
{{- end -}}
{{- if ne .chart.Values.mode "sidecar" -}}
{{- fail "Set onceward.mode to sidecar, or the chart also starts a gateway on the same ledger." -}}
{{- end -}}
{{- if and (gt (int .replicas) 1) (not .chart.Values.ledger.postgres.existingSecret) -}}
{{- fail "Sidecars in several pods must share one ledger. Set onceward.ledger.postgres.existingSecret, or run one replica." -}}
{{- end -}}
- restartPolicy: Always
  {{- include "onceward.container" .chart | nindent 2 }}
{{- end }}

{{- define "onceward.container" -}}
{{- $scheme := include "onceward.scheme" .Values.tls.operator | upper -}}
name: onceward
image: {{ include "onceward.image" . | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
args: [serve]
env:
  {{- include "onceward.env" . | nindent 2 }}
  {{- with .Values.env }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- with .Values.envFrom }}
envFrom: {{- toYaml . | nindent 2 }}
{{- end }}
ports:
  - {name: onceward-admin, containerPort: 8471}
  {{- if eq .Values.mode "gateway" }}
  - {name: onceward, containerPort: 8470}
  {{- end }}
{{- /* Long enough for a migration, which may take ten minutes. */}}
startupProbe:
  httpGet: {path: /readyz, port: 8471, scheme: {{ $scheme }}}
  periodSeconds: 2
  timeoutSeconds: 2
  failureThreshold: 330
{{- /* Not /readyz: a restart during a ledger outage would lose the results that wait to be stored. */}}
livenessProbe:
  httpGet: {path: /healthz, port: 8471, scheme: {{ $scheme }}}
  periodSeconds: 10
  timeoutSeconds: 5
  failureThreshold: 6
{{- if eq .Values.mode "gateway" }}
{{- /* Patient, so that a failover of the ledger does not take every replica out of the Service. */}}
readinessProbe:
  httpGet: {path: /readyz, port: 8471, scheme: {{ $scheme }}}
  periodSeconds: 5
  timeoutSeconds: 3
  failureThreshold: 12
lifecycle:
  preStop:
    exec:
      command: [sleep, {{ include "onceward.drainSeconds" . | quote }}]
{{- end }}
resources: {{- toYaml .Values.resources | nindent 2 }}
securityContext: {{- toYaml .Values.securityContext | nindent 2 }}
volumeMounts:
  - {name: onceward-policy, mountPath: /etc/onceward/policy, readOnly: true}
  - {name: onceward-tmp, mountPath: /tmp}
  {{- if not .Values.ledger.postgres.existingSecret }}
  - {name: onceward-ledger, mountPath: /var/lib/onceward}
  {{- end }}
  {{- range $port, $tls := .Values.tls }}
  {{- if $tls.existingSecret }}
  - {name: onceward-tls-{{ $port }}, mountPath: /etc/onceward/tls/{{ $port }}, readOnly: true}
  {{- end }}
  {{- end }}
  {{- range $index, $secret := .Values.secretFiles }}
  - {name: onceward-secret-{{ $index }}, mountPath: /etc/onceward/secrets/{{ $secret.name }}, readOnly: true}
  {{- end }}
{{- end }}

{{- define "onceward.env" -}}
{{- $anyAddress := include "onceward.anyAddress" . -}}
- name: ONCEWARD_POLICY
  value: /etc/onceward/policy/policy.yaml
- name: ONCEWARD_LISTEN
  value: "{{ ternary "127.0.0.1" $anyAddress (eq .Values.mode "sidecar") }}:8470"
- name: ONCEWARD_ADMIN_LISTEN
  value: "{{ $anyAddress }}:8471"
- name: ONCEWARD_ALLOW_ANONYMOUS
  value: {{ .Values.allowAnonymous | quote }}
- name: ONCEWARD_LEDGER
  {{- with .Values.ledger.postgres.existingSecret }}
  valueFrom:
    secretKeyRef: {name: {{ quote . }}, key: {{ quote $.Values.ledger.postgres.key }}}
  {{- else }}
  value: sqlite:////var/lib/onceward/ledger.db
  {{- end }}
- name: ONCEWARD_OPERATOR_TOKEN
  valueFrom:
    secretKeyRef: {name: {{ include "onceward.tokensSecret" . | quote }}, key: operator-token}
{{- if contains "${AGENT_TOKEN}" (include "onceward.policy" . | fromYaml | toJson) }}
- name: AGENT_TOKEN
  valueFrom:
    secretKeyRef: {name: {{ include "onceward.tokensSecret" . | quote }}, key: agent-token}
{{- end }}
{{- with .Values.encryption.existingSecret }}
- name: ONCEWARD_SECRET_KEY
  valueFrom:
    secretKeyRef: {name: {{ quote . }}, key: {{ quote $.Values.encryption.key }}}
{{- end }}
{{- range $port, $prefix := dict "caller" "ONCEWARD_TLS" "operator" "ONCEWARD_ADMIN_TLS" }}
{{- if (get $.Values.tls $port).existingSecret }}
- name: {{ $prefix }}_CERT
  value: /etc/onceward/tls/{{ $port }}/tls.crt
- name: {{ $prefix }}_KEY
  value: /etc/onceward/tls/{{ $port }}/tls.key
{{- end }}
{{- end }}
{{- if not .Values.policy }}
- name: PAYMENTS_URL
  value: {{ include "onceward.mockUrl" . }}
{{- end }}
{{- end }}

{{- define "onceward.volumes" -}}
- name: onceward-policy
  downwardAPI:
    items:
      - path: policy.yaml
        fieldRef: {fieldPath: "metadata.annotations['onceward/policy']"}
- name: onceward-tmp
  emptyDir: {}
{{- if not .Values.ledger.postgres.existingSecret }}
- name: onceward-ledger
  persistentVolumeClaim: {claimName: {{ include "onceward.claim" . | quote }}}
{{- end }}
{{- range $port, $tls := .Values.tls }}
{{- with $tls.existingSecret }}
- name: onceward-tls-{{ $port }}
  secret: {secretName: {{ quote . }}}
{{- end }}
{{- end }}
{{- range $index, $secret := .Values.secretFiles }}
- name: onceward-secret-{{ $index }}
  secret:
    secretName: {{ quote $secret.name }}
    {{- with $secret.keys }}
    items:
      {{- range . }}
      - {key: {{ quote . }}, path: {{ quote . }}}
      {{- end }}
    {{- end }}
{{- end }}
{{- end }}

{{/* On Postgres no old pod goes until a new one is ready. A claim has to be let go of first. */}}
{{- define "onceward.strategy" -}}
{{- if .Values.ledger.postgres.existingSecret -}}
type: RollingUpdate
rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
{{- else -}}
type: Recreate
{{- end -}}
{{- end }}

{{/* What the chart's own pods have in common. */}}
{{- define "onceward.podSettings" -}}
automountServiceAccountToken: false
enableServiceLinks: false
securityContext: {{- toYaml .Values.podSecurityContext | nindent 2 }}
{{- range $name := list "imagePullSecrets" "serviceAccountName" "nodeSelector" "tolerations" }}
{{- with get $.Values $name }}
{{ dict $name . | toYaml }}
{{- end }}
{{- end }}
{{- end }}

{{/* The mock payment API and the test run the same image, and need little. */}}
{{- define "onceward.smallContainer" -}}
image: {{ include "onceward.image" . | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
resources:
  requests: {cpu: 10m, memory: 64Mi}
  limits: {memory: 256Mi}
securityContext: {{- toYaml .Values.securityContext | nindent 2 }}
{{- end }}
