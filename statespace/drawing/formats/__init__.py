"""Each format writes a sheet, a scene or a view in one kind of file."""
