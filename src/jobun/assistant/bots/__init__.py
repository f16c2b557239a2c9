"""Slack, Mattermost and MCP: thin faces on the assistant."""
