"""What the Discord, Slack and Telegram bots share. Nothing here is public."""
