"""What every layer shares: errors, limits, wording, reports, files and progress bars."""
