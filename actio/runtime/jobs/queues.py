"""The names of the work queues. A job's payload is JSON that holds ids only."""

from actio.supports.base import READ_QUEUE
from actio.supports.sage.lessons import TRIAL_QUEUE

EMBED = "embed"
READ = READ_QUEUE
REFLECT = "reflect"
TRIAL = TRIAL_QUEUE
ACTIVATIONS = "activations"
ALL = (EMBED, READ, REFLECT, TRIAL, ACTIVATIONS)
