# OpenAI. Based on the endpoints, parameters and tool types of OpenAI's Python SDK, version 3.76.
# A 429 counts as not executed. Whether OpenAI ever sends one after a hosted tool has run was never tried.
url: https://api.openai.com

defaults:
  # This is as long as the SDK itself waits.
  timeout: 10m
  key:
    headers: [OpenAI-Organization, OpenAI-Project]

# A call whose only effect is its answer is `record`. Any POST that is not listed here is a write, such as one
# that makes a file, a batch, a fine-tuning job, a video, a conversation or an agent's session.
routes:
  chat: {match: POST /v1/chat/completions, kind: record}
  completions: {match: POST /v1/completions, kind: record}
  embeddings: {match: POST /v1/embeddings, kind: record}
  moderations: {match: POST /v1/moderations, kind: record}
  decisions: {match: POST /v1/decisions, kind: record}
  compact: {match: POST /v1/responses/compact, kind: record}
  speech: {match: POST /v1/audio/speech, kind: record}
  transcriptions: {match: POST /v1/audio/transcriptions, kind: record}
  translations: {match: POST /v1/audio/translations, kind: record}
  images: {match: POST /v1/images/generations, kind: record}
  image_edits: {match: POST /v1/images/edits, kind: record}
  image_variations: {match: POST /v1/images/variations, kind: record}

  # A response has no effect besides its answer if:
  #   - it is not a background job, and joins no conversation;
  #   - it names no stored prompt, which may bring tools of its own, and approves no MCP call;
  #   - each tool, in the request or in an item of its input, is run by the caller or only reads or generates.
  # An input of over 2,000 items counts as a write unexamined, since an expression's iterations are limited.
  responses:
    match: POST /v1/responses
    when: >-
      (!has(args.background) || args.background in [false, null]) &&
      (!has(args.conversation) || args.conversation == null) &&
      (!has(args.prompt) || args.prompt == null) &&
      (!has(args.input) || type(args.input) != list || size(args.input) <= 2000) &&
      ([args] + (has(args.input) && type(args.input) == list ? args.input : [])).all(part,
      !(has(part.type) && part.type == 'mcp_approval_response') &&
      (!has(part.tools) || part.tools == null || type(part.tools) == list && part.tools.all(tool,
      has(tool.type) && (tool.type.startsWith('web_search') || tool.type in [
      'function', 'custom', 'namespace', 'computer', 'computer_use_preview', 'local_shell', 'apply_patch',
      'file_search', 'tool_search', 'image_generation', 'video_read', 'clock', 'programmatic_tool_calling'] ||
      tool.type == 'shell' && has(tool.environment) && tool.environment != null &&
      tool.environment.type == 'local'))))
    kind: record

  responses_with_effects:
    match: POST /v1/responses
    outcome:
      # A tool may have run before the response failed, or before its results overfilled the context.
      # This reads the text, since a stream is not JSON. A tool that failed does not make the response fail.
      unknown: >-
        response.status == 424 ||
        response.status == 400 && response.text.contains('"context_length_exceeded"') ||
        response.status == 200 && (response.text.startsWith('{')
        ? response.text.matches('"status": ?"failed"') &&
        !response.text.matches('^[{][^{]*"status": ?"(completed|incomplete|queued|in_progress)"')
        : response.text.matches('(?m)^event: ?(error|response[.]failed)\\r?$'))

  count_tokens: {match: POST /v1/responses/input_tokens, kind: read}
  search_vector_store: {match: "POST /v1/vector_stores/{id}/search", kind: read}
  check_provenance: {match: POST /v1/content_provenance_checks, kind: read}

  # These hand out a short-lived secret, which must be neither stored nor replayed.
  get_realtime_secret: {match: POST /v1/realtime/client_secrets, kind: read}
  get_translation_secret: {match: POST /v1/realtime/translations/client_secrets, kind: read}
  get_realtime_session: {match: POST /v1/realtime/*sessions, kind: read}
