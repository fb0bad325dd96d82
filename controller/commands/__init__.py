"""The command line: its options, and a function for each command."""

VERSION = "1.1.0"
"""The release."""
