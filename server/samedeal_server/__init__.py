"""The Samedeal server."""
