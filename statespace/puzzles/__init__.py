"""What a puzzle is: the model, its rules, its files and the catalogue. No search, no drawing."""
