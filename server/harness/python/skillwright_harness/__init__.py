"""Runs a Python skill for the runner."""
