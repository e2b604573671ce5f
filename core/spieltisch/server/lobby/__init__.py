"""Rooms, chat, commands and moderation."""
