"""Runs a Python skill for the runner. The messages are described in server/src/runner/messages.ts."""
