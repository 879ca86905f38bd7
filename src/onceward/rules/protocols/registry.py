"""The rules for each value of an upstream's `protocol`."""

from onceward.rules.protocols.functions import FunctionRules
from onceward.rules.protocols.http import HttpRules
from onceward.rules.protocols.mcp import McpRules
from onceward.rules.protocols.protocol import ProtocolRules

PROTOCOLS: dict[str, ProtocolRules] = {"http": HttpRules(), "mcp": McpRules(), "function": FunctionRules()}
