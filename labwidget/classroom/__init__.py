"""For teachers: check a student's search or heuristic, grade a folder of them, and compare bots."""

from .checking import check
from .gradebook import Grade, Gradebook
from .grading import grade
from .grids import from_grid
from .heuristics import HeuristicReport, check_heuristic
from .matches import Match
from .reports import Failure, Report
from .standings import Standings
from .tournaments import tournament

__all__ = [
    "Failure",
    "Grade",
    "Gradebook",
    "HeuristicReport",
    "Match",
    "Report",
    "Standings",
    "check",
    "check_heuristic",
    "from_grid",
    "grade",
    "tournament",
]
