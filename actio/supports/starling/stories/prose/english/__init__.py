"""English prose, from words to clauses to acts."""
