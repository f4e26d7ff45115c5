"""Serving the app: starting it, who is asking, and its own routes."""
