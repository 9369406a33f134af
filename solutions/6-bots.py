"""Answers to notebooks/course/6-bots.ipynb. Each part takes the place of its cell."""

# %% upsets
course.predict("upsets", 6)


# %% bot
def my_bot(view):
    options = []
    for push in view.legal_pushes():
        after = view.after(push)
        goal = goal_cell(after)
        for row, col in sorted(after.reachable()):
            gap = 99 if goal is None else abs(row - goal[0]) + abs(col - goal[1])
            options.append((gap, sliding.Turn(*push, to=(row, col))))
    return min(options, key=lambda option: option[0])[1]


# %% variant
class Polite(sliding.Rules):
    def allows_push(self, view, push):
        axis = 1 if push.side in ("top", "bottom") else 0
        rivals = [pawn for seat, pawn in enumerate(view.pawns) if seat != view.seat]
        return all(pawn[axis] != push.index for pawn in rivals)
