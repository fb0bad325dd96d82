"""The command line: its options, and a function for each command."""

VERSION = "2.0.0"
"""The release."""
