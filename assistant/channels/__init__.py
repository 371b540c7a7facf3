"""Ways in and out. A channel knows no rule and words no result."""
