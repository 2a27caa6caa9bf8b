"""The explorer page. Python decides everything; the page's script only looks it up."""
