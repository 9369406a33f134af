"""For teachers: check a student's search or heuristic, and grade a folder of them."""

from .checking import check
from .gradebook import Grade, Gradebook
from .grading import grade
from .grids import from_grid
from .heuristics import HeuristicReport, check_heuristic
from .reports import Failure, Report

__all__ = [
    "Failure",
    "Grade",
    "Gradebook",
    "HeuristicReport",
    "Report",
    "check",
    "check_heuristic",
    "from_grid",
    "grade",
]
