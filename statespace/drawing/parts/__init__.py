"""The pieces that layouts share: cards, dots, links, axes, the legend and the page."""
