"""Reading by the upstream model, in the jobs for which it has passed the exam."""
