# Anthropic. Based on the endpoints, parameters and tool types of Anthropic's Python SDK, version 2.25.
# A 429 counts as not executed. Whether Anthropic ever sends one after a hosted tool has run was never tried.
url: https://api.anthropic.com

defaults:
  # This is as long as the SDK itself waits.
  timeout: 10m
  key:
    headers: [Anthropic-Workspace-Id, Anthropic-User-Profile-Id]

# A call whose only effect is its answer is `record`. Any POST that is not listed here is a write, such as one
# that makes a file, a batch, a skill or an agent's session.
routes:
  # A message has no effect besides its answer if it has no MCP server, container or thread, and each tool is
  # run by the caller or only reads. Code execution with no `container` gets a new sandbox with no network.
  messages:
    match: POST /v1/messages
    when: >-
      (!has(args.mcp_servers) || args.mcp_servers in [null, []]) &&
      (!has(args.container) || args.container == null) &&
      (!has(args.thread) || args.thread == null) &&
      (!has(args.tools) || args.tools == null || args.tools.all(tool,
      !has(tool.type) || tool.type in [null, 'custom'] ||
      tool.type.matches('^(bash|text_editor|computer|browser_toolset|memory|wait)_') ||
      tool.type.matches('^(web_search|web_fetch|tool_search_tool|advisor|code_execution)_')))
    kind: record
    key:
      # The version and beta headers change the form of the answer, so they are part of the key too.
      headers: [Anthropic-Workspace-Id, Anthropic-User-Profile-Id, Anthropic-Version, Anthropic-Beta]

  messages_with_effects:
    match: POST /v1/messages
    outcome:
      # A tool may have run before the stream failed.
      unknown: >-
        response.status == 200 && response.text.matches('(?m)^event: ?error\\r?$')

  count_tokens: {match: POST /v1/messages/count_tokens, kind: read}
