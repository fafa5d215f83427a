"""An async client for a Samedeal server."""
