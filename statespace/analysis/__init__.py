"""Questions about puzzles and solutions: explaining, checking, comparing and sweeping."""
