"""From a puzzle or a problem to an `Enumeration`: numbered states and the edges between them."""
