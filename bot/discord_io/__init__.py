"""Talking to Discord: replies, posts, direct messages, and what to do when they fail."""
