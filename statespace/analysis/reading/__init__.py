"""Reads what people write about a puzzle. What is ambiguous is refused, not guessed at."""
