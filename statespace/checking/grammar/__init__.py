"""One line about a river puzzle: text → words → parties → clauses → sentences, or a position."""
