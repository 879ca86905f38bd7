apiVersion: v2
name: agent-with-sidecar
description: An example of an agent's own chart, with Onceward as a sidecar.
version: 0.2.0
kubeVersion: ">=1.29.0-0"
dependencies:
  - name: onceward
    version: 0.2.0
    repository: file://../onceward
