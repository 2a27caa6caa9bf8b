"""What every layout and format draws with: shapes on a sheet, type, colours and curves."""
