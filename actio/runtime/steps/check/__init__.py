"""Step 6: code compares the reply with computed beliefs, secrets and the requested format."""

from actio.runtime.steps.check.check import check, checks_for

__all__ = ["check", "checks_for"]
