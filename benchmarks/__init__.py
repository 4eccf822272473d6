"""Measures the real process against a bot that does nothing. See docs/performance.md."""
