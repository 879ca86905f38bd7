# Slack's Web API. Based on:
#   https://docs.slack.dev/messaging/message-metadata                  where the stamp goes
#   https://docs.slack.dev/reference/methods/conversations.history     the probe, its scopes and its limits
#   Each method and each error, as github.com/slack-ruby/slack-api-ref had them in August 2026
#   The further methods of slack_sdk 3.53
# Never tried at Slack: that it accepts `metadata` as JSON text within a JSON body, and that it ignores an
# empty `ts` in conversations.history.
url: https://slack.com/api

defaults:
  # Slack takes any method by GET or by POST, so only its name tells a read from a write.
  kind: write
  # Errors come as a 200 with `ok: false`.
  outcome:
    # Some errors follow a change that was made in part or in full. So an error is unknown unless its name
    # says that the call was refused, or it is in the list, which has the other refusals that Slack documents.
    # With `force`, an invitation goes to the valid users and reports the others.
    unknown: >-
      response.status == 200 && !(has(response.body.ok) && response.body.ok) && (
      !has(response.body.error) || has(args.force) && has(response.body.errors) ||
      response.body.error.matches('^duplicate_(channel|message)_|^dynamic_client_|^oauth_metadata_') ||
      !response.body.error.matches('^(invalid|missing|already|cant|too_many)_') &&
      !response.body.error.matches('_(not_found|not_allowed|not_supported|required|too_long|too_large)$') &&
      !(response.body.error in [
      'access_denied', 'accesslimited', 'account_inactive', 'action_already_in_progress',
      'admin_unauthorized', 'app_access_restricted', 'app_cannot_join_channel',
      'app_management_app_not_installed_on_org', 'app_missing_action_url', 'app_not_eligible',
      'app_not_eligible_for_auto_install', 'app_not_hosted', 'app_not_managed',
      'app_not_owned_by_manager_app', 'app_not_subscribed', 'app_restricted_org_wide', 'approval_inactive',
      'attachment_payload_limit_exceeded', 'bad_client_secret', 'bad_handle', 'bad_image', 'bad_timestamp',
      'bad_title', 'bad_token', 'bad_url', 'bad_users', 'barrier_already_exists', 'block_mismatch',
      'blocked_file_type', 'can_not_uninstall', 'cannot_add_bot',
      'cannot_add_legacy_disconnected_channel_to_workspaces', 'cannot_add_more_channels_to_group',
      'cannot_add_more_groups_to_channel', 'cannot_add_others', 'cannot_add_others_recurring',
      'cannot_add_profile_only_user', 'cannot_add_slackbot', 'cannot_auth_user',
      'cannot_bookmark_from_external_org', 'cannot_bookmark_restricted_sharing_enabled',
      'cannot_complete_others', 'cannot_complete_recurring', 'cannot_find_channel', 'cannot_find_message',
      'cannot_find_service', 'cannot_invalidate_primary_owner', 'cannot_kick_home_team', 'cannot_kick_team',
      'cannot_modify_primary_owner', 'cannot_modify_role_admin', 'cannot_move_local_channel',
      'cannot_parse', 'cannot_parse_attachment', 'cannot_prompt', 'cannot_reply_to_message',
      'cannot_reset_bot', 'cannot_reset_primary_owner', 'cannot_resolve_alias',
      'cannot_set_org_admin_to_regular_at_workspace_level',
      'cannot_set_this_guest_to_regular_at_team_level', 'cannot_share_cross_workspace_channel',
      'cannot_share_mandatory_channel', 'cannot_unfurl_message', 'cannot_unfurl_url',
      'cannot_update_admin_user', 'canvas_deleting_disabled', 'canvas_disabled_user_team',
      'canvas_editing_locked', 'channel_already_exists', 'channel_archived', 'channel_cannot_be_unshared',
      'channel_canvas_already_exists', 'channel_conversion_in_progress', 'channel_conversion_incomplete',
      'channel_is_archived', 'channel_is_limited_access', 'channel_is_not_private', 'channel_not_archived',
      'channel_not_org_wide_shared', 'channel_owner_restriction', 'channel_shared_with_nonapproved_team',
      'channels_limit_exceeded', 'client_id_token_mismatch', 'column_id_not_provided',
      'connected_org_denied', 'connected_team_denied', 'connected_user_denied', 'connection_limit_exceeded',
      'connection_limit_exceeded_pending', 'custom_integration_not_allowed_at_enterprise',
      'datastore_migration_in_progress', 'default_channel_restricted', 'default_org_wide_channel',
      'deprecated_endpoint', 'disallowed_action', 'discoverability_setting_invalid', 'domain_taken',
      'draft_already_deleted', 'draft_already_sent', 'draft_has_conflict', 'duplicate_external_id',
      'edit_window_closed', 'ekm_access_denied', 'email_does_not_match', 'email_taken',
      'emoji_limit_reached', 'enterprise_is_restricted', 'enterprise_only_feature',
      'entity_metadata_does_not_match_trigger', 'error_bad_format', 'error_bad_name_i18n', 'error_bad_wide',
      'error_invalid_alias', 'error_invalid_emoji_to_rename', 'error_lower_case_names_only',
      'error_missing_name', 'error_name_taken', 'error_name_taken_i18n', 'error_no_image', 'error_too_big',
      'exchanged_trigger_id', 'execution_not_in_running_state', 'expired_trigger_id',
      'external_channel_migrating', 'external_limited_restriction', 'external_workspace_denied',
      'externally_shared_or_disconnected_channel', 'failed_to_validate_caller',
      'failed_to_validate_channels', 'failed_to_validate_custom_message', 'failed_to_validate_expiration',
      'failed_to_validate_team', 'feature_disabled', 'feature_not_enabled', 'file_already_added',
      'file_deleted', 'file_deleting_disabled', 'file_is_deleted', 'file_not_shared',
      'file_share_limit_reached', 'file_under_review', 'file_uploads_except_images_disabled',
      'forbidden_handle', 'free_team_canvas_tab_already_exists',
      'free_teams_cannot_create_non_tabbed_canvases', 'free_teams_cannot_create_standalone_canvases',
      'free_teams_cannot_edit_standalone_canvases', 'group_already_linked_to_channel',
      'group_must_not_be_empty', 'handle_already_exists', 'has_already_connected_to_org', 'hash_conflict',
      'icon_not_accessible', 'inactive_call', 'inactive_invite', 'invite_already_approved',
      'invite_already_denied', 'invite_expired', 'invite_from_same_org', 'invite_used',
      'invitee_cant_see_channel', 'invitor_cannot_see_channel', 'is_archived', 'is_bot', 'is_idp_managed',
      'is_inactive', 'is_pending_connected_to_org', 'last_member', 'leaving_team_not_in_channel',
      'legacy_connection_invalid_org', 'legacy_connection_limit_exceeded', 'lists_disabled_user_team',
      'malware_detected', 'managed_app_limit_reached', 'manager_app_not_eligible', 'markdown_text_conflict',
      'max_file_sharing_exceeded', 'member_limit_exceeded', 'message_limit_exceeded',
      'message_not_in_streaming_state', 'message_not_owned_by_app', 'messages_tab_disabled',
      'metadata_must_be_sent_from_app', 'method_deprecated', 'method_not_supported_for_channel_type',
      'migration_in_progress', 'msg_blocks_too_many', 'multi_workspace_restriction',
      'must_clear_both_status_text_and_status_emoji', 'must_provide_team_domain', 'must_provide_team_name',
      'must_revoke_access', 'name_already_exists', 'name_taken', 'name_taken_in_org',
      'named_entities_cannot_be_empty', 'no_access', 'no_alias_selected', 'no_bot_user_for_app',
      'no_channel', 'no_channel_memberships', 'no_domains_provided', 'no_dual_broadcast_content_update',
      'no_external_invite_permission', 'no_image_uploaded', 'no_item_specified', 'no_local_user_on_team',
      'no_permission', 'no_pin', 'no_reaction', 'no_resolution_found', 'no_team_ids_given',
      'no_teams_to_disconnect', 'no_text', 'no_tokens_found', 'no_user', 'no_users_provided',
      'no_valid_channels', 'no_valid_entities', 'no_valid_named_entities', 'no_valid_users', 'not_admin',
      'not_agent_app', 'not_allowed', 'not_allowed_for_grid_workspace', 'not_allowed_token_type',
      'not_an_admin', 'not_an_enterprise', 'not_an_owner', 'not_app_admin', 'not_archived', 'not_authed',
      'not_authorized', 'not_bearer_token', 'not_enabled', 'not_enough_users', 'not_found',
      'not_implemented', 'not_in_channel', 'not_in_dnd', 'not_in_team', 'not_owner', 'not_paid',
      'not_permitted', 'not_pinnable', 'not_pinned', 'not_reactable', 'not_starred',
      'not_subscribed_to_message_stream_stopped', 'not_supported', 'one_or_more_invalid_channels',
      'org_not_connected', 'org_user_not_in_team', 'over_cell_fields_limit', 'over_column_maximum',
      'over_list_file_maximum', 'over_max_entity_limit', 'over_row_maximum', 'over_title_length_maximum',
      'paid_teams_only', 'parameter_validation_failed', 'parent_bookmark_disabled', 'parent_with_link',
      'permission_denied', 'posting_to_channel_denied', 'posting_to_general_channel_denied',
      'published_app_only', 'push_limit_reached', 'rate_limited', 'ratelimit', 'ratelimited',
      'recipients_not_specified', 'record_channel_already_exists',
      'record_channel_cannot_be_externally_shared', 'request_already_resolved',
      'request_id_required_for_custom_integrations', 'required_visibility', 'reserved_name',
      'reserved_username', 'restricted_action', 'restricted_action_non_threadable_channel',
      'restricted_action_read_only_channel', 'restricted_action_thread_locked',
      'restricted_action_thread_only_channel', 'restricted_plan_level', 'restricted_too_many',
      'row_id_not_provided', 'server_acl_entities_not_in_scope', 'server_acl_type_broader_than_app',
      'shared_channel_denied', 'slack_connect_blocked_file_type', 'slack_connect_canvas_sharing_blocked',
      'slack_connect_clip_sharing_blocked', 'slack_connect_file_link_sharing_blocked',
      'slack_connect_file_upload_sharing_blocked', 'slack_connect_lists_sharing_blocked',
      'socket_mode_not_enabled', 'specify_enterprise_or_teams', 'stopped_by_user',
      'streaming_state_conflict', 'subteam_max_users_exceeded',
      'target_team_must_be_specified_in_org_context', 'target_team_not_on_org', 'team_added_to_org',
      'team_access_not_granted',
      'team_id_required_for_enterprise', 'team_limit_exceeded', 'team_not_connected', 'team_quota_exceeded',
      'team_tier_cannot_create_channel_canvases', 'thread_locked', 'time_in_past', 'time_too_far',
      'token_already_exchanged', 'token_expired', 'token_revoked', 'token_rotation_not_enabled',
      'too_large', 'too_long', 'trigger_exchanged', 'trigger_expired', 'unable_to_open_file',
      'unable_to_process_post_request', 'uneditable_column', 'unexpected_description_blocks_arg',
      'unknown_app_id', 'unknown_method', 'unknown_step_id', 'unknown_workflow_id',
      'unsupported_action_describe', 'unsupported_action_put', 'unsupported_arguments', 'ura_max_channels',
      'url_in_message', 'user_already_deleted', 'user_already_team_member', 'user_auth_url_missing',
      'user_cannot_create_channel', 'user_channel_limit_exceeded', 'user_disabled',
      'user_does_not_own_channel', 'user_is_already_deleted', 'user_is_bot', 'user_is_deactivated',
      'user_is_not_a_guest', 'user_is_restricted', 'user_must_be_admin', 'user_must_be_in_workspace',
      'user_not_in_channel', 'user_not_visible', 'user_required_to_accept_as_private_but_cannot',
      'usergroup_not_linked_to_team', 'usergroup_team_not_provisioned', 'username_same',
      'users_list_not_supplied', 'validation_errors', 'visibility_is_not_named_entities',
      'workflows_export_csv_not_enabled']))
    # The same call may pass later: after a wait, with another token, or once the app has been given access.
    not_executed: >-
      response.status == 200 && !response.body.ok && response.body.error in [
      'ratelimited', 'rate_limited', 'ratelimit', 'too_many_requests', 'message_limit_exceeded',
      'team_quota_exceeded', 'restricted_too_many', 'canvas_editing_locked', 'streaming_state_conflict',
      'action_already_in_progress', 'file_under_review', 'channel_conversion_in_progress',
      'channel_conversion_incomplete', 'migration_in_progress', 'datastore_migration_in_progress',
      'external_channel_migrating', 'team_added_to_org', 'org_login_required',
      'not_authed', 'invalid_auth', 'invalid_token', 'bad_token', 'token_expired', 'token_revoked',
      'account_inactive', 'not_allowed_token_type', 'not_bearer_token', 'two_factor_setup_required',
      'sudo_required', 'accesslimited',
      'missing_scope', 'no_permission', 'no_access', 'access_denied', 'ekm_access_denied',
      'permission_denied', 'not_authorized', 'not_allowed', 'not_permitted', 'not_admin', 'not_an_admin',
      'not_an_owner', 'not_app_admin', 'admin_unauthorized', 'user_must_be_admin', 'invalid_actor',
      'invalid_permissions', 'failed_to_validate_caller', 'restricted_action', 'app_access_restricted',
      'posting_to_channel_denied', 'posting_to_general_channel_denied', 'not_in_channel',
      'channel_not_found', 'team_access_not_granted']
    failed: response.status == 200 && !response.body.ok

