"""OpenAI's Responses API, in front of an upstream that has only chat completions."""
