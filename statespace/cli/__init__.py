"""The command line. Only click is imported until a command runs, so that `--help` is instant."""

from statespace.cli import commands  # each joins the program as it is defined
from statespace.cli.program import main

__all__ = ["commands", "main"]
