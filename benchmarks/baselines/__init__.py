"""The peers: a search tuned by hand for each puzzle, and the NetworkX script that users write."""
