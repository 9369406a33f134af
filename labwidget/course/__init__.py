"""What the lessons in notebooks/course use: predictions, and exercises that check themselves."""

from .exercises import check
from .predictions import predict
from .verdicts import Verdict

__all__ = ["Verdict", "check", "predict"]
