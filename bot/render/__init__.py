"""Results as messages. These functions are given only what their reader may see."""
