"""Stories and transcripts that are pasted into a request."""
