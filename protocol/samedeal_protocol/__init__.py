"""The rules, the shuffle and the messages. Nothing here does I/O or reads a clock."""
