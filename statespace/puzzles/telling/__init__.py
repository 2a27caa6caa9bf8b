"""A puzzle in prose: its task, and its rules."""
