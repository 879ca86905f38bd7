# GitHub. Based on:
#   https://docs.github.com/rest/using-the-rest-api/rate-limits-for-the-rest-api
#   GitHub's OpenAPI description (npm's @octokit/openapi 24.0.0), for issues, comments and pull requests
# Never tried at GitHub: how soon its lists show a write, its paging, and its limit on a body's length.
url: https://api.github.com

# SDKs follow the `url` of each object. Unless it is rewritten, their next call would bypass the proxy.
rewrite_urls: true

defaults:
  outcome:
    # A rate limit answers 403 or 429, which already count as not executed, or 422 with this code.
    not_executed: >-
      response.status == 422 && response.text.matches('"code": ?"abuse"')
    # A pull request that has been merged cannot be closed, so an undo that tries it has not worked.
    failed: >-
      response.status == 200 && op.method == 'PATCH' && op.path.matches('/pulls/[0-9]+$') &&
      args == {'state': 'closed'} && response.text.matches('"merged": ?true')

# GitHub has no idempotency key, so each write is stamped with an HTML comment, which GitHub does not show.
#   - A text may have at most 65,536 characters, so a long one gets no stamp and is never judged absent.
#   - Probes read lists, since search lags. They look back an extra ten minutes, in case the clocks differ.
#   - GitHub states no bound on how far a list may lag, hence the long `settle`.
#   - GitHub refuses a request that has no User-Agent.
routes:
  create_issue: &create_issue
    match: POST /repos/{owner}/{repo}/issues
    stamp: &stamp
      field: body
      append: >-
        {{ has(args.body) && args.body != null && size(bytes(args.body)) > 65000
        ? '' : '\n\n<!-- onceward:' + op.id + ' -->' }}
    probe: &probe
      path: /repos/{{ path.owner }}/{{ path.repo }}/issues
      query: {state: all, since: &since "{{ timestamp(op.created_at - 600) }}", per_page: 100}
      headers: &headers {User-Agent: onceward}
      found: reply.body.filter(each, has(each.body) && each.body != null && each.body.contains(op.id))
      # A new issue with this title and no stamp may be this write's, with its text rewritten since.
      absent: >-
        reply.status == 200 && !has(reply.headers.link) && size(reply.body) < 100 &&
        !(has(args.body) && args.body != null && size(bytes(args.body)) > 65000) &&
        !reply.body.exists(each, timestamp(each.created_at) >= timestamp(op.created_at - 600) &&
        each.title == string(args.title).trim() &&
        !(has(each.body) && each.body != null && each.body.contains('<!-- onceward:')))
      settle: 5m
    # This API cannot delete an issue.
    undo: &close_issue
      method: PATCH
      path: /repos/{{ path.owner }}/{{ path.repo }}/issues/{{ response.body.number }}
      headers: *headers
      json: {state: closed, state_reason: not_planned}

  create_comment: &create_comment
    match: POST /repos/{owner}/{repo}/issues/{number}/comments
    stamp:
      field: body
      # GitHub refuses a blank comment. It gets no stamp, which would make GitHub accept it.
      append: >-
        {{ has(args.body) && args.body != null && args.body.trim() != '' && size(bytes(args.body)) <= 65000
        ? '\n\n<!-- onceward:' + op.id + ' -->' : '' }}
    probe: &find_comment
      <<: *probe
      path: /repos/{{ path.owner }}/{{ path.repo }}/issues/{{ path.number }}/comments
      query: {since: *since, per_page: 100}
      # A new comment that has been edited and has no stamp may be this write's.
      absent: >-
        reply.status == 200 && !has(reply.headers.link) && size(reply.body) < 100 &&
        !(has(args.body) && args.body != null && size(bytes(args.body)) > 65000) &&
        !reply.body.exists(each, timestamp(each.created_at) >= timestamp(op.created_at - 600) &&
        each.updated_at != each.created_at && !each.body.contains('<!-- onceward:'))
    # A 404 does not prove that the comment is gone, since a token that has lost its access gets a 404 too.
    undo: &remove_comment
      method: DELETE
      path: /repos/{{ path.owner }}/{{ path.repo }}/issues/comments/{{ response.body.id }}
      headers: *headers

  # No other comment ever gets this id, so a resend cannot delete anything else.
  delete_comment:
    match: DELETE /repos/{owner}/{repo}/issues/comments/{id}
    safe_to_resend: true

  create_pull: &create_pull
    match: POST /repos/{owner}/{repo}/pulls
    stamp:
      field: body
      # A pull request that is made from an issue takes that issue's text, so it gets no stamp.
      append: >-
        {{ has(args.issue) || has(args.body) && args.body != null && size(bytes(args.body)) > 65000
        ? '' : '\n\n<!-- onceward:' + op.id + ' -->' }}
    probe: &find_pull
      <<: *probe
      path: /repos/{{ path.owner }}/{{ path.repo }}/pulls
      query: {state: all, sort: created, direction: desc, per_page: 100}
      # This list has no `since`. Its first page is enough if it reaches back to before the call.
      # A new pull request from this branch with no stamp may be this write's, with its text rewritten since.
      absent: >-
        reply.status == 200 &&
        (!has(reply.headers.link) && size(reply.body) < 100 ||
        reply.body.exists(each, timestamp(each.created_at) < timestamp(op.created_at - 600))) &&
        !(has(args.issue) || has(args.body) && args.body != null && size(bytes(args.body)) > 65000) &&
        !reply.body.exists(each, timestamp(each.created_at) >= timestamp(op.created_at - 600) &&
        args.head in [each.head.ref, each.head.label] &&
        !(has(each.body) && each.body != null && each.body.contains('<!-- onceward:')))
    undo: &close_pull
      method: PATCH
      path: /repos/{{ path.owner }}/{{ path.repo }}/pulls/{{ response.body.number }}
      headers: *headers
      json: {state: closed}

  # GitHub redirects the old name of a repository to its id. A file's settings for each route above also
  # apply to the `_by_id` route of the same name.
  create_issue_by_id:
    <<: *create_issue
    match: POST /repositories/{repository}/issues
    probe: {<<: *probe, path: "/repositories/{{ path.repository }}/issues"}
    undo: {<<: *close_issue, path: "/repositories/{{ path.repository }}/issues/{{ response.body.number }}"}

  create_comment_by_id:
    <<: *create_comment
    match: POST /repositories/{repository}/issues/{number}/comments
    probe: {<<: *find_comment, path: "/repositories/{{ path.repository }}/issues/{{ path.number }}/comments"}
    undo:
      <<: *remove_comment
      path: /repositories/{{ path.repository }}/issues/comments/{{ response.body.id }}

  delete_comment_by_id:
    match: DELETE /repositories/{repository}/issues/comments/{id}
    safe_to_resend: true

  create_pull_by_id:
    <<: *create_pull
    match: POST /repositories/{repository}/pulls
    probe: {<<: *find_pull, path: "/repositories/{{ path.repository }}/pulls"}
    undo: {<<: *close_pull, path: "/repositories/{{ path.repository }}/pulls/{{ response.body.number }}"}

  preview_markdown:
    match: POST /markdown
    kind: read

  graphql_query:
    match: POST /graphql
    when: graphql.type == 'query'
    kind: read

  graphql_mutation:
    match: POST /graphql
