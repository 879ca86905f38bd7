"""Every target, by name."""

from tests.fuzz.targets import arguments, routing, streams, templates

TARGETS = arguments.TARGETS | routing.TARGETS | templates.TARGETS | streams.TARGETS
