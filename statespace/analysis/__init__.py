"""Questions about puzzles and solutions: explaining, comparing, searching and sweeping."""
