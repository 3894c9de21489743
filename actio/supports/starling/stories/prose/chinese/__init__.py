"""Chinese prose, from clauses to acts."""
