"""Answers to notebooks/course/4-state-spaces.ipynb. Each part takes the place of its cell."""

# %% pushes
course.predict("pushes", 48, game)


# %% boards
course.predict("boards", 1800, game)


# %% carried
def carried(cell, side, index, size):
    row, col = cell
    step = 1 if side in ("top", "left") else -1
    if side in ("top", "bottom"):
        return ((row + step) % size, col) if col == index else cell
    return (row, (col + step) % size) if row == index else cell


# %% winning_turn
def winning_turn(view):
    target = view.targets[view.seat][0]
    for push in view.legal_pushes():
        if view.after(push).path_to(target):
            return sliding.Turn(*push, to=target)
    return None
