"""The `StateSpace`: counts, graphs and solutions over an enumeration. It knows nothing of rivers."""
