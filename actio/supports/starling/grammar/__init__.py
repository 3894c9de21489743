"""The rules for English and Chinese that stories and live chat both use."""
