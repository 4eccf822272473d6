"""The application: storage, use cases, rendering, and the connection to Discord."""
