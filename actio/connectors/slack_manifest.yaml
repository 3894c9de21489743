# Create an app from this at api.slack.com/apps.
display_information:
  name: Actio
  description: Remembers what was said, knows who missed it, and keeps confidences.
features:
  bot_user:
    display_name: actio
    always_online: true
  app_home:
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
oauth_config:
  scopes:
    bot:
      - channels:history
      - channels:read
      - chat:write
      - groups:history
      - groups:read
      - im:history
      - im:read
      - mpim:history
      - mpim:read
      - reactions:read
      - users:read
settings:
  socket_mode_enabled: true
  event_subscriptions:
    bot_events:
      - channel_deleted
      - channel_left
      - channel_rename
      - group_deleted
      - group_left
      - group_rename
      - member_joined_channel
      - member_left_channel
      - message.channels
      - message.groups
      - message.im
      - message.mpim
      - reaction_added
      - team_join
      - user_change