routes:
  # The methods in the last list hand out an address or a token. Each caller needs a new one, and one that
  # goes unused does no harm: an upload shows nowhere until files.completeUploadExternal, which is a write.
  read_by_post:
    match: POST /{method}
    when: &only_reads >-
      path.method.matches('^[A-Za-z.]+[.](list|info|history|replies|members|get|test|lookup)$') ||
      path.method in [
      'admin.analytics.channels.activity', 'admin.analytics.channels.metadata', 'admin.analytics.getFile',
      'admin.analytics.members.activity', 'admin.analytics.members.metadata',
      'admin.analytics.messages.activity', 'admin.analytics.messages.metadata',
      'admin.analytics.slackbot.skills', 'admin.analytics.slackbot.tools',
      'admin.audit.anomaly.allow.getItem', 'admin.auth.policy.getEntities',
      'admin.conversations.ekm.listOriginalConnectedChannelInfo',
      'admin.conversations.getConversationPrefs', 'admin.conversations.getCustomRetention',
      'admin.conversations.getTeams', 'admin.conversations.restrictAccess.listGroups',
      'admin.conversations.search', 'admin.roles.listAssignments', 'admin.usergroups.fetch',
      'admin.usergroups.listChannels', 'admin.users.getExpiration', 'admin.users.session.getSettings',
      'admin.workflows.search', 'agents.conversations.getCanvas', 'agents.conversations.listViews',
      'apps.datastore.bulkGet', 'apps.datastore.count', 'apps.datastore.query', 'apps.manifest.export',
      'apps.manifest.validate', 'assistant.search.context', 'blocks.validate', 'canvases.getContent',
      'chat.getPermalink', 'conversations.listConnectInvites', 'dnd.teamInfo', 'migration.exchange',
      'openid.connect.userInfo', 'search.all', 'search.files', 'search.messages', 'team.accessLogs',
      'team.billableInfo', 'team.integrationLogs', 'users.conversations', 'users.getPresence',
      'users.identity', 'users.lookupByEmail'] ||
      path.method in [
      'apps.connections.open', 'rtm.connect', 'rtm.start', 'files.getUploadURLExternal', 'oauth.access',
      'oauth.v2.access', 'oauth.v2.user.access', 'openid.connect.token']
    kind: read

  read_by_get:
    match: GET /{method}
    when: *only_reads
    kind: read

  post_message:
    match: POST /chat.postMessage
    when: "!has(args.metadata)"
    # Metadata needs both a type and a payload, so the stamp is the whole of it, as JSON text.
    stamp:
      field: metadata
      append: '{"event_type": "onceward_stamp", "event_payload": {"op": "{{ op.id }}"}}'
    # There is no `absent`. Slack drops metadata that it does not accept and posts the message all the
    # same, so a history without the stamp proves nothing.
    probe:
      path: "/conversations.{{ has(args.thread_ts) ? 'replies' : 'history' }}"
      query:
        channel: "{{ args.channel }}"
        ts: "{{ has(args.thread_ts) ? args.thread_ts : '' }}"
        oldest: "{{ op.created_at - 600 }}"
        include_all_metadata: true
        limit: 200
      found: >-
        reply.body.messages
        .filter(m, has(m.metadata) && has(m.metadata.event_payload) &&
        has(m.metadata.event_payload.op) && m.metadata.event_payload.op == op.id)
        .map(m, {'ok': true, 'channel': args.channel, 'ts': m.ts, 'message': m})
    undo: &delete_message
      method: POST
      path: /chat.delete
      form: {channel: "{{ response.body.channel }}", ts: "{{ response.body.ts }}"}
      done: reply.body.error == 'message_not_found'

  # The caller's own metadata may have a schema, so nothing is added to it.
  post_message_with_metadata:
    match: POST /chat.postMessage
    undo: *delete_message

  # Posting by GET would bypass whatever is set on the two routes above.
  post_message_by_get:
    match: GET /chat.postMessage
    kind: deny
