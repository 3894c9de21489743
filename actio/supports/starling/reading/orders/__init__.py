"""Orders to memory in people's own words: forget this, keep it from them."""
