"""The `StateSpace`: counts, graphs and solutions over any enumeration."""
