apiVersion: v2
name: onceward
description: A proxy that keeps an AI agent's retry from doing the same thing twice, as a gateway or a sidecar.
type: application
version: 0.2.0
appVersion: "0.2.0"
# Native sidecars are on by default from 1.29.
kubeVersion: ">=1.29.0-0"
keywords: [idempotency, agents, proxy, sidecar, saga]
